#pragma once

#include "operations/proposal.h"

namespace torchsetup {

// Runs a planner with a catalog that has learnt what is new on the sources. Learning may take two seconds. Only when
// the plan lacks a build that may be a new one does it take as long as it needs, and the planner then runs again.
Result<Proposal> proposeWithLearning(const Request& request, const std::vector<MachineProfile>& machines,
                                     const Context& context,
                                     const std::function<Result<Proposal>(const Context&)>& propose);

// Learns with the long timeout, so that a later plan finds the result cached.
void learnAhead(const Request& request, const MachineProfile& machine, const Context& context);

// For a maintainer: every build that the sources have and the built-in catalog lacks.
struct NewReleases {
    std::vector<CatalogBuild> builds;
    std::vector<Note> notes;
    QByteArray releasesFile; // releases.json, with them in it
};
Result<NewReleases> findNewReleases(const SourceRequest& request, const Context& context);

} // namespace torchsetup
