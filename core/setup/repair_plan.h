#pragma once

#include "download/remote_file.h"
#include "setup/checkup.h"
#include "setup/request.h"
#include "setup/status.h"
#include "setup/treatment.h"
#include "sources/source_list.h"

namespace torchsetup {

struct RepairPlan {
    Checkup checkup;
    MachineProfile machine;
    Wishes wishes;
    SourceList sources;
    Treatment treatment;
    std::vector<RemoteFile> wheels; // of torch and its companions
    Build build;                    // as it will be
    QString reason;
    Additions additions;
    std::vector<Note> notes;
    std::vector<Step> steps; // none when there is nothing that we can or need do
};

// Changes nothing. `machine` chooses the build. Installing into an environment is a repair that also adds what is
// missing.
Result<RepairPlan> planRepair(const Checkup& checkup, const MachineProfile& machine, const Wishes& wishes,
                              const Task& task, CheckFor purpose = CheckFor::Health);

Result<> checkPathLengths(const RepairPlan& plan);

// my_torch.py for torch.py, or the next such name that is free.
QString harmlessNameFor(const QString& script);

// For files that were restored and are gone again.
Failed antivirusSuspected(const QString& file);

} // namespace torchsetup
