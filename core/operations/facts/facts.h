#pragma once

#include "environment/inventory/installed.h"
#include "nvidia/toolkit_plan.h"
#include "operations/facts/given_project.h"
#include "packages/local_files.h"
#include "project/project_fit.h"
#include "sources/available_build.h"

namespace torchsetup {

// The parts of a request that a build is chosen from, as an origin may have narrowed them.
struct BuildInputs {
    BuildFilter filter;
    SourceRequest sources;
    WorkloadRequest workload;
    bool isExisting = false;
    std::vector<Distribution> installed;
    QString prefix; // of an environment that exists
};

// What was found out about a request for one machine: its sources, and the project and files that it names, read and
// checked.
struct Facts {
    MachineProfile machine;
    SourceList sources;
    BuildFilter filter; // narrowed to what the user's files are
    Project project;
    QDate asOf;             // whose versions are preferred
    QStringList turnedDown; // guesses that the user does not want
    CompanionFacts companions;
    std::vector<LocalFile> files;
    Reception reception;
    ProjectChoices choices;
    bool isProjectOfEnvironment = false;
    bool keepsTorch = false; // the installed one stays, whatever the project pins

    std::vector<LocalFile> condaFiles() const;
    ProjectFit fitWithin(const BuildFilter& within, const Catalog& catalog) const {
        return {project, companions, asOf, machine, catalog, within};
    }
};

Result<Facts> observe(const Request& request, const BuildInputs& inputs, const MachineProfile& machine,
                      const Context& context);

// Until the build that would be chosen is one whose companions' wheels are really there.
void readPagesOfLikelyBuilds(Facts& facts, const BuildFilter& filter, const Context& context);

// Whether the CPU was chosen although there is a GPU. A project or a file can be what chose it.
bool isCpuByChoice(const TorchRequest& asked, const Build& build, const MachineProfile& machine,
                   const Catalog& catalog);

// What on that computer may keep a newly downloaded torch from starting.
std::vector<Note> warningsBeforeDownload(const MachineProfile& machine, const Catalog& catalog);

} // namespace torchsetup
