#pragma once

#include "base/json.h"
#include "base/result.h"
#include "machine/profile.h"

namespace torchsetup {

Json profileToJson(const MachineProfile& profile);
// `origin` names the text in errors.
Result<MachineProfile> profileFromJson(const QString& text, const QString& origin);

} // namespace torchsetup
