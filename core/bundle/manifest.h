#pragma once

#include "base/result.h"
#include "base/task.h"
#include "models/model.h"
#include "packages/conda/micromamba.h"
#include "resolve/build.h"

namespace torchsetup {

// A file of a bundle, with its hash.
struct BundledFile {
    QString path; // below the bundle
    qint64 size = 0;
    QString sha256;
};

// One environment that a bundle can make.
struct BundledBuild {
    Build build;
    QStringList machines;
    std::vector<CondaPackage> conda;
    QStringList wheels;       // file names
    QStringList requirements; // what was asked for besides torch

    QStringList paths() const;
};

// NVIDIA's driver, for some of a bundle's computers.
struct BundledDriver {
    QString path;
    QStringList machines;
    QStringList pciIds;
};

// bundle.json. docs/files.md has the format.
struct Manifest {
    std::vector<BundledBuild> builds;
    std::vector<BundledDriver> drivers;
    QString vcRuntime; // a path, or empty
    std::vector<BundledFile> files;
    Json learntRows = Json::array(); // the releases that its maker had learnt, as releases.json has them
    std::vector<Model> models;
    QString project;     // the path of its ZIP file, or empty
    QStringList entries; // the scripts that it was planned for

    QStringList pathsOfModels() const;
};

inline constexpr const char* manifestName = "bundle.json";

QString bundlePathOf(const CondaPackage& package);
QString bundlePathOf(const Model& model, const QString& file);

Result<Manifest> readManifest(const QString& folder);
// For one that was sent to a server, whose builds lack what is installed there already.
Result<Manifest> readManifestWithoutBuilds(const QString& folder);
Result<> writeManifest(const QString& folder, const Manifest& manifest);

// Its size, and how to install from it.
QString describeBundle(const Manifest& manifest, const QString& folder);

// Hashes these files of the bundle, and names each one that is missing or damaged.
Result<> checkBundledFiles(const QString& folder, const std::vector<BundledFile>& files, const Task& task);

} // namespace torchsetup
