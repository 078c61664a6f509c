#pragma once

#include "doctor/verification_builder.h"
#include "system/process.h"

// Why torch's libraries do not load. From 2.16 on, the error on Windows names neither a file nor a number.
namespace torchsetup {

// Whether an import failed with an error of Windows' loader that does not name the library at fault.
bool hidesItsLibrary(const QString& error);
// Loads torch's libraries one by one, and describes the error of the one that does not load. Empty when all of them
// load.
Result<QString> findUnloadableLibrary(Command python, const QString& temporaryFolder, const Task& task);
// Compares the installed packages with torch's own requirements.
void checkNeedsOfTorch(VerificationBuilder& builder);

} // namespace torchsetup
