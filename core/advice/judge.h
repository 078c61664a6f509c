#pragma once

#include "advice/build.h"
#include "advice/hardware.h"
#include "advice/wishes.h"

namespace torchsetup {

// Everything that a choice depends on. It is a value, so that "what if" is a changed copy.
struct Question {
    const Catalog* catalog = nullptr;
    Hardware hardware;
    Wishes wishes;
    Supply supply;
};

// Whether one build works here. The wished version and variant play no part.
Verdict judge(const CatalogBuild& entry, const Question& question);

// The working builds that fit the wishes, best first. For a machine with a usable GPU they are never CPU builds,
// unless that was the wish.
std::vector<Verdict> workingBuilds(const Question& question);

bool matchesPins(const CatalogBuild& entry, const Question& question);

} // namespace torchsetup
