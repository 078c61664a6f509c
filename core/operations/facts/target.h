#pragma once

#include "base/note.h"
#include "catalog/catalog.h"
#include "request/request.h"

namespace torchsetup {

// Where PyTorch goes.
struct Target {
    QString prefix;
    EnvironmentKind kind = EnvironmentKind::Conda;
    bool exists = false; // an environment is there, and is installed into

    bool isHalfMade = false; // what a killed install left is there, with no torch that is whole and imports

    QString condaRoot; // the user's conda, or the Miniforge that is to come; empty when there is none
    bool installsMiniforge = false;
    bool isNamed = false;      // `conda activate NAME` finds it
    bool couldBeNamed = false; // once its folder's parent is in envs_dirs
    bool addsEnvsFolder = false;

    QString cacheFolder;

    QString name() const;
    std::vector<Note> notes() const;
};

// With a conda there, a named environment in it; otherwise a short ASCII folder on the roomiest drive.
Result<Target> chooseTarget(const Request& request, const Context& context, Os os = hostOs);

// Whether a new environment's folder is free, writable, roomy enough and fit by its name. Changes nothing.
Result<> checkTarget(const Target& target, qint64 neededBytes);

} // namespace torchsetup
