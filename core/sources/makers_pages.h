#pragma once

#include "project/companion_fit.h"
#include "sources/listings.h"

namespace torchsetup {

// Reads the pages on which companions' makers list their wheels.
class MakersPages {
public:
    MakersPages(const SourceList& sources, const MachineProfile& machine, std::optional<GpuId> onlyGpu,
                const Context& context)
        : sources_(sources), machine_(machine), onlyGpu_(std::move(onlyGpu)), context_(context) {}

    // Adds the pages that the project's companions would come from for that build. False when all were there.
    bool readFor(const Project& project, CompanionFacts& companions, const Build& build);

private:
    MakersPage read(const CompanionRelease& release, const Build& build);
    MakersPage readOnIndexes(const QString& package);

    const SourceList& sources_;
    const MachineProfile& machine_;
    std::optional<GpuId> onlyGpu_;
    const Context& context_;
    IndexCache pages_;
    std::optional<Listings> torchSources_;
};

} // namespace torchsetup
