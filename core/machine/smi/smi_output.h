#pragma once

#include "machine/profile.h"

namespace torchsetup {

// Reads whatever nvidia-smi printed, in any of its forms, with any prompt or Markdown around it.
// Nothing when the text is neither its output nor one of its errors.
std::optional<MachineProfile> parseSmiOutput(const QString& text);

} // namespace torchsetup
