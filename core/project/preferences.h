#pragma once

#include "resolve/resolver.h"

namespace torchsetup {

// Applies preferences to a filter one at a time. Each is kept, and returns true, only if a build remains that is no
// worse: one that still uses the GPU, for example.
class Preferences {
public:
    Preferences(const MachineProfile& machine, const Catalog& catalog, BuildFilter filter)
        : machine_(machine), catalog_(catalog), best_(std::move(filter)) {}

    const BuildFilter& best() const { return best_; }

    // Whether a wish may leave only a build of last resort.
    enum class LastResort { Refused, Taken };

    bool prefer(const std::function<void(BuildFilter&)>& change, LastResort lastResort = LastResort::Refused);
    bool releases(const std::function<bool(const CatalogBuild&)>& holds, LastResort lastResort = LastResort::Refused);
    // Both do nothing where the user has chosen the Python.
    bool pythons(const std::function<std::vector<Version>(std::vector<Version>)>& narrow);
    bool pythonsWhere(const std::function<bool(const Version&)>& holds);

private:
    const MachineProfile& machine_;
    const Catalog& catalog_;
    BuildFilter best_;
};

std::vector<Version> releasesWhere(const Catalog& catalog, Os os,
                                   const std::function<bool(const CatalogBuild&)>& holds);

} // namespace torchsetup
