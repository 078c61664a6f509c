#pragma once

#include "request/request.h"

#include <algorithm>

namespace torchsetup {

// The builds that may be chosen: the user's choices, narrowed by a project's pins or by the files that the user has.
struct BuildFilter : TorchRequest {
    BuildFilter() = default;
    BuildFilter(TorchRequest asked) : TorchRequest(std::move(asked)) {}

    bool allows(const Version& release) const {
        return (!torch || torch->covers(release)) && (!releases || std::ranges::count(*releases, release) > 0);
    }

    std::optional<std::vector<Version>> releases;
    std::optional<std::vector<Version>> pythons;
};

} // namespace torchsetup
