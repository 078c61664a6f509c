#pragma once

#include "base/note.h"
#include "catalog/catalog.h"
#include "machine/profile.h"

namespace torchsetup {

struct Card {
    QString name;
    Version capability;
};

// A profile, reduced to what decides the build.
struct Hardware {
    Os os = Os::Windows;
    std::vector<Card> cards; // NVIDIA cards that some build can use; a build must serve them all
    std::optional<Version> driver;
    bool hasUnidentifiedCard = false;
    bool hasXpu = false;
    std::vector<Note> notes; // about cards that are left out, or only assumed

    bool wantsCuda() const { return !cards.empty() || hasUnidentifiedCard; }
    QString cardNames() const;
    // The newest driver that all the cards can take.
    Version bestPossibleDriver(const Catalog& catalog) const;
};

Hardware hardwareOf(const MachineProfile& profile, const Catalog& catalog, std::optional<size_t> onlyGpu = {});

// Code for sm_XY runs on capability X.Z when Z >= Y, and on no other major.
bool kernelsServe(const std::vector<Version>& kernels, const Version& capability);

} // namespace torchsetup
