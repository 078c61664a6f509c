#pragma once

#include "machine/profile.h"
#include "resolve/build.h"
#include "resolve/build_filter.h"

namespace torchsetup {

// The resolver's answer.
struct Recommendation {
    Result<Build> build; // or why the filter cannot be met
    QString reason;      // one sentence
    std::vector<Note> notes;
    std::vector<Build> alternatives;   // a few others that work
    std::vector<Candidate> candidates; // every build for this system with its verdict, newest first
};

// The Pythons for which some build works within the filter.
std::vector<Version> usablePythons(const MachineProfile& profile, const Catalog& catalog, const BuildFilter& filter);

// Pure: reads no disk, network or GPU.
Recommendation resolve(const MachineProfile& profile, const Catalog& catalog, const BuildFilter& filter,
                       const Availability& availability = {});

} // namespace torchsetup
