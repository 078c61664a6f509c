#include "project/code_needs.h"

#include "packaging/wheel_name.h"
#include "project/read/readme.h"

namespace torchsetup {
namespace {

QStringList providersOf(const QString& module, const ProjectFacts& facts) {
    const QStringList known = facts.packagesOf(module);
    return known.isEmpty() ? QStringList{normalisedProject(module.section('.', 0, 0))} : known;
}

std::optional<PackageOfExtra> findInExtras(const QString& module, const PackagesOfExtras& extras,
                                           const ProjectFacts& facts) {
    for (const QString& name : providersOf(module, facts)) {
        if (extras.contains(name)) {
            return extras.value(name);
        }
    }
    return std::nullopt;
}

bool isHeavy(const QString& package, const ProjectFacts& facts) {
    return facts.otherFrameworks.contains(package) || !facts.sourceOnly.value(package).isEmpty();
}

// A project that has a list has left out on purpose what its functions import, unless its docs name that.
bool isWorthGuessing(const Import& import, const QString& package, bool hasList, bool isInDocs,
                     const ProjectFacts& facts) {
    return import.when == When::Always || (import.when == When::Likely && isInDocs) ||
           (import.when == When::Likely && (import.isAtTop || !hasList) && !isHeavy(package, facts));
}

std::vector<Requirement> versionsInDocsOf(const QStringList& folders, const QSet<QString>& packages,
                                          const ReadContext& reading) {
    std::vector<Requirement> named;
    for (const QString& folder : folders) {
        std::ranges::copy(versionsNamedInDocs({reading.catalog, reading.os, folder}, packages),
                          std::back_inserter(named));
    }
    return named;
}

// The versions that a name needs, and how sure it is that the name is used.
struct RankedNeed {
    When when;
    Requirement needs;
    bool isOfBreak = false;
    Version from; // of a break
};

std::vector<RankedNeed> rankedNeedsOf(const SourceScan& source) {
    std::vector<RankedNeed> all;
    for (const VersionNeed& name : source.newNames) {
        all.push_back({name.when, name.needs});
    }
    for (const KnownBreak& known : source.breaks) {
        if (known.isAvoided) {
            all.push_back(
                {known.when, {.name = known.package, .range = Specifier::below(known.from)}, true, known.from});
        }
    }
    std::ranges::stable_sort(all, {},
                             [](const RankedNeed& each) { return std::tuple(each.when, each.isOfBreak, each.from); });
    return all;
}

void addOnce(std::vector<Requirement>& list, const Requirement& requirement) {
    if (std::ranges::count(list, requirement) == 0) {
        list.push_back(requirement);
    }
}

// A constraint also chooses the Python, and a wish does not. NumPy's are left to ProjectFit, for the same reason.
void addNeedsOfCode(Project& project, const Companions& companions) {
    QHash<QString, Specifier> agreed;
    const auto add = [&](Requirement needs, When when, bool isConstraint) {
        Specifier range = project.rangeOf(needs.name);
        range.narrow(agreed.value(needs.name));
        // Of the old versions of a companion, those that are tied to no torch suit any card.
        const Companion* companion = companions.find(needs.name);
        if (companion != nullptr && companion->plainPython && needs.range.includes(*companion->plainPython) &&
            range.overlaps(*companion->plainPython)) {
            needs.range = *companion->plainPython;
        }
        if (torchPackages().contains(needs.name)) {
            addOnce(when == When::Always ? project.needsOfTorch : project.wantsOfTorch, needs);
        } else if (range.overlaps(needs.range) && (needs.name == "numpy" || !needs.range.includes(range))) {
            agreed[needs.name].narrow(needs.range);
            addOnce(isConstraint ? project.constraints : project.wishes, needs);
        }
    };
    for (const VersionNeed& asserted : project.source.asserted) {
        add(asserted.needs, When::Always, true);
    }
    for (const RankedNeed& each : rankedNeedsOf(project.source)) {
        add(each.needs, each.when, each.isOfBreak && each.when <= When::Likely && each.needs.name != "numpy");
    }
}

void addLimitsOnTorch(Project& project, const ProjectFacts& facts) {
    QStringList listed = project.names().values();
    listed.sort();
    for (const QString& name : std::as_const(listed)) {
        const Specifier range = project.rangeOf(name);
        for (const UndeclaredLimit& limit : facts.limitsOf(name)) {
            // Where another version escapes the limit, the card and the other pins decide between the two.
            if (torchPackages().contains(limit.needs.name) && !torchPackages().contains(name) &&
                limit.concernsNewestIn(range) && !(limit.escape() && range.overlaps(*limit.escape()))) {
                addOnce(limit.isOfImport && (limit.mendedIn.text().isEmpty() || !range.pinned().isEmpty())
                            ? project.needsOfTorch
                            : project.wantsOfTorch,
                        limit.needs);
            }
        }
    }
}

} // namespace

bool isProvidedBy(const QSet<QString>& packages, const QString& module, const ProjectFacts& facts) {
    return std::ranges::any_of(providersOf(module, facts),
                               [&](const QString& name) { return packages.contains(name); });
}

bool isCheapToInstall(const Import& import, const QSet<QString>& listed, const PackagesOfExtras& extras,
                      const ProjectFacts& facts) {
    const QString package = facts.packagesOf(import.module).value(0);
    return isProvidedBy(listed, import.module, facts) ||
           (!package.isEmpty() && !isHeavy(package, facts) && !findInExtras(import.module, extras, facts));
}

bool mayNeedAnyOf(const std::vector<FailedPackage>& failed, const Project& project, const ProjectFacts& facts) {
    return std::ranges::any_of(failed, [&](const FailedPackage& package) {
        const QString name = nameOfRequirement(package.requirement);
        const auto isImported = [&](const Import& import) {
            return import.when <= When::Likely && isProvidedBy({name}, import.module, facts);
        };
        return name.isEmpty() || std::ranges::count(project.requirements, name, &Requirement::name) == 0 ||
               project.source.chosenFiles().isEmpty() || std::ranges::any_of(project.source.imports, isImported);
    });
}

void guessFromImports(Project& project, const PackagesOfExtras& extras, const QStringList& folders,
                      const ReadContext& reading) {
    const ProjectFacts& facts = reading.catalog.projects;
    QSet<QString> imported;
    for (const Import& import : project.source.imports) {
        imported << facts.packagesOf(import.module).value(0);
    }
    const std::vector<Requirement> inDocs = versionsInDocsOf(folders, imported, reading);
    QSet<QString> listed = project.names();
    const bool hasList = listed.size() > project.guesses.size();
    const auto add = [&](const Requirement& requirement, const QString& place) {
        listed << requirement.name;
        project.requirements.push_back(requirement);
        project.guesses.insert(requirement.name, place);
    };
    for (Import import : project.source.imports) {
        // Of an import and its fallback, one is needed.
        if (!import.insteadOf.isEmpty() && !facts.standardModules.contains(import.insteadOf.section('.', 0, 0)) &&
            !isProvidedBy(listed, import.insteadOf, facts)) {
            import.when = When::Always;
        }
        const auto ofExtra = findInExtras(import.module, extras, facts);
        const Requirement package =
            ofExtra ? ofExtra->requirement : Requirement{facts.packagesOf(import.module).value(0)};
        if (!package.name.isEmpty() && !isProvidedBy(listed, import.module, facts) &&
            isWorthGuessing(import, package.name, hasList,
                            std::ranges::count(inDocs, package.name, &Requirement::name) > 0, facts)) {
            add(package, import.place);
        }
    }
    if (!project.source.cythonModules.empty()) {
        for (const char* tool : {"cython", "setuptools"}) {
            if (!listed.contains(tool)) {
                add({tool}, project.source.cythonModules.front().label);
            }
        }
    }
    for (const Import& import : project.source.sideImports) {
        if (const auto ofExtra = findInExtras(import.module, extras, facts)) {
            project.extraOfModule.insert(import.module, ofExtra->extra);
        }
    }
}

void addVersionNeeds(Project& project, const QStringList& folders, const ReadContext& reading) {
    addNeedsOfCode(project, reading.catalog.companions);
    addLimitsOnTorch(project, reading.catalog.projects);
    for (const Requirement& named : versionsInDocsOf(folders, project.names(), reading)) {
        if (project.rangeOf(named.name).pinned().isEmpty()) {
            addOnce(torchPackages().contains(named.name) ? project.wantsOfTorch : project.wishes, named);
        }
    }
}

} // namespace torchsetup
