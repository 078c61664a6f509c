#include "setup/treatment.h"

#include "catalog/packages.h"
#include "formats/wheel_name.h"

namespace torchsetup {
namespace {

bool hasAny(const Verification& verification, const QStringList& codes) {
    return std::ranges::any_of(codes, [&](const QString& code) { return verification.hasCause(code); });
}

bool failed(const Verification& verification, const QString& checkId) {
    return std::ranges::any_of(verification.checks, [&](const Check& check) {
        return check.id == checkId && check.status == Check::Status::Fail;
    });
}

std::optional<Version> releaseOf(const Inventory& inventory) {
    static const QRegularExpression number(R"(\A\d+\.\d+\.\d+)");
    return Version::parse(number.match(inventory.versionOf("torch")).captured());
}

bool needsAnotherBuild(const Verification& verification, const Wishes& wishes) {
    const Inventory& inventory = verification.inventory;
    const auto release = releaseOf(inventory);
    // On Linux, PyPI's CUDA build is what a wish for the CPU gets.
    const bool variantDiffers = !wishes.variant.isEmpty() && wishes.variant != inventory.torchVariant &&
                                !(wishes.variant == "cpu" && localTag(inventory.versionOf("torch")).isEmpty());
    const bool isFromConda = inventory.find("torch") != nullptr && !inventory.find("torch")->isFromPip;
    return variantDiffers || ((wishes.torch || wishes.releases) && !(release && wishes.allows(*release))) ||
           hasAny(verification, {"cpu-only-build", "gpu-too-new-for-build", "gpu-too-old-for-build", "driver-too-old",
                                 "torch-not-installed", "fbgemm-missing-libomp", "mkl-dll-not-found", "conda-pip-mixed",
                                 "mkl-ijit-symbol", "conda-openmp-conflict"}) ||
           // pip's companions do not fit conda's torch, so the whole set moves to pip.
           (isFromConda && hasAny(verification, {"torchvision-mismatch", "dll-version-conflict", "dll-bad-image"}));
}

// With torch gone, the torchvision that it left tells which release it was.
std::optional<Version> releaseToKeep(const Inventory& inventory, const Catalog& catalog) {
    if (inventory.find("torch") != nullptr || inventory.find("torchvision") == nullptr) {
        return releaseOf(inventory);
    }
    const auto partner = std::ranges::find(catalog.builds, publicVersion(inventory.versionOf("torchvision")),
                                           [](const CatalogBuild& build) { return publicVersion(build.torchvision); });
    return partner != catalog.builds.end() ? std::optional(partner->release) : std::nullopt;
}

// The installed version first, then its series, then whatever works.
std::vector<Wishes> wishesForNewBuild(const Verification& verification, Wishes wishes, const Catalog& catalog,
                                      bool addsMissing) {
    const Inventory& inventory = verification.inventory;
    wishes.python = inventory.python;
    if (inventory.find("torch") != nullptr && !addsMissing) {
        wishes.packages.removeIf([&](const QString& package) { return inventory.find(package) == nullptr; });
    }
    for (const char* package : {"torchvision", "torchaudio"}) {
        if (inventory.find(package) != nullptr && !wishes.packages.contains(package)) {
            wishes.packages << package;
        }
    }
    std::vector<Wishes> attempts;
    if (const auto release = releaseToKeep(inventory, catalog); release && !wishes.torch && wishes.allows(*release)) {
        if (!hasAny(verification, {"fbgemm-missing-libomp", "mkl-dll-not-found"})) {
            // For a healthy torch, first its very build.
            if (verification.ok() && wishes.variant.isEmpty()) {
                attempts.emplace_back(wishes).torch = release;
                attempts.back().variant = localTag(inventory.versionOf("torch"));
            }
            attempts.emplace_back(wishes).torch = release;
        }
        attempts.emplace_back(wishes).torch = release->firstTwoParts();
    }
    attempts.push_back(wishes);
    return attempts;
}

// The installed build, with the partners that the catalog gives it, or the installed ones if it is not there.
Build withRightPartners(const Inventory& inventory, const Catalog& catalog, Os os) {
    const QString torch = inventory.versionOf("torch");
    Build build{{.release = releaseOf(inventory).value_or(Version()),
                 .os = os,
                 .variant = localTag(torch).isEmpty() ? inventory.torchVariant : localTag(torch),
                 .torchvision = inventory.versionOf("torchvision"),
                 .torchaudio = inventory.versionOf("torchaudio")},
                inventory.python.value_or(Version())};
    for (const CatalogBuild& entry : catalog.builds) {
        if (entry.os == os && entry.release == build.release &&
            (entry.variant == build.variant || entry.variant == "cpu")) {
            const auto partner = [&](const QString& version) {
                return localTag(torch).isEmpty() ? publicVersion(version)
                                                 : QString(version).replace("+cpu", '+' + build.variant);
            };
            build.torchvision = partner(entry.torchvision);
            build.torchaudio = partner(entry.torchaudio);
            build.numpyBound = entry.numpyBound;
        }
    }
    build.torch = torch;
    return build;
}

std::optional<Build> partsToReplace(const Verification& verification, Build build) {
    const Inventory& inventory = verification.inventory;
    const bool librariesAreBad = hasAny(verification, {"dll-bad-image", "dll-version-conflict", "cuda-dll-missing"}) &&
                                 failed(verification, "import") && inventory.damagedFiles.isEmpty();
    // While torch does not import, a wrong companion cannot show itself, so the versions decide.
    const auto needs = [&](const QString& package) {
        const bool seemsWrong =
            failed(verification, "import") && inventory.versionOf(package) != build.versionOf(package);
        const bool isWrong = failed(verification, package) && verification.hasCause("torchvision-mismatch");
        return inventory.find(package) != nullptr &&
               (inventory.damagedFiles.contains(package) || isWrong ||
                (seemsWrong && (librariesAreBad || !inventory.damagedFiles.isEmpty())));
    };
    build.torchvision = needs("torchvision") ? build.torchvision : QString();
    build.torchaudio = needs("torchaudio") ? build.torchaudio : QString();
    build.torch = inventory.damagedFiles.contains("torch") || librariesAreBad ? build.torch : QString();
    return build.packages().isEmpty() ? std::nullopt : std::optional(build);
}

QStringList reinstallsFor(const Verification& verification, bool torchWillMeetMkl) {
    const Inventory& inventory = verification.inventory;
    QStringList names = inventory.damagedFiles.keys();
    names.removeIf([](const QString& name) { return name.startsWith("torch"); });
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
    build.torchvision = inventory.versionOf("torchvision");
    build.torchaudio = inventory.versionOf("torchaudio");
    build.device = cudaOfVariant(build.variant) ? "cuda" : build.variant;
    return build;
}

Treatment prescribe(const Verification& verification, const Wishes& wishes, const Catalog& catalog, Os os,
                    bool addsMissing) {
    const Inventory& inventory = verification.inventory;
    Treatment treatment{.demotesUserSite =
                            verification.hasCause("user-site-shadowing") && failed(verification, "origins"),
                        .scriptsToRename = inventory.shadowingScripts};
    if (!inventory.python || verification.hasCause("wrong-interpreter")) {
        return {};
    }
    // A missing library can look like any loading error; putting it back comes first.
    const bool onlyDamage = inventory.damagedFiles.contains("torch") && failed(verification, "import") &&
                            !verification.hasCause("conda-pip-mixed") && !wishes.torch && wishes.variant.isEmpty();
    const bool lacksCompanion = addsMissing && std::ranges::any_of(wishes.packages, [&](const QString& name) {
                                    return inventory.find(name) == nullptr;
                                });
    const bool changesBuild = (needsAnotherBuild(verification, wishes) || lacksCompanion) && !onlyDamage;
    // pip's torch brings its own OpenMP runtime, which on Windows clashes with MKL's even where conda's torch did not.
    treatment.reinstalls = reinstallsFor(verification, changesBuild && os == Os::Windows && inventory.condaHas("mkl"));
    if (verification.hasCause("numpy-crashes")) {
        treatment.requirements << packageFacts().crashingNumpy.requirementToAvoid();
        treatment.reinstalls.removeIf([](const QString& pin) { return pin.startsWith("numpy=="); });
    }
    if (changesBuild) {
        treatment.newBuild = wishesForNewBuild(verification, wishes, catalog, addsMissing);
        return treatment;
    }
    const Build build = withRightPartners(inventory, catalog, os);
    treatment.sameBuild = partsToReplace(verification, build);
    const QString numpy = inventory.versionOf("numpy");
    const bool numpyIsWrong = verification.hasCause("numpy-abi-mismatch") && !inventory.damagedFiles.contains("numpy");
    const bool breaksBound = !build.numpyBound.isEmpty() && !numpy.isEmpty() && !numpy.startsWith("1.");
    if (breaksBound && (numpyIsWrong || treatment.sameBuild)) {
        treatment.requirements << "numpy" + build.numpyBound;
    } else if (numpyIsWrong) {
        treatment.requirements << (numpy.isEmpty() ? "numpy" : "numpy!=" + numpy) +
                                      (build.numpyBound.isEmpty() || numpy.isEmpty() ? "" : ",") + build.numpyBound;
    }
    return treatment;
}

} // namespace torchsetup
