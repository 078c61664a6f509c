#pragma once

#include "base/note.h"
#include "catalog/catalog.h"
#include "machine/profile.h"
#include "resolve/build_filter.h"

namespace torchsetup {

// An NVIDIA card that some build can use.
struct Card {
    QString name;
    Version capability;
};

// An AMD card that AMD's builds have code for.
struct Radeon {
    Gpu gpu;
    RadeonChip chip;
};

// A profile, reduced to what decides the build.
struct Hardware {
    Os os = Os::Windows;
    std::vector<Card> cards; // NVIDIA cards that some build can use; a build must serve them all
    std::optional<Version> driver;
    std::optional<Version> driversCuda;
    bool hasUnidentifiedCard = false;
    bool hasTooNewCard = false;  // for every build of the catalog
    std::vector<Radeon> radeons; // those to serve: an integrated one only where there is no other
    bool hasOtherAmdGpu = false;
    bool hasXpu = false;
    bool isWindows10 = false;
    std::optional<Version> glibc;
    std::vector<Note> notes; // about cards that are left out, or only assumed

    bool wantsCuda() const { return !cards.empty() || hasUnidentifiedCard; }
    // The kind of build that is chosen unasked.
    Accelerator::Kind usualKind() const;
    bool wantsGpu() const { return usualKind() != Accelerator::Kind::Cpu; }
    QStringList gfxTargets() const;
    QString radeonNames() const;
    // Of the NVIDIA cards or, without any, of the Radeons.
    QString cardNames() const;
    // The newest driver that all the cards can take.
    Version bestPossibleDriver(const Catalog& catalog) const;
};

// `onlyGpu` leaves the other cards out only if it is there and can run CUDA, so that a stale choice never hides a good
// card.
Hardware hardwareOf(const MachineProfile& profile, const Catalog& catalog, const std::optional<GpuId>& onlyGpu = {});

// Whether it is an NVIDIA card that some build may serve.
bool canRunCuda(const Gpu& gpu, Os os, const Catalog& catalog);
// The place of the card that hardwareOf keeps; nothing when it keeps them all.
std::optional<size_t> chosenCudaCard(const MachineProfile& profile, const Catalog& catalog,
                                     const std::optional<GpuId>& onlyGpu);

// Turns the number that the user gave into the card's identity. It is wrong usage to name no card, or one that PyTorch
// cannot use beside one that it can.
Result<Request> withIdentifiedGpu(Request request, const MachineProfile& profile, const Catalog& catalog);

// Code for sm_XY runs on capability X.Z when Z >= Y, and on no other major.
bool architecturesServe(const std::vector<Version>& architectures, const Version& capability);

} // namespace torchsetup
