#pragma once

#include "base/result.h"
#include "machine/profile.h"

namespace torchsetup {

// 32.0.15.6094 is driver 560.94.
Version nvidiaDriverOfFileVersion(const Version& fileVersion);

// The driver and CUDA version in the version resource of nvcuda64.dll, nvcuda.dll or nvml.dll.
Result<MachineProfile> readNvidiaDll(const QString& path);

// The same, from the copy that belongs to the installed driver.
MachineProfile probeNvcudaDll();

} // namespace torchsetup
