#pragma once

#include "base/result.h"
#include "download/remote_file.h"

namespace torchsetup {

// Lies in a bundle from its first file on, so that an unfinished one is known to be ours.
inline constexpr const char* bundleMark = ".torch-setup-bundle";

// Whether a bundle may be made there: it is writable, and empty or a bundle already.
Result<> checkBundleFolder(const QString& folder);

// A warning for a file that no FAT32 stick can take, and an error if the bundle is to be on one.
Result<std::optional<Note>> checkFat32(const std::vector<RemoteFile>& files, const QByteArray& fileSystem);

} // namespace torchsetup
