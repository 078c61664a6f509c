#include "setup/driver_install.h"

#include "bundle/manifest.h"
#include "catalog/pages.h"
#include "machine/detect.h"
#include "machine/nvcuda_dll.h"
#include "nvidia/signed_installer.h"
#include "setup/locations.h"
#include "setup/place.h"
#include "setup/system_installs.h"
#include "system/desktop.h"
#include "system/host.h"
#include "system/restart.h"

namespace torchsetup {
namespace {

DriverOffer offerOfFile(const QString& path) {
    static const QRegularExpression unfitForBundle(R"([^\w.-])");
    return {versionOfDriverFile(path).value_or(Version()),
            {.name = QFileInfo(path).fileName().remove(unfitForBundle), .localCopy = path}};
}

Result<DriverOffer> bundledDriver(const Gpu& gpu, const QString& folder, const Task& task) {
    return readManifest(folder).and_then([&](const Manifest& manifest) -> Result<DriverOffer> {
        const auto driver = std::ranges::find_if(manifest.drivers, [&](const BundledDriver& each) {
            return each.pciIds.isEmpty() || each.pciIds.contains(gpu.pciId);
        });
        if (driver == manifest.drivers.end()) {
            return fail("driver-lookup-failed", Text::tr("The bundle has no driver for %1.").arg(gpu.name),
                        manualDriverAdvice(gpu));
        }
        return checkBundledFiles(folder, {*std::ranges::find(manifest.files, driver->path, &BundledFile::path)}, task)
            .map([&] { return offerOfFile(folder + '/' + driver->path); });
    });
}

Result<DriverOffer> findDriver(const Gpu& gpu, const MachineProfile& machine, const Wishes& wishes, const Task& task) {
    if (!wishes.driverFile.isEmpty()) {
        return offerOfFile(tidyPath(wishes.driverFile));
    }
    if (!wishes.bundle.isEmpty()) {
        return bundledDriver(gpu, tidyPath(wishes.bundle), task);
    }
    return sourcesFor(wishes).and_then(
        [&](const SourceList& sources) { return lookUpDriver(gpu, machine, sources, task); });
}

} // namespace

Step driverStep() {
    return {"install-driver", Text::tr("Install NVIDIA's driver, with administrator rights")};
}

Note flickerWarning() {
    return {"screen-will-flicker", Note::Level::Warning,
            Text::tr("While the driver is installed, the screen will flicker or go black for a moment. Save your work "
                     "first. A restart may be needed afterwards.")};
}

QString linuxDriverAdvice() {
    const QString command = linuxDriverCommand(distributionFamily());
    return command.isEmpty() ? Text::tr("Install NVIDIA's driver from your distribution's packages, then restart.")
                             : Text::tr("Install the driver with this command, which may need the distribution's "
                                        "non-free packages, then restart:\n%1")
                                   .arg(command);
}

Result<DriverOffer> offerDriver(const DriverNeed& need, const MachineProfile& machine, const Wishes& wishes,
                                const Task& task) {
    return findDriver(need.gpu, machine, wishes, task).and_then([&](const DriverOffer& offer) -> Result<DriverOffer> {
        // A broken driver may be installed again, and its files still tell its version.
        const auto broken = machine.driver || machine.hasProblem("no-driver") ? std::nullopt : probeNvcudaDll().driver;
        if (offer.version.text().isEmpty() || (offer.version > machine.driver && offer.version >= broken)) {
            return offer;
        }
        return wishesUnmet("no-newer-driver",
                           Text::tr("Driver %1 is not newer than yours, %2, so it will not be installed.")
                               .arg(offer.version.text(), machine.driver.value_or(broken.value_or(Version())).text()),
                           broken ? manualDriverAdvice(need.gpu) : Text::tr("Go on with the driver that you have."));
    });
}

Result<MachineProfile> installDriver(const DriverOffer& offer, const DriverNeed& need, const MachineProfile& before,
                                     const Wishes& wishes, Status& status, const Task& task) {
    constexpr quint32 needsRestart = 1;
    const StayAwake awake;
    status.start(driverStep().id);
    const auto place = choosePlace(wishes);
    const auto workspace = place.and_then([](const Place& chosen) { return Workspace::open(chosen.cacheFolder()); });
    if (!workspace) {
        return failureOf(workspace);
    }
    // Without the second name, sound over HDMI is lost.
    const auto code = fetchAndRunInstaller(offer.file, nvidiaPublisher, "-y -gm2 -s -n Display.Driver HDAudio.Driver",
                                           (*workspace)->installers(), status.downloads(), task);
    if (!code) {
        Error error = code.error();
        error.next = error.isCancelled() || error.code == "disk-full" ? error.next : manualDriverAdvice(need.gpu);
        return Failed(error);
    }
    // Not stoppable: what the installer has done must be told.
    const MachineProfile after = detectMachine(shippedCatalog(), task.stoppedBy({}));
    const bool awaitsRestart = std::ranges::any_of(after.problems, &Problem::needsRestart);
    if (after.driver > before.driver && after.driver >= offer.version && !awaitsRestart) {
        status.finish(driverStep().id);
        return after;
    }
    if (*code == needsRestart || awaitsRestart) {
        markRestartNeeded();
        return restartNeeded(Text::tr("The driver is installed, and needs a restart before it works."));
    }
    return fail(
        "driver-install-failed",
        Text::tr("NVIDIA's installer ended (code %1), but the new driver does not answer.").arg(hexadecimalCode(*code)),
        Text::tr("Restart the computer and try again; pause your antivirus program if it fails once more. To "
                 "see NVIDIA's own message, run %1")
            .arg(nativePath(offer.file.localCopy.isEmpty() ? (*workspace)->installers() + '/' + offer.file.name
                                                           : offer.file.localCopy)));
}

} // namespace torchsetup
