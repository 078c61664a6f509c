#pragma once

#include "doctor/verification_builder.h"

namespace torchsetup {

// The files of torch and of what it loads, and the shared libraries of any package, that are missing or differ from
// their RECORD, by distribution.
Result<QMap<QString, QStringList>> findDamagedFiles(const Inventory& inventory, Hashing hashing,
                                                    const Context& context);
// The same for other packages.
Result<QMap<QString, QStringList>> findDamagedFilesOf(const std::function<bool(const Distribution&)>& isChecked,
                                                      const Inventory& inventory, Hashing hashing, const Task& task);

// `torchWorks`: an edit to a Python file that breaks nothing is the user's business.
void checkFiles(VerificationBuilder& builder, bool torchWorks);
void checkForMixedInstallers(VerificationBuilder& builder);

QStringList openMpRuntimesIn(const Environment& environment, const QString& sitePackages);

// Both only warn, since torch may still work.
void checkLocation(VerificationBuilder& builder, const Environment& environment);
void checkGuard(VerificationBuilder& builder, const Environment& environment);

} // namespace torchsetup
