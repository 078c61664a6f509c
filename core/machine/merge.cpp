#include "machine/merge.h"

#include "base/text.h"

#include <algorithm>

namespace torchsetup {
namespace {

void mergeVersion(std::optional<Version>& kept, const std::optional<Version>& other, const QString& what,
                  const QString& origin, std::vector<Problem>& problems) {
    if (!kept) {
        kept = other;
    } else if (other && *other != *kept) {
        problems.push_back(
            {"probes-disagree", Text::tr("%1 gives %2 %3, but a more direct source gives %4, which is used.")
                                    .arg(origin, what, other->text(), kept->text())});
    }
}

bool isSameCard(const Gpu& kept, const Gpu& other) {
    if (!kept.pciId.isEmpty() && !other.pciId.isEmpty()) {
        return kept.pciId == other.pciId;
    }
    return kept.name == other.name || (other.nameTruncated && kept.name.startsWith(other.name.chopped(3))) ||
           (kept.nameTruncated && other.name.startsWith(kept.name.chopped(3)));
}

bool mayBeSameCard(const Gpu& kept, const Gpu& other) {
    return kept.vendor == other.vendor && (kept.pciId.isEmpty() || other.pciId.isEmpty());
}

void mergeGpus(MachineProfile& merged, const Reading& reading) {
    std::vector<Gpu> unmatched = reading.profile.gpus;
    std::vector<bool> paired(merged.gpus.size());
    // Cards that surely match are paired first; what is left is paired in order.
    for (const auto matches : {isSameCard, mayBeSameCard}) {
        for (size_t index = 0; index < paired.size(); ++index) {
            Gpu& kept = merged.gpus[index];
            const auto other = std::ranges::find_if(unmatched, [&](const Gpu& gpu) { return matches(kept, gpu); });
            if (paired[index] || other == unmatched.end()) {
                continue;
            }
            if (kept.name.isEmpty() || (kept.nameTruncated && !other->nameTruncated && !other->name.isEmpty())) {
                kept.name = other->name;
                kept.nameTruncated = other->nameTruncated;
            }
            mergeVersion(kept.computeCapability, other->computeCapability, Text::tr("compute capability"),
                         reading.origin, merged.problems);
            kept.memoryMib = kept.memoryMib ? kept.memoryMib : other->memoryMib;
            kept.pciId = kept.pciId.isEmpty() ? other->pciId : kept.pciId;
            paired[index] = true;
            unmatched.erase(other);
        }
    }
    merged.gpus.insert(merged.gpus.end(), unmatched.begin(), unmatched.end());
}

} // namespace

MachineProfile mergeReadings(const std::vector<Reading>& readings) {
    MachineProfile merged;
    for (const Reading& reading : readings) {
        const MachineProfile& profile = reading.profile;
        merged.os = merged.os ? merged.os : profile.os;
        merged.system = merged.system ? merged.system : profile.system;
        merged.glibc = merged.glibc ? merged.glibc : profile.glibc;
        merged.processor = merged.processor.isEmpty() ? profile.processor : merged.processor;
        mergeVersion(merged.driver, profile.driver, Text::tr("driver"), reading.origin, merged.problems);
        mergeVersion(merged.cudaMax, profile.cudaMax, "CUDA", reading.origin, merged.problems);
        mergeGpus(merged, reading);
        for (const Problem& problem : profile.problems) {
            if (!merged.hasProblem(problem.code)) {
                merged.problems.push_back(problem);
            }
        }
    }
    return merged;
}

} // namespace torchsetup
