#pragma once

#include "doctor/verification.h"
#include "resolve/build.h"
#include "resolve/build_filter.h"

namespace torchsetup {

// The smallest change that mends what a verification found.
struct Remedy {
    // Another build, to be chosen by the resolver under the first of these filters that can be met.
    std::vector<BuildFilter> newBuild;
    // Or parts of the installed build: its other packages are empty.
    std::optional<Build> sameBuild;
    QStringList requirements; // changed only if the environment does not meet them
    QStringList missing;      // torch's own requirements that are not met
    QStringList reinstalls;   // name==version, installed again from pip's wheel
    bool demotesUserSite = false;
    QStringList scriptsToRename;
    bool mendsPaths = false;

    bool isEmpty() const {
        return newBuild.empty() && !sameBuild && requirements.isEmpty() && missing.isEmpty() && reinstalls.isEmpty() &&
               !demotesUserSite && scriptsToRename.isEmpty() && !mendsPaths;
    }
};

// Pure. Empty for a healthy environment that already is as requested, and where only the user can help.
// When `addsMissing`, a requested companion that is absent is a reason to choose again.
Remedy chooseRemedy(const Verification& verification, const BuildFilter& filter, const Catalog& catalog, Os os,
                    bool addsMissing = false);

// With the versions that are there.
Build installedBuild(const Inventory& inventory, const Catalog& catalog, Os os);

} // namespace torchsetup
