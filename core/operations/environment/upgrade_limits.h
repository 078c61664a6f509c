#pragma once

#include "doctor/verification.h"
#include "operations/facts/facts.h"
#include "project/removals.h"

namespace torchsetup {

// How far an environment's Python, its project and its other packages let its torch be upgraded.
class UpgradeLimits {
public:
    // `project` is the folder or file that the environment was set up for, if any.
    UpgradeLimits(const Inventory& inventory, const QString& project, const Facts& facts, const Catalog& catalog);

    // The installed release, and the newer ones that are allowed. A version that the user names is never ruled out.
    BuildFilter filter() const;
    bool isNewer(const CatalogBuild& build) const;
    bool knowsNewer() const;
    // Refuses a CPU build in place of a GPU build, unless it was asked for.
    Result<> check(const Build& build) const;
    // What the change to this release takes away, and what keeps a still newer one away.
    std::vector<Note> notesFor(const Build& build) const;

private:
    // What one installed package asks of torch or of one of its partners.
    struct Limit {
        QString package; // with its version
        Requirement needs;

        bool allows(const CatalogBuild& build) const;
    };

    void addLimitsOf(const Distribution& package, const Inventory& inventory);
    void addLimitsOfRemovals(const Inventory& inventory, const QString& project);
    std::vector<Note> notesOnRemovalsUpTo(const Version& release) const;

    BuildFilter unlimited_;
    QString installed_;
    bool hasGpuBuild_ = false;
    QStringList companions_;
    std::vector<Limit> limits_;
    std::vector<RemovalUse> removalUses_; // of what the installed torch still has
    MachineProfile machine_;
    const Catalog& catalog_;
};

} // namespace torchsetup
