#pragma once

#include "resolve/build.h"
#include "sources/source_list.h"

namespace torchsetup {

// The wheels with GPU libraries that a torch requires, such as NVIDIA's cuBLAS. They can be ten times torch's own size.
// A torch that holds its libraries requires none.
struct TorchLibraries {
    std::vector<RemoteFile> files;      // from a folder or the package indexes, largest first
    std::vector<RemoteFile> ofOwnIndex; // which only the build's own index has
    QStringList missing;                // requirements that no source was seen to meet
    bool areAllRead = true;             // false when it is not known what some wheel requires
    QString torchMetadata;              // so that it is read only once

    bool isComplete() const { return areAllRead && missing.isEmpty(); }
};

// Those that this torch wheel requires, directly or through each other. The build's own packages are left out.
TorchLibraries findLibrariesOf(const RemoteFile& torch, const Build& build, const SourceList& sources,
                               const Context& context);
// The same for those among these requirements that are GPU libraries.
TorchLibraries findLibraries(const std::vector<Requirement>& needs, const Build& build, const SourceList& sources,
                             const Context& context);

} // namespace torchsetup
