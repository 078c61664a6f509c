#include "steps/integration_steps.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/try.h"
#include "environment/integration/activation.h"
#include "environment/integration/guard.h"
#include "environment/integration/mirror_settings.h"
#include "environment/integration/registration.h"
#include "environment/integration/user_conda.h"
#include "environment/python/bytecode.h"
#include "fleet/shared_install.h"
#include "packages/conda/conda_fetcher.h"
#include "plan/run_state.h"
#include "sources/fastest_sources.h"
#include "system/privileges.h"

namespace torchsetup {
namespace {

StepInfo keepMirrorsInfo() {
    return {"keep-mirrors", Text::tr("Make the fastest mirrors this environment's defaults")};
}

QString fastestChannel(const SourceList& sources, const RunState& state, const Task& task) {
    const QString prefix = state.environment.prefix;
    if (!QFile::exists(prefix + "/conda-meta") || QFile::exists(prefix + "/.condarc")) {
        return {};
    }
    const auto channels = rankChannels(sources.conda, *state.cache, task);
    return channels.empty() ? QString()
                            : std::ranges::find(sources.conda, channels.front().name, &Source::name)->address;
}

// `root` is the environment's folder, or its staging folder.
Result<> writeFastestMirrors(const SourceList& sources, const QString& root, const RunState& state, const Task& task) {
    MirrorRecord record{.channel = fastestChannel(sources, state, task)};
    if (const auto indexes = rankIndexes(sources.pypi, task); !indexes.empty()) {
        const auto added = PipSettings(state.environment.prefix, root).setIndex(indexUrlOf(indexes.front()));
        TRY(added);
        record.index = *added;
    }
    const QString kept = QString(record.index.address + "  " + withoutCredentials(record.channel)).trimmed();
    if (kept.isEmpty()) {
        task.notify(
            {"mirrors-not-kept", Note::Level::Warning,
             Text::tr("No mirror was set: the environment has settings of its own, or there is no mirror to choose.")});
        return {};
    }
    task.notify(
        {"mirrors-kept", Note::Level::Info, Text::tr("pip and conda in this environment now use: %1").arg(kept)});
    TRY(record.saveIn(root));
    if (record.channel.isEmpty()) {
        return {};
    }
    return writeSettingsFile(root + "/.condarc", condarcFor(record.channel), {});
}

Result<> stageRegistration(Audience audience, RunState& state, const Task& /*task*/) {
    if (Registration::of(state.environment.prefix)) {
        return {};
    }
    return state.transaction->stage([&](const QString& staging) -> Result<> {
        TRY(writeActivationScript(state.environment, staging));
        return Registration::unusedFor(state.environment, audience).saveIn(staging);
    });
}

Result<> registerEnvironment(bool withKernel, const RunState& state) {
    const auto registration = Registration::of(state.environment.prefix);
    if (!registration) {
        return {};
    }
    TRY(registration->add(state.environment, state.outcome.build.python));
    if (withKernel && state.outcome.health.value().verification.inventory.find("ipykernel") != nullptr) {
        return registration->addKernel(state.environment);
    }
    return {};
}

} // namespace

Step guardTorchStep() {
    const auto run = [](RunState& state, const Task&) {
        const Build& build = state.outcome.build;
        QStringList pins = build.pins();
        if (!build.numpyBound.isEmpty()) {
            pins << "numpy" + build.numpyBound;
        }
        return state.transaction->stage([&](const QString& staging) {
            return writeGuard(state.environment, staging, pins, state.cache->wheels());
        });
    };
    return {.info = {"guard-torch", Text::tr("Keep pip from replacing this torch with a CPU build")}, .run = run};
}

Step keepMirrorsStep(const SourceList& sources) {
    const auto run = [sources](RunState& state, const Task& task) {
        return state.transaction->stage(
            [&](const QString& staging) { return writeFastestMirrors(sources, staging, state, task); });
    };
    return {.info = keepMirrorsInfo(), .run = run};
}

Step resetMirrorsStep() {
    return {.info = {"reset-mirrors", Text::tr("Take back the mirrors that Torch Setup set")},
            .run = [](RunState& state, const Task&) { return takeBackMirrors(state.environment.prefix); }};
}

Step keepMirrorsInPlaceStep(const SourceList& sources) {
    return {.info = keepMirrorsInfo(), .run = [sources](RunState& state, const Task& task) {
                return writeFastestMirrors(sources, state.environment.prefix, state, task);
            }};
}

Step registerStep(Audience audience, bool withKernel) {
    const QString summary =
        withKernel ? Text::tr("Add a terminal shortcut and a Jupyter kernel, and show the environment to editors")
                   : Text::tr("Add a terminal shortcut, and show the environment to editors");
    const auto run = [withKernel](RunState& state, const Task&) -> Result<> {
        if (const auto added = registerEnvironment(withKernel, state); !added) {
            return fail(
                "not-registered",
                Text::tr("The shortcut or the kernel could not be added.") + Text::gap() + added.error().message, {});
        }
        return {};
    };
    // These lie on the system drive, which may be full; the environment works without them.
    return {.info = {"register", summary},
            .phase = Phase::Finish,
            .run = run,
            .onFailure = OnFailure::Warn,
            .stageFiles = std::bind_front(stageRegistration, audience)};
}

Step shareStep() {
    const auto run = [](RunState& state, const Task& task) -> Result<> {
        // Its users will not be able to write the bytecode themselves.
        TRY(compileAll(state.environment, state.cache->temporary(), task));
        // The permissions must not reach another environment through a hard link.
        TRY(unshareFiles(state.environment.prefix, std::nullopt, task));
        if (!shareReadOnly(state.environment.prefix)) {
            return cannotWrite(state.environment.prefix, {});
        }
        return installProgramForEveryone();
    };
    return {.info = {"share", Text::tr("Share it, and Torch Setup, with every account, read-only")},
            .phase = Phase::Finish,
            .run = run,
            .onFailure = OnFailure::Report};
}

Step addEnvsFolderStep(const QString& condaRoot, const QString& folder) {
    const auto run = [condaRoot, folder](RunState&, const Task& task) -> Result<> {
        if (const auto added = addEnvsFolder(condaRoot, folder, task); !added) {
            return fail("not-in-envs-dirs", added.error().message, {});
        }
        return {};
    };
    return {.info = {"add-envs-dir", Text::tr("Add %1 to envs_dirs in your .condarc").arg(nativePath(folder))},
            .phase = Phase::Finish,
            .run = run,
            .onFailure = OnFailure::Warn};
}

} // namespace torchsetup
