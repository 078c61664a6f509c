#include "project/project.h"

namespace torchsetup {

bool Project::isEmpty() const {
    return !wantsNightly && requirements.empty() && constraints.empty() && needsOfTorch.empty() &&
           wantsOfTorch.empty() && python.isAny() && variant.isEmpty() && source.breaks.empty();
}

QSet<QString> Project::names() const {
    QSet<QString> all;
    for (const Requirement& requirement : requirements) {
        all << requirement.name;
    }
    for (const FolderPackage& package : folders) {
        all << package.name;
    }
    for (const FailedPackage& package : unavailable) {
        all << Requirement::parse(package.requirement).value_or(Requirement()).name;
    }
    all.remove({});
    return all;
}

Specifier Project::rangeOf(const QString& package) const {
    Specifier range;
    for (const auto* list : {&requirements, &constraints}) {
        for (const Requirement& requirement : *list) {
            if (requirement.name == package && requirement.marker.isEmpty()) {
                range.narrow(requirement.range);
            }
        }
    }
    return range;
}

bool Project::hasAddressFor(const QString& package) const {
    const auto isAddress = [&](const Requirement& each) { return !each.url.isEmpty() && each.name == package; };
    return std::ranges::any_of(requirements, isAddress) || std::ranges::any_of(constraints, isAddress);
}

void Project::addLessTrusted(const Project& other) {
    QHash<QString, Specifier> trusted;
    for (const Requirement& requirement : requirements) {
        trusted[requirement.name].narrow(requirement.marker.isEmpty() ? requirement.range : Specifier());
    }
    for (const Requirement& requirement : other.requirements) {
        if (!trusted.contains(requirement.name) || trusted[requirement.name].overlaps(requirement.range)) {
            requirements.push_back(requirement);
        } else if (requirement.marker.isEmpty()) {
            unheeded << requirement.text();
        }
    }
    const auto append = [](auto& own, const auto& more) { own.insert(own.end(), more.begin(), more.end()); };
    append(constraints, other.constraints);
    append(folders, other.folders);
    append(unavailable, other.unavailable);
    append(notes, other.notes);
    python.narrow(python.overlaps(other.python) ? other.python : Specifier());
    isExport = isExport || other.isExport;
    variant = variant.isEmpty() ? other.variant : variant;
    torchIndex = torchIndex.isEmpty() ? other.torchIndex : torchIndex;
    rules.onlyIndex = rules.onlyIndex ? rules.onlyIndex : other.rules.onlyIndex;
    rules.extraIndexes += other.rules.extraIndexes;
    rules.pages += other.rules.pages;
    rules.kinds.onlyWheels += other.rules.kinds.onlyWheels;
    rules.kinds.onlySources += other.rules.kinds.onlySources;
    rules.kinds.allowsPrereleases = rules.kinds.allowsPrereleases || other.rules.kinds.allowsPrereleases;
    rules.lockedFiles.insert(other.rules.lockedFiles);
    rules.hashes.insert(other.rules.hashes);
    rules.buildOptions.insert(other.rules.buildOptions);
    rules.ownIndexes.insert(other.rules.ownIndexes);
    guesses.insert(other.guesses);
    condaNames += other.condaNames;
    programs += other.programs;

    filesRead += other.filesRead;
    leftOut += other.leftOut;
    unheeded += other.unheeded;
}

} // namespace torchsetup
