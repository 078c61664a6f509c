#pragma once

#include "bundle/manifest.h"
#include "sources/available_build.h"

namespace torchsetup {

// The build of a bundle that a computer gets.
struct BundleChoice {
    BundledBuild bundled;
    AvailableBuild available; // its wheels are all of the build's, in the bundle
};

// The best of a bundle's builds for this machine, by the usual rules.
Result<BundleChoice> chooseFromBundle(const Manifest& manifest, const QString& folder, const MachineProfile& machine,
                                      const BuildFilter& filter, const Catalog& whole);

// The bundle's driver for that card, checked against its hash.
Result<QString> bundledDriver(const Gpu& gpu, const QString& folder, const Context& context);

// Every file but those that only other builds use, and the drivers, which are checked when they are used.
std::vector<BundledFile> filesToCheck(const Manifest& manifest, const BundledBuild& bundled);

// The bundle in which this copy of the program lies; empty when it lies in none.
QString enclosingBundle();

} // namespace torchsetup
