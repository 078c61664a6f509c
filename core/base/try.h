#pragma once

#include "base/result.h"

// Returns from the function, with the error, when the result is one.
#define TRY(...)                                                                                                       \
    do {                                                                                                               \
        if (const auto& tried = (__VA_ARGS__); !tried) {                                                               \
            return ::torchsetup::Failed(tried.error());                                                                \
        }                                                                                                              \
    } while (false)
