#pragma once

#include "base/json.h"
#include "base/text.h"
#include "catalog/catalog_build.h"

#include <QHash>

namespace torchsetup {

// Addresses that we show or open for the user and never fetch, and commands that we only print.
struct Pages {
    BilingualText wheels;
    BilingualText libTorch;
    BilingualText driver;
    BilingualText vcRuntime;
    BilingualText buildTools;
    BilingualText buildToolsLicence;
    BilingualText cudaLicence;
    BilingualText cudnnLicence;
    BilingualText cudnnArchive;
    BilingualText amdDriver;
    BilingualText armCudaWheels;
    QHash<QString, QString> driverCommands; // by Linux distribution

    // Of the C++ library of the same release and accelerator. Empty where there is none.
    QString libTorchAddress(const CatalogBuild& build) const;
    // Empty for a distribution that we do not know.
    QString linuxDriverCommand(const QString& distributionFamily) const;
};

// Below a source of LibTorch. Empty where there is none; only Windows has a build for debugging.
QString libTorchPath(const CatalogBuild& build, bool isDebug = false);

Pages readPages(const Json& file);

} // namespace torchsetup
