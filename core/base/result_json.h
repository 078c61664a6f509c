#pragma once

#include "base/json.h"
#include "base/result.h"

namespace torchsetup {

// Notes and errors with all their parts, for another program of ours. Decoding throws std::exception on bad input.
Json encodeNote(const Note& note);
Note decodeNote(const Json& json);
Json encodeError(const Error& error);
Error decodeError(const Json& json);

} // namespace torchsetup
