#include "operations/environment/upgrade_limits.h"

#include "base/text.h"
#include "packaging/wheel_name.h"
#include "project/code/source_scan.h"
#include "project/preferences.h"
#include "project/read/project_files.h"
#include "resolve/conflict.h"

namespace torchsetup {

bool UpgradeLimits::Limit::allows(const CatalogBuild& build) const {
    const auto release = leadingRelease(build.versionOf(needs.name));
    return release && needs.range.allows(*release);
}

UpgradeLimits::UpgradeLimits(const Inventory& inventory, const QString& project, const Facts& facts,
                             const Catalog& catalog)
    : unlimited_(facts.filter), installed_(publicVersion(inventory.versionOf("torch"))), machine_(facts.machine),
      catalog_(catalog) {
    const Accelerator accelerator = inventory.accelerator.value_or(Accelerator());
    // PyPI's build for Linux is one for CUDA, with or without a card.
    const bool isOfPypi = localTag(inventory.versionOf("torch")).isEmpty() && inventory.find("torch")->isFromPip;
    hasGpuBuild_ = !accelerator.isCpu() && !isOfPypi;
    if (!unlimited_.accelerator && (accelerator.isXpu() || accelerator.isRocm())) {
        unlimited_.accelerator = Accelerator{accelerator.kind};
    }
    unlimited_.packages = torchPackages();
    unlimited_.packages.removeIf([&](const QString& name) { return inventory.find(name) == nullptr; });
    if (!unlimited_.torch) {
        const auto oldest = leadingRelease(installed_);
        unlimited_.releases =
            releasesWhere(catalog, hostOs, [&](const CatalogBuild& build) { return build.release >= oldest; });
    }
    const CompanionFacts& companions = facts.companions;
    for (const Distribution& each : inventory.distributions) {
        if (companions.moving.contains(each.name) && !companions.atHand.contains(each.name)) {
            companions_ << each.name; // it gets the version that goes with the new torch
        } else if (companions.moving.contains(each.name)) {
            const QString series = leadingRelease(installed_).value_or(Version()).firstTwoParts().text();
            limits_.push_back({each.name + ' ' + each.version,
                               {"torch", {}, Specifier::parse("==" + series + ".*").value_or(Specifier())}});
        } else if (!torchPackages().contains(each.name) && !each.name.contains(catalog.packages.comesWithTorch)) {
            addLimitsOf(each, inventory);
        }
    }
    addLimitsOfRemovals(inventory, project);
}

void UpgradeLimits::addLimitsOfRemovals(const Inventory& inventory, const QString& project) {
    QMap<QString, QString> versions;
    for (const Distribution& each : inventory.distributions) {
        versions.insert(each.name, each.version);
    }
    const SourceScan source =
        QFile::exists(project) ? scanSource(sourceRootOf(project), catalog_.projects) : SourceScan();
    for (const RemovalUse& use : findRemovalUses(source, versions, catalog_.projects)) {
        if (leadingRelease(installed_) < use.removal.from) {
            removalUses_.push_back(use);
            limits_.push_back({use.users.first(), {.name = "torch", .range = Specifier::below(use.removal.from)}});
        }
    }
}

// A removal that nothing is known to need is named too, since the user may have other scripts.
std::vector<Note> UpgradeLimits::notesOnRemovalsUpTo(const Version& release) const {
    std::vector<Note> notes = notesOnRemovals(removalUses_, release, catalog_);
    for (const Removal& removal : catalog_.projects.removals) {
        const auto isOfIt = [&](const RemovalUse& use) { return use.removal.cause == removal.cause; };
        if (leadingRelease(installed_) < removal.from && release >= removal.from &&
            std::ranges::none_of(removalUses_, isOfIt)) {
            notes.push_back({"removal-ahead", Note::Level::Info,
                             catalog_.findCause(removal.cause)->message.text() + Text::gap() +
                                 Text::tr("If your scripts need it, choose that release, or undo the upgrade.")});
        }
    }
    return notes;
}

void UpgradeLimits::addLimitsOf(const Distribution& package, const Inventory& inventory) {
    std::vector<Requirement> needs = package.needs();
    for (const UndeclaredLimit& limit : catalog_.projects.limitsOf(package.name)) {
        if (!limit.isOfRemoval && limit.when.range.allows(package.version)) {
            needs.push_back(limit.needs);
        }
    }
    for (const Requirement& need : needs) {
        // One that is not met today is no reason to stay.
        const auto present = leadingRelease(inventory.versionOf(need.name));
        if (torchPackages().contains(need.name) && present && need.range.allows(*present) &&
            need.appliesTo(hostOs, inventory.python)) {
            limits_.push_back({package.name + ' ' + package.version, need});
        }
    }
}

BuildFilter UpgradeLimits::filter() const {
    BuildFilter filter = unlimited_;
    if (!filter.torch) {
        filter.conditions.emplace_back([limits = limits_](const CatalogBuild& build, const Version&) {
            return std::ranges::all_of(limits, [&](const Limit& limit) { return limit.allows(build); });
        });
    }
    return filter;
}

bool UpgradeLimits::isNewer(const CatalogBuild& build) const {
    return PackageVersion::parse(build.releaseName()) > PackageVersion::parse(installed_);
}

bool UpgradeLimits::knowsNewer() const {
    return std::ranges::any_of(catalog_.builds, [this](const CatalogBuild& build) { return isNewer(build); });
}

Result<> UpgradeLimits::check(const Build& build) const {
    if (!hasGpuBuild_ || build.computesOn != Accelerator::Kind::Cpu || unlimited_.wantsCpu()) {
        return {};
    }
    return suggesting(
        cannotBeMet("would-lose-gpu",
                    Text::tr("This environment has a build for a GPU, and this computer could get only the CPU build."),
                    Text::tr("Upgrade it on a computer that has the GPU.")),
        useCpuBuild());
}

std::vector<Note> UpgradeLimits::notesFor(const Build& build) const {
    std::vector<Note> notes = notesOnRemovalsUpTo(build.release);
    if (unlimited_.torch) {
        return notes;
    }
    const auto best = resolve(machine_, catalog_, unlimited_).build;
    if (!best) {
        return notes;
    }
    QStringList holders;
    for (const Limit& limit : limits_) {
        if (!limit.allows(*best)) {
            holders << limit.package + " (" + limit.needs.text() + ')';
        }
    }
    if (best->release > build.release && !(holders + companions_).isEmpty()) {
        const QString newest = best->release.text();
        const QString sentence =
            holders.isEmpty()
                ? Text::tr("PyTorch %1 would run here, but these packages may have no wheel for it yet: %2")
                : Text::tr("PyTorch %1 would run here, but these need an older one: %2");
        notes.push_back({"held-back",
                         Note::Level::Info,
                         sentence.arg(newest, someOf(holders.isEmpty() ? companions_ : holders)),
                         {{Text::tr("Use PyTorch %1 anyway.").arg(newest), "torch", newest}}});
    }
    BuildFilter anyPython = unlimited_;
    anyPython.python.reset();
    if (const auto other = resolve(machine_, catalog_, anyPython).build; other && other->release > best->release) {
        notes.push_back(
            {"python-holds-back", Note::Level::Info,
             Text::tr(
                 "PyTorch %1 does not exist for Python %2. Copy the environment to Python %3, and upgrade the copy.")
                 .arg(other->release.text(), build.python.firstTwoParts().text(), other->python.text())});
    }
    return notes;
}

} // namespace torchsetup
