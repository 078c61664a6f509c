#pragma once

#include "base/note.h"

namespace torchsetup {

// A few words that say what following the suggestion does.
QString buttonTextOf(const Suggestion& suggestion);

} // namespace torchsetup
