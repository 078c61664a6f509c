#include "steps/system_steps.h"

#include "base/files.h"
#include "base/try.h"
#include "bundle/choose_build.h"
#include "download/downloader.h"
#include "machine/detect.h"
#include "nvidia/signed_installer.h"
#include "packages/conda/miniforge.h"
#include "plan/run_state.h"
#include "sources/fastest_sources.h"
#include "system/restart.h"

namespace torchsetup {
namespace {

Result<DriverOffer> findDriver(const Gpu& gpu, const MachineProfile& machine, const DriverSources& from,
                               const Context& context) {
    if (!from.file.isEmpty()) {
        return offerOfFile(tidyPath(from.file));
    }
    if (!from.bundle.isEmpty()) {
        return bundledDriver(gpu, from.bundle, context).map(offerOfFile);
    }
    return lookUpDriver(gpu, machine, from.sources, context);
}

Result<> installDriver(const DriverOffer& offer, const DriverNeed& need, const MachineProfile& before, RunState& state,
                       const Task& task) {
    constexpr quint32 needsRestart = 1;
    const QString folder = state.cache->installers();
    TRY(checkRoomOnSystemDrive(state.catalog.toolkits.driverDiskBytes));
    // Without HDAudio.Driver, sound over HDMI is lost.
    const auto code = fetchAndRunInstaller(offer.file, nvidiaPublisher, "-y -gm2 -s -n Display.Driver HDAudio.Driver",
                                           folder, state.downloads, task);
    if (!code) {
        Error error = code.error();
        if (!error.isCancelled() && error.code != codes::diskFull) {
            error.hint.clear();
            error.suggestions = {driverByHand(need.gpu, state.catalog)};
        }
        return Failed(error);
    }
    // Not stoppable: what the installer has done must be told.
    const MachineProfile after = detectMachine(state.catalog, task.stoppedBy({}));
    const bool awaitsRestart = std::ranges::any_of(after.problems, &Problem::needsRestart);
    if (after.driver > before.driver && after.driver >= offer.version && !awaitsRestart) {
        state.outcome.machineAfterDriver = after;
        return {};
    }
    if (*code == needsRestart || awaitsRestart) {
        markRestartNeeded();
        return restartNeeded(Text::tr("The driver is installed, and needs a restart before it works."));
    }
    return fail(
        "driver-install-failed",
        Text::tr("NVIDIA's installer ended (code %1), but the new driver does not answer.").arg(hexadecimalCode(*code)),
        Text::tr("Restart the computer and try again; pause your antivirus program if it fails again. To see "
                 "NVIDIA's own message, run %1")
            .arg(nativePath(offer.file.localCopy.isEmpty() ? folder + '/' + offer.file.name : offer.file.localCopy)));
}

Result<> installVcRuntime(const RemoteFile& installer, RunState& state, const Task& task) {
    constexpr quint32 needsRestart = 3010;
    constexpr quint32 hasNewer = 1638;
    // Its name never changes, so a copy in the cache could be an old one.
    const auto code = fetchAndRunInstaller(installer, microsoftPublisher, "/install /quiet /norestart",
                                           state.cache->temporary(), state.downloads, task);
    const QString byHand = Text::tr("Install it yourself from %1, or use a conda environment, which brings its own.")
                               .arg(state.catalog.pages.vcRuntime.text());
    if (!code && code.error().code == codes::elevationDeclined) {
        task.notify({code.error().code, Note::Level::Warning, code.error().message + Text::gap() + byHand});
        return {};
    }
    if (!code) {
        return code.error().isCancelled() ? failureOf(code)
                                          : fail(code.error().code, code.error().message, byHand, code.error().detail);
    }
    if (*code == needsRestart) {
        return restartNeeded(Text::tr("The Visual C++ runtime is installed, and needs a restart."));
    }
    if (*code == 0 || *code == hasNewer) {
        return {};
    }
    return fail("vc-runtime-install-failed",
                Text::tr("The Visual C++ runtime could not be installed (code %1).").arg(hexadecimalCode(*code)),
                byHand);
}

} // namespace

Result<DriverOffer> offerDriver(const DriverNeed& need, const MachineProfile& machine, const DriverSources& from,
                                const Context& context) {
    const auto offer = findDriver(need.gpu, machine, from, context);
    TRY(offer);
    TRY(checkIsNewer(*offer, need, machine, context.catalog));
    return offer;
}

Step installDriverStep(const DriverNeed& need, const MachineProfile& machine, const DriverSources& from,
                       const std::optional<DriverOffer>& offer) {
    const auto run = [=](RunState& state, const Task& task) -> Result<> {
        const Result<DriverOffer> found = offer ? *offer : offerDriver(need, machine, from, {state.catalog, task});
        if (!found && found.error().code == codes::noNewerDriver && machine.driver) {
            task.notify({found.error().code, Note::Level::Warning, found.error().message});
            state.outcome.machineAfterDriver = machine;
            return {};
        }
        TRY(found);
        return installDriver(*found, need, machine, state, task);
    };
    return {.info = {"install-driver", Text::tr("Install NVIDIA's driver, with administrator rights")},
            .phase = Phase::System,
            .run = run,
            .changesFacts = true};
}

Step installVcRuntimeStep(const RemoteFile& installer) {
    return {
        .info = {"install-vc-runtime", Text::tr("Install Microsoft's Visual C++ runtime, with administrator rights")},
        .phase = Phase::System,
        .run = std::bind_front(installVcRuntime, installer)};
}

RemoteFile vcRuntimeInstaller(const SourceList& sources) {
    const QString name = "vc_redist.x64.exe";
    return {.name = name, .mirrors = mirrorsOf(sources.vcRuntime, name), .isSigned = true};
}

Step installMiniforgeStep(const QString& folder, const std::vector<Source>& sources) {
    const auto run = [folder, sources](RunState& state, const Task& task) -> Result<> {
        const auto file = findMiniforge(sources, task);
        TRY(file);
        const auto installer =
            fetchInstaller(*file, file->sha256.isEmpty() ? state.cache->temporary() : state.cache->installers(),
                           state.downloads, task);
        TRY(installer);
        return installMiniforge(*installer, folder, state.cache->temporary(), task);
    };
    return {.info = {"install-miniforge", Text::tr("Install Miniforge, just for you, in %1").arg(nativePath(folder))},
            .phase = Phase::System,
            .run = run};
}

Result<QString> fetchInstaller(const RemoteFile& file, const QString& folder, DownloadMeter& meter, const Task& task) {
    if (!file.localCopy.isEmpty()) {
        return file.localCopy;
    }
    return Downloader(folder, Downloader::Destination::Cache, meter)
        .fetchAll(rankedFiles({file}, folder, task), task)
        .map([&] { return QString(folder + '/' + file.name); });
}

Result<quint32> fetchAndRunInstaller(const RemoteFile& file, const QString& publisher, const QString& arguments,
                                     const QString& folder, DownloadMeter& meter, const Task& task) {
    return fetchInstaller(file, folder, meter, task).and_then([&](const QString& path) {
        return runSignedInstaller(path, publisher, arguments, file.localCopy.isEmpty() ? IfBad::Delete : IfBad::Keep,
                                  task);
    });
}

} // namespace torchsetup
