#pragma once

#include "catalog/projects.h"
#include "packaging/install_rules.h"
#include "packaging/package_origin.h"
#include "packaging/wheel_file.h"
#include "resolve/build.h"
#include "sources/source_list.h"

namespace torchsetup {

// A wheel on this computer that is the only one of its name: the user gave it, or this run has built it.
struct GivenWheel {
    RemoteFile file;
    PackageOrigin origin;
    Outline outline;
};

// All that decides which packages go beside one build of torch.
struct Needs {
    Build build;
    std::vector<Outline> torchOutlines;    // of the build's wheels that are to be installed; the others stay
    std::vector<Requirement> essentials;   // without which torch does not work, such as NumPy
    std::vector<Requirement> requirements; // each may be refused by itself
    std::vector<Requirement> constraints;
    std::vector<Requirement> wishes;    // constraints that are dropped where they cannot hold, the surest first
    std::vector<Requirement> movedPins; // left out of the requirements, and to be stayed near
    InstallRules rules;
    SourceList sources;
    std::vector<UndeclaredLimit> limits; // beside the catalog's
    QDate asOf;
    QDate notBefore;            // packages from before their Python was out often fail on it
    bool datesInstalled = true; // the date replaces the packages that are there, too
    bool datesByPins = false;   // with no date for all, an old pin gets dependencies of its own time
    QSet<QString> reinstalls;   // installed afresh, even in the same version
    QSet<QString> loosePins;    // were written for another system, and are dropped where they cannot hold
    QSet<QString> fromMakers;   // whose release and address the catalog chose, and not the user
    std::vector<GivenWheel> givenWheels;
    std::optional<QString> offlineWheels; // with no network, a folder that stands in for the indexes
    bool allowsSources = true;            // a bundle holds only wheels

    std::vector<FailedPackage> unbuildable; // by name or address, as this run has found

    QDate dateOfPackages() const { return std::max(asOf, notBefore); }
    const GivenWheel* findGiven(const QString& name) const {
        const auto found =
            std::ranges::find(givenWheels, name, [](const GivenWheel& each) { return each.outline.name; });
        return found == givenWheels.end() ? nullptr : &*found;
    }
};

} // namespace torchsetup
