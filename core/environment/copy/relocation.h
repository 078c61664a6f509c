#pragma once

#include "environment/environment.h"

// What still names the old folder after an environment was moved or copied.
namespace torchsetup {

// A command that a package provides.
struct LauncherEntry {
    QString name;
    QString target; // module:function
    bool hasWindow = false;
};

// Those whose launchers would start another folder's Python.
std::vector<LauncherEntry> staleLaunchers(const Environment& environment);

// Stages a venv's activate scripts afresh, if they name another folder.
Result<> rewriteVenvActivation(const Environment& environment, const QString& staging, const QString& temporaryFolder,
                               const Task& task);

} // namespace torchsetup
