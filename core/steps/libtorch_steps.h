#pragma once

#include "download/remote_file.h"
#include "nvidia/host_compiler.h"
#include "plan/step.h"
#include "resolve/build.h"

namespace torchsetup {

// A folder that holds LibTorch in libtorch/, and a small program that uses it in example/.
struct LibTorchFolder {
    QString path;
    Build build;
    bool isDebug = false;

    QString library() const { return path + "/libtorch"; }
    QString example() const { return path + "/example"; }
    QString configuration() const { return isDebug ? "Debug" : "Release"; }
    // It must be empty, or have been begun for this very build.
    Result<> checkIsFree() const;
};

// What builds the example.
struct ExampleTools {
    QString cmake;
    QString toolkit;                    // the CUDA Toolkit's folder, for a CUDA build
    std::optional<MsvcToolset> toolset; // one that the Toolkit accepts, on Windows
    QString ninja;                      // Visual Studio's own, if it has one
};

Step downloadLibTorchStep(const LibTorchFolder& folder, const RemoteFile& zip);
Step unpackLibTorchStep(const LibTorchFolder& folder, const RemoteFile& zip);
// A file that is there already stays as the user has left it.
Step writeExampleStep(const LibTorchFolder& folder);
Step buildExampleStep(const LibTorchFolder& folder, const ExampleTools& tools);

} // namespace torchsetup
