#include "steps/python_steps.h"

#include "base/files.h"
#include "base/try.h"
#include "environment/python/bytecode.h"
#include "packages/tools/launchers.h"
#include "packaging/wheel_name.h"
#include "plan/run_state.h"
#include "steps/wheel_steps.h"
#include "system/file_tree.h"

#include <mutex>

namespace torchsetup {
namespace {

StepInfo condaEnvironmentInfo(const CondaEnvironmentSettings& settings) {
    const QString python = settings.python.firstTwoParts().text();
    if (settings.name.isEmpty()) {
        return {createEnvironmentId, Text::tr("Create a conda environment with Python %1").arg(python)};
    }
    return {createEnvironmentId,
            Text::tr("Create the conda environment \"%1\" with Python %2").arg(settings.name, python)};
}

// A noarch package must be linked together with Python, which tells where it goes.
bool isCondaTorch(const CondaPackage& package, const Catalog& catalog) {
    return package.subdir != "noarch" && (torchPackages().contains(package.name) ||
                                          catalog.packages.condaParts.value("torch").contains(package.name));
}

Result<> linkPython(RunState& state, const Task& task) {
    TRY(linkFetchedConda(
        state, [&](const CondaPackage& package) { return !isCondaTorch(package, state.catalog); }, task));
    const QString prefix = state.environment.prefix;
    if (isAscii(prefix) && !prefix.contains(' ')) {
        return {};
    }
    // conda's pip.exe cannot start from a path with a space or Chinese.
    const std::vector<LauncherEntry> pip{{"pip", "pip._internal.cli.main:main"},
                                         {"pip3", "pip._internal.cli.main:main"}};
    return state.transaction->stage([&](const QString& staging) {
        return writeLaunchers(*state.installer, state.environment, pip, staging, state.cache->temporary(), task);
    });
}

// micromamba would link every file, and an edit in one environment would then show in the others. Python's many small
// files are quickest copied; for gigabytes, it is quicker to link all and then copy the small ones.
Result<> linkWithoutSharingSources(const std::vector<CondaPackage>& packages, const QString& folder,
                                   const RunState& state, const Task& task) {
    qint64 bytes = 0;
    for (const CondaPackage& package : packages) {
        bytes += package.size;
    }
    const InstallerSettings& settings = state.installer->settings();
    const SharedFiles& shared = state.catalog.packages.sharedFiles;
    const bool copies = !settings.sharesFiles || bytes < 200 * mebibyte;
    const Activities::Scope shown(
        state.progress.activities(),
        Text::tr("Unpacking %1").arg(std::ranges::max(packages, {}, &CondaPackage::size).name));
    TRY(linkConda(packages, folder, {state.environment.prefix, copies}, *state.cache, task));
    if (copies) {
        restoreSourceTimes(folder);
    } else {
        TRY(unshareFiles(folder, shared, task));
    }
    if (copies && settings.sharesFiles) {
        state.cache->store().share(folder, shared, settings.proof, task);
    }
    state.progress.countUnpacked(bytes);
    return {};
}

} // namespace

Result<> linkFetchedConda(RunState& state, const std::function<bool(const CondaPackage&)>& chooses, const Task& task) {
    std::vector<CondaPackage> packages;
    std::ranges::copy_if(state.condaPackages, std::back_inserter(packages), chooses);
    std::erase_if(state.condaPackages, chooses);
    if (packages.empty()) {
        return {};
    }
    const auto link = [&](const QString& staging) -> Result<> {
        // micromamba empties the folder that it links into.
        const QString folder = entriesOf(staging).isEmpty() ? staging : staging + "/c";
        if (const auto linked = linkWithoutSharingSources(packages, folder, state, task); !linked) {
            // The install may go on without these packages.
            deleteScratchFolder(folder);
            makeFolder(staging);
            return linked;
        }
        if (folder != staging && !mergeFolder(folder, staging)) {
            return cannotWrite(staging, {});
        }
        return {};
    };
    return stageFiles(state, link, task);
}

Step createHelperStep(const SourceList& sources, bool offline) {
    const auto run = [sources, offline](RunState& state, const Task& task) -> Result<> {
        // The wizard may plan again while the plan that it has dropped is still stopping.
        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        const Cache& cache = *state.cache;
        if (QFile::exists(Cache::helperMarkIn(cache.helper()))) {
            return {};
        }
        TRY(cache.emptyHelper());
        const CondaSpecSet specs = pythonSpecs(state.catalog.defaultPython, sources, offline);
        const auto solution = fetchConda(specs, cache.condaPackages(), cache, state.downloads, task);
        TRY(solution);
        TRY(linkConda(solution->packages, cache.helper(), {}, cache, task));
        return writeFile(Cache::helperMarkIn(cache.helper()), {});
    };
    return {.info = {"create-helper", Text::tr("Fetch a Python to work out the dependencies with")}, .run = run};
}

Step beforeSolving(Step helper) {
    helper.phase = Phase::System;
    helper.changesFacts = true;
    return helper;
}

Step createVenvStep(const BasePython& base) {
    const auto run = [base](RunState& state, const Task& task) -> Result<> {
        // Left to itself, venv spends seconds on installing pip.
        TRY(state.transaction->stage([&](const QString& staging) {
            return createVenv(base.executable, base.seedWheels.isEmpty(), state.environment.prefix, staging,
                              state.cache->temporary(), task);
        }));
        return base.seedWheels.isEmpty() ? Result<>() : stageWheels(state, base.seedWheels, task);
    };
    return {.info = {createEnvironmentId,
                     Text::tr("Create a venv with Python %1").arg(base.version.firstTwoParts().text())},
            .run = run};
}

Step createCondaEnvironmentStep(const CondaEnvironmentSettings& settings, const CondaSpecSet& specs) {
    const auto run = [specs](RunState& state, const Task& task) -> Result<> {
        const auto solution = fetchConda(specs, state.cache->condaPackages(), *state.cache, state.downloads, task);
        TRY(solution);
        state.condaPackages = solution->packages;
        return linkPython(state, task);
    };
    return {.info = condaEnvironmentInfo(settings), .run = run};
}

Step createBundledEnvironmentStep(const CondaEnvironmentSettings& settings, const QString& bundle,
                                  const std::vector<CondaPackage>& packages) {
    const auto run = [bundle, packages](RunState& state, const Task& task) -> Result<> {
        // micromamba unpacks only from a plain, ASCII folder, which a stick or a share need not be.
        for (const CondaPackage& package : packages) {
            TRY(state.cache->copyIn(bundle + '/' + bundlePathOf(package),
                                    state.cache->condaPackages() + '/' + package.subdir + '/' + package.fileName));
        }
        state.condaPackages = packages;
        return linkPython(state, task);
    };
    return {.info = condaEnvironmentInfo(settings), .run = run};
}

Step linkCondaTorchStep(const Build& build) {
    const auto run = [](RunState& state, const Task& task) -> Result<> {
        TRY(linkFetchedConda(state, [](const CondaPackage&) { return true; }, task));
        // conda-forge's releases and CUDA versions are its own.
        const QString site = sitePackagesIn(state.environment.prefix).value(0);
        const Inventory installed{.distributions = installedDistributions(site)};
        Build& real = state.outcome.build;
        for (const QString& package : torchPackages()) {
            real.pin(package, installed.versionOf(package));
        }
        real.release = leadingRelease(installed.versionOf("torch")).value_or(real.release);
        real.accelerator = installedAccelerator(site).value_or(real.accelerator);
        return {};
    };
    return {.info = {"install-packages", Text::tr("Install %1 with conda").arg(build.title())}, .run = run};
}

} // namespace torchsetup
