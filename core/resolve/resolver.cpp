#include "resolve/resolver.h"

#include "resolve/caveats.h"
#include "resolve/conflict.h"

#include <algorithm>
#include <set>

namespace torchsetup {
namespace {

using enum Note::Level;

QString reasonFor(const Build& build, const ResolverInput& input, const MachineProfile& profile) {
    const Hardware& hardware = input.hardware;
    if (build.computesOn == Accelerator::Kind::Cuda) {
        const BuildFilter& filter = input.filter;
        if (build.isNightly() && !filter.nightly) {
            return Text::tr("No release has code for %1 yet, so this is a nightly build.").arg(hardware.cardNames());
        }
        const bool isPinned =
            filter.torch || filter.python || filter.accelerator || filter.releases || !filter.conditions.empty();
        const QString sentence = isPinned ? Text::tr("It fits your choices, and runs on %1 with driver %2.")
                                          : Text::tr("It is the newest build that runs on %1 with driver %2.");
        return sentence.arg(hardware.cards.empty() ? Text::tr("an NVIDIA card") : hardware.cardNames(),
                            hardware.driver.value_or(Version()).text());
    }
    if (build.computesOn == Accelerator::Kind::Xpu) {
        return Text::tr("You chose the build for Intel GPUs.");
    }
    if (build.computesOn == Accelerator::Kind::Rocm) {
        return Text::tr("It is AMD's build for %1.").arg(hardware.radeonNames());
    }
    if (hardware.wantsGpu()) {
        return hardware.wantsCuda() ? Text::tr("You chose the CPU build, so your NVIDIA card will not be used.")
                                    : Text::tr("You chose the CPU build, so your Radeon card will not be used.");
    }
    if (profile.system && profile.system->isArm) {
        return Text::tr("On an ARM processor, Torch Setup offers only the CPU build.");
    }
    return std::ranges::any_of(profile.gpus, &Gpu::isNvidia)
               ? Text::tr("PyTorch cannot use this NVIDIA card, so it will compute on the CPU.")
               : Text::tr("No NVIDIA or Radeon card that PyTorch can use was found, so it will compute on the CPU.");
}

void noteDriverUpdate(const Build& chosen, ResolverInput input, std::vector<Note>& notes) {
    input.hardware.driver = input.hardware.bestPossibleDriver(*input.catalog);
    input.availability.missing.clear();
    const Candidate* best = nullptr;
    const auto builds = workingBuilds(input);
    for (const Candidate& candidate : builds) {
        // The last of a release is the one that asks least of the driver.
        best = candidate.build.release == builds.front().build.release && !candidate.isLastResort ? &candidate : best;
    }
    const auto cuda = best != nullptr ? best->build.accelerator.cuda() : std::nullopt;
    if (cuda && best->build.release > chosen.release && !best->build.isProvisional) {
        notes.push_back({"driver-update-unlocks", Info,
                         Text::tr("Updating the NVIDIA driver to %1 or newer would unlock PyTorch %2.")
                             .arg(input.catalog->minimumDriver(*cuda, chosen.os).text(), best->build.release.text())});
    }
}

void noteOldGlibc(const Build& chosen, ResolverInput input, std::vector<Note>& notes) {
    input.availability.missing.clear();
    const Version newestHere = workingBuilds(input).front().build.release;
    input.hardware.glibc.reset();
    if (const Build best = workingBuilds(input).front().build; best.release > newestHere) {
        notes.push_back({"glibc-holds-back", Info,
                         Text::tr("This Linux has glibc %1, so it can load no PyTorch after %2, and some other "
                                  "packages stay older too. PyTorch %3 needs glibc %4.")
                             .arg(chosen.glibc.value_or(Version()).text(), newestHere.text(), best.release.text(),
                                  input.catalog->glibcNeededBy(best).text())});
    }
}

// For each variant: the chosen release, the newest, and any that is too new to be recommended.
std::vector<Build> alternativesTo(const Build& chosen, const std::vector<Candidate>& candidates) {
    std::vector<Build> alternatives;
    QSet<QString> variantsSeen;
    for (const Candidate& candidate : candidates) {
        const Build& build = candidate.build;
        if (candidate.rejection || candidate.isLastResort) {
            continue;
        }
        if (build.label() != chosen.label() && (build.isProvisional || build.release == chosen.release ||
                                                !variantsSeen.contains(build.accelerator.tag()))) {
            alternatives.push_back(build);
        }
        if (!build.isProvisional) {
            variantsSeen << build.accelerator.tag();
        }
    }
    return alternatives;
}

void recommend(const Candidate& best, const ResolverInput& input, const MachineProfile& profile,
               Recommendation& recommendation) {
    const Build& build = best.build;
    recommendation.build = build;
    recommendation.reason = reasonFor(build, input, profile);
    recommendation.alternatives = alternativesTo(build, recommendation.candidates);
    if (build.computesOn == Accelerator::Kind::Cpu) {
        recommendation.notes.push_back({"cpu-build", input.filter.wantsCpu() ? Info : Warning, recommendation.reason});
    }
    if (build.computesOn == Accelerator::Kind::Cuda && input.hardware.hasUnidentifiedCard) {
        recommendation.notes.push_back(
            {codes::gpuUnidentified, Warning,
             Text::tr("An NVIDIA card could not be identified, so this build may not run on it.")});
    }
    recommendation.notes.insert(recommendation.notes.end(), best.caveats.begin(), best.caveats.end());
    if (build.glibc) {
        noteOldGlibc(build, input, recommendation.notes);
    }
    if (build.computesOn == Accelerator::Kind::Cuda) {
        // Measured against the build that the driver allows, not the one that the sources happened to have.
        ResolverInput unlimited = input;
        unlimited.availability.missing.clear();
        noteDriverUpdate(workingBuilds(unlimited).front().build, input, recommendation.notes);
    } else if (!input.hardware.wantsGpu() && build.computesOn == Accelerator::Kind::Cpu) {
        std::ranges::copy(notesOnOtherGpus(profile, *input.catalog), std::back_inserter(recommendation.notes));
    }
    const auto noDriver = std::ranges::find(profile.problems, codes::noAmdDriver, &Problem::code);
    if (build.computesOn == Accelerator::Kind::Rocm && noDriver != profile.problems.end()) {
        recommendation.notes.push_back(
            {"amd-driver", Warning,
             noDriver->message + Text::gap() +
                 Text::tr("Install AMD's driver first: %1").arg(input.catalog->pages.amdDriver.text())});
    }
}

} // namespace

std::vector<Version> usablePythons(const MachineProfile& profile, const Catalog& catalog, const BuildFilter& filter) {
    std::set<Version> pythons;
    for (const Candidate& candidate : workingBuilds({&catalog, hardwareOf(profile, catalog, filter.gpu), filter})) {
        for (int minor = candidate.build.oldestPython.part(1); minor <= candidate.build.newestPython.part(1); ++minor) {
            if (filter.allows(candidate.build, Version(3, minor))) {
                pythons.emplace(3, minor);
            }
        }
    }
    return {pythons.begin(), pythons.end()};
}

Recommendation resolve(const MachineProfile& profile, const Catalog& catalog, const BuildFilter& filter,
                       const Availability& availability) {
    const ResolverInput input{&catalog, hardwareOf(profile, catalog, filter.gpu), filter, availability};
    Recommendation recommendation{.notes = input.hardware.notes};
    if (const auto fit = checkProcessor(profile.processor); !fit) {
        recommendation.build = failureOf(fit);
        recommendation.notes = {blockerOf(fit.error())};
        return recommendation;
    }
    for (const CatalogBuild& entry : catalog.builds) {
        if (entry.os == input.hardware.os) {
            recommendation.candidates.push_back(evaluate(entry, input));
        }
    }
    const bool mustKnowCard = input.hardware.hasUnidentifiedCard && input.hardware.cards.empty() && !filter.accelerator;
    const auto working = workingBuilds(input);
    if (!mustKnowCard && !working.empty()) {
        recommend(working.front(), input, profile, recommendation);
        return recommendation;
    }
    const Conflict conflict = mustKnowCard ? unidentifiedCardConflict(input, profile) : explainConflict(input, profile);
    recommendation.build = Failed(conflict.error);
    recommendation.alternatives = conflict.nearest;
    recommendation.notes.push_back(blockerOf(conflict.error));
    return recommendation;
}

} // namespace torchsetup
