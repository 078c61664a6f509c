#pragma once

#include "base/result.h"
#include "base/task.h"
#include "base/version.h"
#include "sources/source_list.h"

namespace torchsetup {

// From NVIDIA's redist manifest, which needs no login and has the hash.
Result<RemoteFile> findCudnnZip(const Version& cudnn, const Version& cuda, const SourceList& sources,
                                const Context& context);
Failed cudnnNotFound(const Version& cuda, const Catalog& catalog);

// Whether a zip of the user's is whole, is cuDNN for Windows, and is not named for another CUDA.
Result<> checkCudnnZip(const QString& zip, const Version& cuda, const Catalog& catalog);

// Puts the DLLs, headers and libraries into a Toolkit's bin, include and lib\x64, wherever the zip keeps them. Only
// their bare names are used. A file in the way is kept, as NAME.old.
Result<> placeCudnn(const QString& zip, const QString& toolkitFolder);

// The hidden command by which torch-setup does that with administrator rights.
inline constexpr const char* placeCudnnCommand = "place-cudnn";

} // namespace torchsetup
