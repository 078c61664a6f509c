#include "doctor/remedy.h"

#include "catalog/packages.h"
#include "packaging/wheel_name.h"

namespace torchsetup {
namespace {

std::optional<Version> releaseOf(const Inventory& inventory) {
    static const QRegularExpression number(R"(\A\d+\.\d+\.\d+)");
    return Version::parse(number.match(inventory.versionOf("torch")).captured());
}

bool needsAnotherBuild(const Verification& verification, const BuildFilter& filter) {
    const Inventory& inventory = verification.inventory;
    const auto release = releaseOf(inventory);
    // On Linux, PyPI's CUDA build is what a request for the CPU gets.
    const bool acceleratorDiffers = filter.accelerator &&
                                    !(inventory.accelerator && filter.accelerator->covers(*inventory.accelerator)) &&
                                    !(filter.wantsCpu() && localTag(inventory.versionOf("torch")).isEmpty());
    const bool isFromConda = inventory.find("torch") != nullptr && !inventory.find("torch")->isFromPip;
    return acceleratorDiffers || filter.nightly ||
           ((filter.torch || filter.releases) && !(release && filter.allows(*release))) ||
           verification.callsFor("other-build") ||
           // pip's companions do not fit conda's torch, so the whole set moves to pip.
           (isFromConda && verification.callsFor("pip-for-conda"));
}

// With torch gone, the torchvision that it left tells which release it was, or the newest that it serves.
std::optional<Version> releaseToKeep(const Inventory& inventory, const Catalog& catalog) {
    if (inventory.find("torch") != nullptr || inventory.find("torchvision") == nullptr) {
        return releaseOf(inventory);
    }
    const auto partner =
        std::ranges::find(catalog.builds, publicVersion(inventory.versionOf("torchvision")),
                          [](const CatalogBuild& build) { return publicVersion(build.versionOf("torchvision")); });
    return partner != catalog.builds.end() ? std::optional(partner->release) : std::nullopt;
}

// The installed version first, then its series, then whatever works.
std::vector<BuildFilter> filtersForNewBuild(const Verification& verification, BuildFilter filter,
                                            const Catalog& catalog, bool addsMissing) {
    const Inventory& inventory = verification.inventory;
    filter.python = inventory.python;
    const bool hasNightly = inventory.versionOf("torch").contains(".dev");
    if (inventory.find("torch") != nullptr && !addsMissing) {
        filter.packages.removeIf([&](const QString& package) { return inventory.find(package) == nullptr; });
    }
    for (const QString& package : torchPackages().mid(1)) {
        if (inventory.find(package) != nullptr && !filter.packages.contains(package)) {
            filter.packages << package;
        }
    }
    std::vector<BuildFilter> attempts;
    if (const auto release = releaseToKeep(inventory, catalog);
        release && !filter.torch && !filter.nightly && filter.allows(*release)) {
        filter.nightly = hasNightly;
        if (!verification.callsFor("other-patch")) {
            // For a healthy torch, first its very build.
            if (verification.ok() && !filter.accelerator) {
                attempts.emplace_back(filter).torch = release;
                attempts.back().accelerator = Accelerator::parse(localTag(inventory.versionOf("torch")));
            }
            attempts.emplace_back(filter).torch = release;
        }
        attempts.emplace_back(filter).torch = release->firstTwoParts();
        filter.nightly = false;
    }
    attempts.push_back(filter);
    return attempts;
}

// The installed build, with the partners that the catalog gives it, or the installed ones if it is not there.
Build withRightPartners(const Inventory& inventory, const Catalog& catalog, Os os) {
    const QString tag = localTag(inventory.versionOf("torch"));
    const Accelerator accelerator = Accelerator::parse(tag).value_or(inventory.accelerator.value_or(Accelerator()));
    Build build{{.release = releaseOf(inventory).value_or(Version()), .os = os, .accelerator = accelerator},
                inventory.python.value_or(Version()),
                accelerator.kind};
    for (const QString& package : torchPackages()) {
        build.pin(package, inventory.versionOf(package));
    }
    bool hasOwnRow = false;
    for (const CatalogBuild& entry : catalog.builds) {
        if (entry.os != os || entry.releaseName() != build.releaseName() ||
            (entry.accelerator != accelerator && !entry.accelerator.isCpu())) {
            continue;
        }
        // The CPU's row stands in for a variant that the catalog lacks, but AMD numbers the partners in its own way.
        if (entry.accelerator.isCpu() && (accelerator.isRocm() || hasOwnRow)) {
            continue;
        }
        hasOwnRow = entry.accelerator == accelerator;
        for (const QString& package : torchPackages().mid(1)) {
            QString version = entry.versionOf(package);
            build.pin(package,
                      tag.isEmpty() ? publicVersion(version) : version.replace("+cpu", '+' + accelerator.tag()));
        }
        build.numpyBound = entry.numpyBound;
    }
    for (PinnedPackage& package : build.packages) {
        package.isRequired = !catalog.packages.optionalCompanions.contains(package.name);
    }
    return build;
}

std::optional<Build> partsToReplace(const Verification& verification, const Build& build, const Catalog& catalog) {
    const Inventory& inventory = verification.inventory;
    const bool librariesAreBad =
        verification.callsFor("reinstall-torch") && verification.hasFailed("import") && !inventory.hasProvenFault();
    // While torch does not import, a wrong companion cannot show itself, so the versions decide.
    const auto needs = [&](const QString& package) {
        const bool seemsWrong =
            verification.hasFailed("import") && inventory.versionOf(package) != build.versionOf(package);
        const bool isWrong = verification.hasFailed(package) && verification.hasCause("torchvision-mismatch");
        return inventory.find(package) != nullptr &&
               (inventory.damagedFiles.contains(package) || isWrong ||
                (seemsWrong && (librariesAreBad || !inventory.damagedFiles.isEmpty())));
    };
    const bool needsTorch = inventory.damagedFiles.contains("torch") || librariesAreBad;
    Build parts = build;
    std::erase_if(parts.packages, [&](const PinnedPackage& package) {
        return package.name == "torch" ? !needsTorch : !needs(package.name);
    });
    for (const QString& name : inventory.damagedFiles.keys().filter(catalog.packages.onBuildsOwnIndex)) {
        parts.pin(name, inventory.versionOf(name));
    }
    return parts.packages.empty() ? std::nullopt : std::optional(parts);
}

QStringList reinstallsFor(const Verification& verification, bool torchWillMeetMkl, const Catalog& catalog) {
    const Inventory& inventory = verification.inventory;
    QStringList names = inventory.damagedFiles.keys();
    names.removeIf([&](const QString& name) {
        return torchPackages().contains(name) || name.contains(catalog.packages.onBuildsOwnIndex);
    });
    // conda's builds of these load MKL, and with it the second runtime. pip's bring OpenBLAS.
    for (const char* name : {"numpy", "scipy"}) {
        if ((torchWillMeetMkl || verification.hasCause("openmp-duplicate-runtime")) && inventory.condaHas(name) &&
            inventory.find(name) != nullptr) {
            names << name;
        }
    }
    for (QString& name : names) {
        name += "==" + inventory.versionOf(name);
    }
    return names;
}

} // namespace

Build installedBuild(const Inventory& inventory, const Catalog& catalog, Os os) {
    Build build = withRightPartners(inventory, catalog, os);
    for (const QString& package : torchPackages()) {
        build.pin(package, inventory.versionOf(package));
    }
    for (const Distribution& each : inventory.distributions) {
        if (each.name.contains(catalog.packages.onBuildsOwnIndex)) {
            build.pin(each.name, each.version);
        }
    }
    return build;
}

Remedy chooseRemedy(const Verification& verification, const BuildFilter& filter, const Catalog& catalog, Os os,
                    bool addsMissing) {
    const Inventory& inventory = verification.inventory;
    Remedy remedy{.demotesUserSite = verification.hasCause("user-site-shadowing") && verification.hasFailed("origins"),
                  .scriptsToRename = inventory.shadowingScripts,
                  .mendsPaths = inventory.hasMoved};
    if (!inventory.python || verification.hasCause("wrong-interpreter")) {
        return {};
    }
    // New files would be blocked too, unless they are of a version that the user has heard to pass.
    if (verification.hasCause(codes::appControlBlocked) && !(filter.torch && needsAnotherBuild(verification, filter))) {
        return {};
    }
    // A missing library can look like any loading error; putting it back comes first.
    const bool lacksLibrary = inventory.damagedFiles.contains("torch") || !inventory.unmetNeeds.isEmpty();
    const bool onlyDamage = lacksLibrary && verification.hasFailed("import") &&
                            !verification.hasCause("conda-pip-mixed") && !filter.torch && !filter.accelerator;
    const bool lacksCompanion = addsMissing && std::ranges::any_of(filter.packages, [&](const QString& name) {
                                    return inventory.find(name) == nullptr;
                                });
    const bool changesBuild = (needsAnotherBuild(verification, filter) || lacksCompanion) && !onlyDamage;
    // pip's torch brings its own OpenMP runtime, which on Windows clashes with MKL's even where conda's torch did not.
    remedy.reinstalls =
        reinstallsFor(verification, changesBuild && os == Os::Windows && inventory.condaHas("mkl"), catalog);
    if (verification.hasCause("numpy-crashes")) {
        remedy.requirements << catalog.packages.crashingNumpy.requirementToAvoid();
        remedy.reinstalls.removeIf([](const QString& pin) { return pin.startsWith("numpy=="); });
    }
    if (changesBuild) {
        remedy.newBuild = filtersForNewBuild(verification, filter, catalog, addsMissing);
        return remedy;
    }
    const Build build = withRightPartners(inventory, catalog, os);
    remedy.sameBuild = partsToReplace(verification, build, catalog);
    remedy.missing = inventory.unmetNeeds;
    const QString numpy = inventory.versionOf("numpy");
    const bool numpyIsWrong = verification.hasCause("numpy-abi-mismatch") && !inventory.damagedFiles.contains("numpy");
    const bool breaksBound = !build.numpyBound.isEmpty() && !numpy.isEmpty() && !numpy.startsWith("1.");
    if (breaksBound && (numpyIsWrong || remedy.sameBuild)) {
        remedy.requirements << "numpy" + build.numpyBound;
    } else if (numpyIsWrong) {
        remedy.requirements << (numpy.isEmpty() ? "numpy" : "numpy!=" + numpy) +
                                   (build.numpyBound.isEmpty() || numpy.isEmpty() ? "" : ",") + build.numpyBound;
    }
    return remedy;
}

} // namespace torchsetup
