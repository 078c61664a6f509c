#pragma once

#include "solve/origin_solver.h"

namespace torchsetup {

// Turns needs into the very files to install. Every rule for choosing packages is applied here, when a plan is made
// and, for what only a build can tell, once more after that build.
class PackageResolver {
public:
    PackageResolver(Solver& solver, const Context& context)
        : solver_(solver), context_(context), pages_(context.task) {}

    // A requirement that cannot be met is refused by itself. The versions of `earlier` are kept where they still fit.
    // It fails with a refusal when torch's own needs cannot be met.
    Result<Resolution> resolve(const Needs& needs, const SitePackages& site, const Resolution* earlier = nullptr);
    // For comparing builds: any requirement that cannot be met fails the whole, but for a name that no index has.
    // Among the limits on torch are those that keep a requirement from its newest version.
    Result<Resolution> tryBuild(const Needs& needs);
    // Where the builds of that resolution find their sources and their tools.
    Result<PackageIndexes> indexesFor(const Needs& needs, const Resolution& resolution);

private:
    class Run;

    const std::vector<Mirror>& mirrors(const Needs& needs);

    Solver& solver_;
    Context context_;
    OriginPages pages_;
    std::optional<std::vector<Mirror>> ranked_;
    std::optional<MainIndex> working_; // once an index has given an answer, a refusal is not its fault
};

} // namespace torchsetup
