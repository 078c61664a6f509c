#pragma once

#include "project/companion_fit.h"
#include "project/preferences.h"
#include "project/project.h"

namespace torchsetup {

// Chooses Python, torch and NumPy together. Pure.
class ProjectFit {
public:
    ProjectFit(const Project& project, const CompanionFacts& companions, QDate asOf, const MachineProfile& machine,
               const Catalog& catalog, const BuildFilter& filter);

    // Within the project's pins, but for those that the user's own choices overrule. Where they allow no torch that
    // works here, the nearest one that does.
    const BuildFilter& pinned() const { return pinned_; }
    // And within as many of its preferences as leave a working build.
    BuildFilter preferred() const;

    struct Outcome {
        Requirement numpy;
        std::vector<Requirement> requirements; // the rest, for the solver
        std::vector<Requirement> constraints;
        std::vector<Requirement> unpinned; // the pins that are not kept, but for torch's own
        bool leavesTorchPin = false;
        // For a break that is not avoided, the code is its cause and the text lists its places.
        std::vector<Note> notes;
    };
    Outcome outcomeFor(const Build& build) const;

private:
    Specifier rangeOf(const QString& package) const { return ranges_.value(package); }
    void moveToNearestRelease();
    void insistOnNeeds(Preferences& preferences) const;
    bool allowsNeedsOf(const CatalogBuild& build, const QString& package = {}) const;
    void preferVersionsOfTheTime(Preferences& preferences) const;
    void preferPythonsForNumpy(Preferences& preferences) const;
    bool failsBesideTorch(const Requirement& requirement, const Build& build) const;
    Specifier rangeFor(const Requirement& requirement, const Build& build) const;
    bool meetsPins(const CatalogBuild& build) const;

    std::optional<Accelerator> namedAccelerator() const;
    bool mustMove(const Requirement& requirement, const Build& build) const;
    QStringList movedPins(const Build& build, bool listsTorch) const;
    Specifier numpyFor(const Build& build) const;
    void noteBreaks(const Build& build, const Specifier& numpy, std::vector<Note>& notes) const;

    const Project& project_;
    const CompanionFacts& companions_;
    QDate asOf_;
    const MachineProfile& machine_;
    const Catalog& catalog_;
    const BuildFilter& asked_;
    BuildFilter pinned_;

    QHash<QString, Specifier> ranges_;
};

} // namespace torchsetup
