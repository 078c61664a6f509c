#pragma once

#include "project/preferences.h"
#include "project/project.h"

namespace torchsetup {

// What an index says of a package that the project needs, directly or through a pin of another.
struct PreviewedPackage {
    Requirement requirement;
    QString neededBy;             // empty when the project lists it
    std::vector<Version> pythons; // for which it has a wheel; none for a source package
};

// A look at the project's dependencies, taken before there is a pip to solve them.
struct DependencyPreview {
    bool isComplete = true; // false when no index could be asked
    std::vector<PreviewedPackage> packages;
    std::vector<Requirement> torchAndNumpy; // what those packages ask of them
    QSet<QString> absent;                   // the names that the index does not know
};

// Chooses Python, torch and NumPy together. Pure.
class ProjectFit {
public:
    ProjectFit(const Project& project, const DependencyPreview& preview, const MachineProfile& machine,
               const Catalog& catalog, const BuildFilter& filter);

    // Within the project's pins, but for those that the user's own choices overrule.
    const BuildFilter& pinned() const { return pinned_; }
    // And within as many of its preferences as leave a working build.
    BuildFilter preferred() const;

    // For a pin that cannot run here: the resolver's reasons and offers, with the pins that must move along.
    Recommendation explainConflict() const;

    struct Outcome {
        QString numpy;            // a requirement
        QStringList requirements; // the rest, for the solver
        QStringList constraints;
        QStringList unpinned; // the names of those whose pins are not kept
        std::vector<Note>
            notes; // one of a break that is not avoided has its cause as the code, and its places as the text
    };
    Outcome outcomeFor(const Build& build) const;

private:
    Specifier rangeOf(const QString& package) const { return ranges_.value(package); }
    void moveToNearestRelease();
    bool allowsNeedsOf(const CatalogBuild& build, const QString& package = {}) const;
    void preferVersionsOfTheTime(Preferences& preferences) const;
    void preferToAvoidBreaks(Preferences& preferences) const;
    Specifier rangeFor(const Requirement& requirement, const Build& build) const;
    bool meetsPins(const CatalogBuild& build) const;
    Specifier numpyRange() const;
    std::vector<Version> pythonsWithWheels(const std::vector<Version>& among) const;
    std::optional<Accelerator> namedAccelerator() const;
    bool mustMove(const Requirement& requirement, const Build& build) const;
    QStringList movedPins(const Build& build) const;
    Specifier numpyFor(const Build& build) const;
    void noteBreaks(const Build& build, const Specifier& numpy, std::vector<Note>& notes) const;

    const Project& project_;
    const DependencyPreview& preview_;
    const MachineProfile& machine_;
    const Catalog& catalog_;
    const BuildFilter& asked_;
    BuildFilter pinned_;
    QHash<QString, Specifier> ranges_;
    QHash<QString, const PreviewedPackage*> previewed_; // those that the project lists
};

} // namespace torchsetup
