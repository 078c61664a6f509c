#include "steps/python_steps.h"

#include "base/files.h"
#include "base/try.h"
#include "packaging/wheel_name.h"
#include "plan/run_state.h"
#include "system/file_tree.h"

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

Result<> linkPython(RunState& state, bool copies, const Task& task) {
    TRY(linkFetchedConda(
        state, [&](const CondaPackage& package) { return !isCondaTorch(package, state.catalog); }, copies, task));
    const QString prefix = state.environment.prefix;
    if (isAscii(prefix) && !prefix.contains(' ')) {
        return {};
    }
    return state.transaction->stage([&](const QString& staging) {
        return Pip(state.environment, state.cache->temporary()).rewriteLaunchers(staging, task);
    });
}

} // namespace

Result<> linkFetchedConda(RunState& state, const std::function<bool(const CondaPackage&)>& chooses, bool copies,
                          const Task& task) {
    std::vector<CondaPackage> packages;
    std::ranges::copy_if(state.condaPackages, std::back_inserter(packages), chooses);
    std::erase_if(state.condaPackages, chooses);
    if (packages.empty()) {
        return {};
    }
    return state.transaction->stage([&](const QString& staging) -> Result<> {
        // micromamba empties the folder that it links into.
        const QString folder = entriesOf(staging).isEmpty() ? staging : staging + "/c";
        TRY(linkConda(packages, folder, {state.environment.prefix, copies}, *state.cache, task));
        if (folder != staging && !mergeFolder(folder, staging)) {
            return cannotWrite(staging, {});
        }
        return {};
    });
}

Step createVenvStep(const BasePython& base) {
    const auto run = [base](RunState& state, const Task& task) {
        return state.transaction->stage([&](const QString& staging) {
            return createVenv(base, state.environment.prefix, staging, state.cache->temporary(), task);
        });
    };
    return {.info = {createEnvironmentId,
                     Text::tr("Create a venv with Python %1").arg(base.version.firstTwoParts().text())},
            .run = run};
}

Step createCondaEnvironmentStep(const CondaEnvironmentSettings& settings, const CondaSpecSet& specs) {
    const auto run = [settings, specs](RunState& state, const Task& task) -> Result<> {
        CondaSpecSet pinned = specs;
        pinned.query.specs << "pip<=" + state.catalog.packages.newestTriedPip;
        const auto solution = fetchConda(pinned, state.cache->condaPackages(), *state.cache, state.downloads, task);
        TRY(solution);
        state.condaPackages = solution->packages;
        return linkPython(state, settings.copies, task);
    };
    return {.info = condaEnvironmentInfo(settings), .run = run};
}

Step createBundledEnvironmentStep(const CondaEnvironmentSettings& settings, const QString& bundle,
                                  const std::vector<CondaPackage>& packages) {
    const auto run = [settings, bundle, packages](RunState& state, const Task& task) -> Result<> {
        // micromamba unpacks only from a plain, ASCII folder, which a stick or a share need not be.
        for (const CondaPackage& package : packages) {
            TRY(state.cache->copyIn(bundle + '/' + bundlePathOf(package),
                                    state.cache->condaPackages() + '/' + package.subdir + '/' + package.fileName));
        }
        state.condaPackages = packages;
        return linkPython(state, settings.copies, task);
    };
    return {.info = condaEnvironmentInfo(settings), .run = run};
}

Step linkCondaTorchStep(const Build& build, bool copies) {
    const auto run = [copies](RunState& state, const Task& task) -> Result<> {
        TRY(linkFetchedConda(state, [](const CondaPackage&) { return true; }, copies, task));
        // conda-forge's releases and CUDA versions are its own.
        const QString site = sitePackagesIn(state.environment.prefix).value(0);
        const Inventory installed{.distributions = installedDistributions(site)};
        Build& real = state.outcome.build;
        for (const QString& package : torchPackages()) {
            real.pin(package, installed.versionOf(package));
        }
        real.release = leadingRelease(installed.versionOf("torch")).value_or(real.release);
        real.accelerator = Accelerator::parse(installedTorchVariant(site)).value_or(real.accelerator);
        return {};
    };
    return {.info = {"install-packages", Text::tr("Install %1 with conda").arg(build.title())}, .run = run};
}

} // namespace torchsetup
