#pragma once

#include "base/json.h"

#include <QStringList>

namespace torchsetup {

// The latest update of one CUDA Toolkit.
struct ToolkitRelease {
    Version cuda;
    Version version;
    QString installerPath; // of the Windows installer, below NVIDIA's cuda/ folder
    QString sha256;
    int oldestMsvc = 0; // as _MSC_VER
    int newestMsvc = 0;
    std::optional<Version> cudnn;
    QStringList components; // for development and run time; never the driver
    QString windowsFlags;   // without which its nvcc stops there
};

// Microsoft's compiler, as its installer offers it.
struct BuildTools {
    struct Toolset {
        int msvc = 0;
        QStringList components;
    };

    QString installer;
    int major = 0; // of Visual Studio
    qint64 diskBytes = 0;
    QStringList components;
    std::vector<Toolset> toolsets; // newest first
};

// Every Toolkit that we know.
struct Toolkits {
    struct Entry {
        ToolkitRelease release;
        std::vector<std::pair<Version, Version>> cudnnFromTorch; // oldest torch first
    };
    std::vector<Entry> entries;
    BuildTools buildTools;
    // What NVIDIA's installers need on the system drive.
    qint64 driverDiskBytes = 0;
    qint64 toolkitDiskBytes = 0;

    // With the cuDNN that this release of torch was built with. A CUDA that is newer than all gets the newest Toolkit
    // of its major version, with which torch builds extensions too.
    std::optional<ToolkitRelease> find(const Version& cuda, const Version& torch) const;
    void addCudnn(const Version& cuda, const Version& torch, const Version& cudnn);
};

Toolkits readToolkits(const Json& file);

} // namespace torchsetup
