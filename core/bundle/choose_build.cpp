#include "bundle/choose_build.h"

#include "base/try.h"
#include "nvidia/driver_lookup.h"
#include "packaging/wheel_name.h"
#include "resolve/conflict.h"
#include "resolve/hardware.h"

#include <QFileInfo>

namespace torchsetup {

Result<BundleChoice> chooseFromBundle(const Manifest& manifest, const QString& folder, const MachineProfile& machine,
                                      const BuildFilter& filter, const Catalog& whole) {
    Catalog catalog = whole;
    catalog.builds.clear();
    QStringList titles;
    std::vector<BundledBuild> usable;
    QString tooNew;
    for (const BundledBuild& each : manifest.builds) {
        const auto isTooNew = [&](const QString& name) {
            return WheelName::parse(name).value().oldestGlibc() > machine.glibc;
        };
        if (const auto wheel = std::ranges::find_if(each.wheels, isTooNew);
            machine.glibc && wheel != each.wheels.end()) {
            tooNew = *wheel;
        } else {
            usable.push_back(each);
            catalog.builds.emplace_back(each.build).accelerator = each.build.askedAs();
        }
        titles << QString("%1, %2 (%3)")
                      .arg(each.build.title(), each.build.os == Os::Windows ? "Windows" : "Linux",
                           each.machines.join(", "));
        if (const auto cuda = each.build.accelerator.cuda(); cuda && !catalog.findCuda(*cuda)) {
            return formatTooNew(folder);
        }
    }
    if (usable.empty()) {
        return cannotBeMet("not-in-bundle",
                           Text::tr("The bundle's %1 needs a newer Linux than this one, which has glibc %2.")
                               .arg(tooNew, machine.glibc.value_or(Version()).text()),
                           Text::tr("Save this computer's profile, and make the bundle again with it."));
    }
    BuildFilter everything = filter;
    everything.packages = torchPackages();
    Recommendation recommendation = resolve(machine, catalog, everything);
    // Judged by the bundle's builds alone, a card that none of them serves would count as no card.
    const Hardware hardware = hardwareOf(machine, whole, filter.gpu);
    if (recommendation.build && recommendation.build->computesOn == Accelerator::Kind::Cpu && hardware.wantsGpu() &&
        !filter.wantsCpu()) {
        recommendation.build = suggesting(
            cannotBeMet("no-kernels", Text::tr("This build has no code for %1.").arg(hardware.cardNames()), {}),
            useCpuBuild());
    }
    if (!recommendation.build) {
        Error error = recommendation.build.error();
        error.code = error.code == "no-driver" ? error.code : "not-in-bundle";
        error.message.prepend(Text::tr("The bundle has no build that works on this computer.") + ' ');
        error.suggestions.push_back(
            {Text::tr("It holds: %1. To add this computer, save its profile and make the bundle again.")
                 .arg(titles.join("; "))});
        return Failed(error);
    }
    const auto chosen = std::ranges::find_if(usable, [&](const BundledBuild& each) {
        return each.build.os == recommendation.build->os && each.build.release == recommendation.build->release &&
               each.build.askedAs() == recommendation.build->accelerator &&
               std::ranges::all_of(recommendation.build->gfxTargets,
                                   [&](const QString& target) { return each.build.gfxTargets.contains(target); }) &&
               each.build.python.firstTwoParts() == recommendation.build->python.firstTwoParts();
    });
    std::erase_if(recommendation.notes, [](const Note& note) {
        return note.code.startsWith("no-torch") || note.code == "driver-update-unlocks";
    });
    BundleChoice choice{*chosen,
                        {{.build = chosen->build,
                          .reason = recommendation.build->computesOn == Accelerator::Kind::Cpu
                                        ? recommendation.reason
                                        : Text::tr("It is the best of the bundle's builds for this computer."),
                          .notes = recommendation.notes}}};
    choice.available.recommendation.build->glibc = machine.glibc;
    for (const QString& name : chosen->wheels) {
        const QString path = "wheels/" + name;
        choice.available.wheels.push_back({.name = name,
                                           .size = std::ranges::find(manifest.files, path, &BundledFile::path)->size,
                                           .localCopy = folder + '/' + path});
    }
    return choice;
}

Result<QString> bundledDriver(const Gpu& gpu, const QString& folder, const Context& context) {
    const auto manifest = readManifest(folder);
    TRY(manifest);
    const auto driver = std::ranges::find_if(manifest->drivers, [&](const BundledDriver& each) {
        return each.pciIds.isEmpty() || each.pciIds.contains(gpu.pciId);
    });
    if (driver == manifest->drivers.end()) {
        return suggesting(fail("driver-lookup-failed", Text::tr("The bundle has no driver for %1.").arg(gpu.name), {}),
                          driverByHand(gpu, context.catalog));
    }
    TRY(checkBundledFiles(folder, {*std::ranges::find(manifest->files, driver->path, &BundledFile::path)},
                          context.task));
    return folder + '/' + driver->path;
}

std::vector<BundledFile> filesToCheck(const Manifest& manifest, const BundledBuild& bundled) {
    QStringList unused;
    for (const BundledBuild& each : manifest.builds) {
        unused << each.paths();
    }
    for (const BundledDriver& driver : manifest.drivers) {
        unused << driver.path;
    }
    const QStringList used = bundled.paths();
    std::vector<BundledFile> files = manifest.files;
    std::erase_if(files,
                  [&](const BundledFile& file) { return unused.contains(file.path) && !used.contains(file.path); });
    return files;
}

QString enclosingBundle() {
    const QString parent = QFileInfo(QCoreApplication::applicationDirPath()).path();
    return QFile::exists(parent + '/' + manifestName) ? parent : QString();
}

} // namespace torchsetup
