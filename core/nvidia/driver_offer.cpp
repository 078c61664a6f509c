#include "nvidia/driver_offer.h"

#include "machine/probes/nvcuda_dll.h"
#include "system/host.h"

#include <QFileInfo>

namespace torchsetup {

Note flickerWarning() {
    return {"screen-will-flicker", Note::Level::Warning,
            Text::tr("While the driver is installed, the screen will flicker or go black for a moment. Save your work "
                     "first. A restart may be needed afterwards.")};
}

QString linuxDriverAdvice(const Catalog& catalog) {
    if (isWsl()) {
        return Text::tr(
            "WSL uses the driver of Windows. Install or update it there, and never install one inside WSL.");
    }
    const QString command = catalog.pages.linuxDriverCommand(distributionFamily());
    if (command.isEmpty()) {
        return Text::tr("Install NVIDIA's driver from your distribution's packages, then restart.");
    }
    return Text::tr("Install the driver with this command, which may need the distribution's "
                    "non-free packages, then restart:\n%1")
        .arg(command);
}

DriverOffer offerOfFile(const QString& path) {
    static const QRegularExpression unfitForBundle(R"([^\w.-])");
    return {versionOfDriverFile(path).value_or(Version()),
            {.name = QFileInfo(path).fileName().remove(unfitForBundle), .localCopy = path}};
}

Result<> checkIsNewer(const DriverOffer& offer, const DriverNeed& need, const MachineProfile& machine,
                      const Catalog& catalog) {
    // A broken driver may be installed again, and its files still tell its version.
    const auto broken = machine.driver || machine.hasProblem("no-driver") ? std::nullopt : probeNvcudaDll().driver;
    if (offer.version.text().isEmpty() || (offer.version > machine.driver && offer.version >= broken)) {
        return {};
    }
    const QString message = Text::tr("Driver %1 is not newer than yours, %2, so it will not be installed.")
                                .arg(offer.version.text(), machine.driver.value_or(broken.value_or(Version())).text());
    return suggesting(cannotBeMet(codes::noNewerDriver, message, {}),
                      broken ? driverByHand(need.gpu, catalog)
                             : Suggestion{Text::tr("Go on with the driver that you have.")});
}

} // namespace torchsetup
