#include "project/project_fit.h"

#include "base/text.h"
#include "packaging/wheel_name.h"
#include "resolve/hardware.h"

#include "project/companion_fit.h"
#include <algorithm>

namespace torchsetup {
namespace {

bool allowsWheel(const Specifier& range, const QString& wheelVersion) {
    const auto release = leadingRelease(wheelVersion);
    return range.isAny() || (release && range.allows(*release));
}

// A NumPy that is newer than our table is taken to suit the newest Pythons.
bool numpyExists(const std::vector<NumpySeries>& known, const Specifier& range, const Version& python) {
    const Version& newest = known.back().lastRelease;
    if (python >= known.back().oldestPython && range.allows(std::max(leadingRelease(range.pinned()).value_or(newest),
                                                                     Version(newest.part(0), newest.part(1) + 1)))) {
        return true;
    }
    return std::ranges::any_of(known, [&](const NumpySeries& series) {
        return range.allowsSeries(series.lastRelease.firstTwoParts()) && python >= series.oldestPython &&
               python <= series.newestPython;
    });
}

} // namespace

ProjectFit::ProjectFit(const Project& project, const CompanionFacts& companions, QDate asOf,
                       const MachineProfile& machine, const Catalog& catalog, const BuildFilter& filter)
    : project_(project), companions_(companions), asOf_(asOf), machine_(machine), catalog_(catalog), asked_(filter),
      pinned_(filter) {
    for (const auto* list : {&project.requirements, &project.constraints}) {
        for (const Requirement& requirement : *list) {
            if (requirement.appliesTo(machine.targetOs(), filter.python.value_or(catalog.defaultPython))) {
                ranges_[requirement.name].narrow(requirement.range);
            }
        }
    }
    for (const Requirement& requirement : project.requirements) {
        if (torchPackages().contains(requirement.name) && !pinned_.packages.contains(requirement.name)) {
            pinned_.packages << requirement.name;
        }
    }
    const bool pinsTorch =
        std::ranges::any_of(torchPackages(), [this](const QString& name) { return !rangeOf(name).isAny(); });
    pinned_.nightly = filter.nightly || (project.wantsNightly && !filter.torch);
    if (const auto exact = leadingRelease(rangeOf("torch").pinned());
        !filter.torch && exact > catalog.builds.front().release) {
        pinned_.torch = exact; // so that the error names it
    } else if (pinsTorch && !filter.torch) {
        pinned_.releases = releasesWhere(catalog, machine.targetOs(), [&](const CatalogBuild& build) {
            return meetsPins(build) && filter.allows(build.release);
        });
    }
    if (project.isExport && pinned_.releases && !filter.torch) {
        moveToNearestRelease();
    }
}

// Newer ones first, since a newer card or Python is the usual reason.
void ProjectFit::moveToNearestRelease() {
    const Version exported = leadingRelease(rangeOf("torch").pinned()).value_or(Version());
    std::vector<Version> releases = releasesWhere(
        catalog_, machine_.targetOs(), [&](const CatalogBuild& build) { return asked_.allows(build.release); });
    std::ranges::sort(releases);
    const auto firstNewer = std::ranges::lower_bound(releases, exported);
    std::reverse(releases.begin(), firstNewer);
    std::ranges::rotate(releases, firstNewer);
    for (const Version& release : releases) {
        BuildFilter filter = pinned_;
        filter.releases = {release};
        if (resolve(machine_, catalog_, filter).build) {
            pinned_ = filter;
            return;
        }
    }
}

bool ProjectFit::meetsPins(const CatalogBuild& build) const {
    // torch's own pin decides, since companions are often pinned to a neighbouring release.
    if (const Specifier torch = rangeOf("torch"); !torch.pinned().isEmpty()) {
        return torch.allows(build.release);
    }
    return std::ranges::all_of(torchPackages(),
                               [&](const QString& name) { return allowsWheel(rangeOf(name), build.versionOf(name)); });
}

std::optional<Accelerator> ProjectFit::namedAccelerator() const {
    for (const QString& name : torchPackages()) {
        if (const auto tagged = Accelerator::parse(localTag(rangeOf(name).pinned()))) {
            return tagged;
        }
    }
    return Accelerator::parse(project_.variant);
}

// Whether the project lets that torch have what the catalog knows it to need. With a name, of that package alone.
bool ProjectFit::allowsNeedsOf(const CatalogBuild& build, const QString& package) const {
    return std::ranges::none_of(catalog_.projects.limits, [&](const UndeclaredLimit& limit) {
        return limit.when.name == "torch" && (package.isEmpty() || limit.needs.name == package) &&
               limit.when.range.allows(build.release) && !rangeOf(limit.needs.name).overlaps(limit.needs.range);
    });
}

void ProjectFit::preferVersionsOfTheTime(Preferences& preferences) const {
    const QDate date = asOf_;
    if (!preferences.releases([&](const CatalogBuild& build) { return build.date <= date; })) {
        // The card comes first, so the oldest series that runs on it.
        for (auto oldest = catalog_.builds.rbegin(); oldest != catalog_.builds.rend(); ++oldest) {
            if (preferences.releases(
                    [&](const CatalogBuild& build) { return oldest->release.firstTwoParts().covers(build.release); })) {
                break;
            }
        }
    }
    // Packages need about a year to get wheels for a new Python.
    const auto& dates = catalog_.projects.pythonDates;
    const auto hadWheels = [&](const Version& python) {
        return dates.contains(python) && dates.at(python).addYears(1) <= date;
    };
    if (!preferences.pythonsWhere(hadWheels)) {
        std::ignore = std::ranges::any_of(dates, [&](const auto& oldest) {
            return preferences.pythonsWhere([&](const Version& python) { return python == oldest.first; });
        });
    }
}

void ProjectFit::preferToAvoidBreaks(Preferences& preferences) const {
    QSet<QString> avoided;
    for (const KnownBreak& known : project_.source.breaks) {
        if (!known.isAvoided || avoided.contains(known.package + known.from.text())) {
            continue;
        }
        avoided << known.package + known.from.text();
        if (known.package == "torch") {
            preferences.releases([&](const CatalogBuild& build) { return build.release < known.from; });
        } else if (known.package == "numpy") {
            Specifier numpy = rangeOf("numpy");
            numpy.narrow(Specifier::below(known.from));
            preferences.pythonsWhere(
                [&](const Version& python) { return numpyExists(catalog_.packages.numpy, numpy, python); });
        }
    }
}

BuildFilter ProjectFit::preferred() const {
    Preferences preferences(machine_, catalog_, pinned_);
    if (!project_.python.isAny()) {
        preferences.pythonsWhere([this](const Version& python) { return project_.python.allowsSeries(python); });
    }
    CompanionFit(project_, companions_, machine_, catalog_, asked_.gpu).narrow(preferences);
    for (const Requirement& asked : project_.wantsOfTorch) {
        preferences.releases(
            [&](const CatalogBuild& build) { return allowsWheel(asked.range, build.versionOf(asked.name)); });
    }
    preferences.releases([this](const CatalogBuild& build) { return allowsNeedsOf(build); });
    if (const Specifier numpy = rangeOf("numpy"); !numpy.isAny()) {
        preferences.pythonsWhere(
            [&](const Version& python) { return numpyExists(catalog_.packages.numpy, numpy, python); });
    }
    if (const auto named = namedAccelerator(); named && !asked_.accelerator) {
        preferences.prefer([&](BuildFilter& filter) { filter.accelerator = named; });
    }
    preferToAvoidBreaks(preferences);
    if (!rangeOf("numpy").allowsSeries(Version(1, 26)) && rangeOf("numpy").allowsSeries(Version(2, 2))) {
        preferences.releases([](const CatalogBuild& build) { return build.numpyBound.isEmpty(); });
    }
    if (asOf_.isValid()) {
        preferVersionsOfTheTime(preferences);
    }
    return preferences.best();
}

Recommendation ProjectFit::explainConflict() const {
    BuildFilter filter = asked_;
    filter.packages = pinned_.packages;
    filter.nightly = pinned_.nightly;
    const Specifier torch = rangeOf("torch");
    if (pinned_.releases) {
        filter.torch = pinned_.releases->empty() ? leadingRelease(torch.text().remove(QRegularExpression(R"(\A\D+)")))
                                                 : pinned_.releases->front();
    }
    Recommendation advice = resolve(machine_, catalog_, filter);
    if (advice.build) {
        advice.alternatives = {*advice.build};
        advice.build = suggesting(
            cannotBeMet(
                "pins-conflict",
                Text::tr(
                    "No release of PyTorch meets the project's pins of torch, torchvision and torchaudio together."),
                {}),
            {Text::tr("Choose the PyTorch version yourself."), "torch"});
        advice.notes = {{"pins-conflict", Note::Level::Blocker, advice.build.error().message}};
    }
    if (pinned_.releases && !advice.alternatives.empty() &&
        advice.alternatives.front().computesOn != Accelerator::Kind::Cpu) {
        const Build& nearest = advice.alternatives.front();
        advice.notes.push_back({"pins-must-move", Note::Level::Warning,
                                Text::tr("For %1, these pins of the project must move: %2")
                                    .arg(nearest.title(), movedPins(nearest).join(", "))});
    }
    return advice;
}

bool ProjectFit::mustMove(const Requirement& requirement, const Build& build) const {
    if (requirement.range.isAny() || companions_.fitted.contains(requirement.name)) {
        return false;
    }
    if (torchPackages().contains(requirement.name)) {
        return !allowsWheel(requirement.range, build.versionOf(requirement.name));
    }
    if (requirement.name == "numpy") {
        Specifier range = requirement.range;
        range.narrow(Specifier::parse(build.numpyBound).value_or(Specifier()));
        return !numpyExists(catalog_.packages.numpy, range, build.python.firstTwoParts());
    }

    return requirement.url.isEmpty() &&
           ((catalog_.packages.tiedToTorch.contains(requirement.name) && !meetsPins(build)) ||
            !allowsNeedsOf(build, requirement.name));
}

// Without a pin that cannot hold, and without the versions that are known to need another torch.
Specifier ProjectFit::rangeFor(const Requirement& requirement, const Build& build) const {
    Specifier range = mustMove(requirement, build) ? Specifier() : requirement.range;
    for (const UndeclaredLimit& limit : catalog_.projects.limits) {
        if (limit.when.name == requirement.name && torchPackages().contains(limit.needs.name) &&
            !allowsWheel(limit.needs.range, build.versionOf(limit.needs.name))) {
            const Specifier older = limit.escape().value_or(Specifier());
            range.narrow(range.overlaps(older) && range.overlaps(limit.when.range) ? older : Specifier());
        }
    }
    return range;
}

QStringList ProjectFit::movedPins(const Build& build) const {
    QStringList moved;
    for (const Requirement& requirement : project_.requirements) {
        if (requirement.appliesTo(build.os, build.python) && mustMove(requirement, build)) {
            const QString to = torchPackages().contains(requirement.name)
                                   ? publicVersion(build.versionOf(requirement.name))
                                   : QString();
            moved << requirement.text() + (to.isEmpty() ? QString() : " -> " + to);
        }
    }
    if (!project_.python.allowsSeries(build.python.firstTwoParts())) {
        moved << "python" + project_.python.text() + " -> " + build.python.text();
    }
    if (const auto named = namedAccelerator(); named && !named->covers(build.accelerator) && named != build.askedAs()) {
        moved << named->title() + " -> " + build.accelerator.title();
    }
    return moved;
}

Specifier ProjectFit::numpyFor(const Build& build) const {
    Specifier numpy = Specifier::parse(build.numpyBound).value_or(Specifier());
    const auto narrowIfPossible = [&](const Specifier& other) {
        Specifier narrower = numpy;
        narrower.narrow(other);
        numpy = numpyExists(catalog_.packages.numpy, narrower, build.python.firstTwoParts()) ? narrower : numpy;
    };
    narrowIfPossible(rangeOf("numpy"));

    for (const BreakRule& rule : catalog_.projects.breaks) {
        const auto isOfRule = [&](const KnownBreak& known) {
            return known.package == "numpy" && known.from == rule.from;
        };
        if (rule.package == "numpy" && std::ranges::any_of(project_.source.breaks, isOfRule)) {
            narrowIfPossible(Specifier::below(rule.from));
        }
    }
    return numpy;
}

void ProjectFit::noteBreaks(const Build& build, const Specifier& numpy, std::vector<Note>& notes) const {
    constexpr qsizetype mostPlaces = 12;
    const auto reaches = [&](const KnownBreak& known) {
        Specifier newer = Specifier::parse(">=" + known.from.text()).value_or(Specifier());
        if (known.package == "numpy") {
            newer.narrow(numpy);
            return numpyExists(catalog_.packages.numpy, newer, build.python.firstTwoParts());
        }
        return known.package == "torch" ? build.release >= known.from : rangeOf(known.package).overlaps(newer);
    };
    QMap<QString, QStringList> unavoided;
    QMap<QString, QString> avoided;
    QHash<QString, bool> isReached;
    for (const KnownBreak& known : project_.source.breaks) {
        if (catalog_.projects.findRemoval(known.cause) != nullptr) {
            continue; // told of together with the packages that need it
        }
        const QString version = known.package + ' ' + known.from.text();
        if (!isReached.contains(version)) {
            isReached.insert(version, reaches(known));
            if (!isReached[version] && known.isAvoided) {
                avoided.insert(version, known.place);
            }
        }
        if (isReached[version]) {
            unavoided[known.cause] << known.place;
        }
    }
    for (const auto& [version, place] : avoided.asKeyValueRange()) {
        notes.push_back(
            {"break-avoided", Note::Level::Info,
             Text::tr("The project's code at %1 may break from %2 on, so an older one is used.").arg(place, version)});
    }
    for (const auto& [cause, places] : unavoided.asKeyValueRange()) {
        notes.push_back({cause, Note::Level::Warning,
                         places.mid(0, mostPlaces).join(", ") + (places.size() > mostPlaces ? ", ..." : "")});
    }
}

ProjectFit::Outcome ProjectFit::outcomeFor(const Build& build) const {
    const Specifier numpy = numpyFor(build);
    Outcome outcome{.numpy = {.name = "numpy", .range = numpy}};
    for (const auto& [listed, kept] :
         {std::pair{&project_.requirements, &outcome.requirements}, {&project_.constraints, &outcome.constraints}}) {
        for (Requirement requirement : *listed) {
            if (requirement.name == "numpy" && !requirement.url.isEmpty()) {
                outcome.numpy.url = requirement.url;
            }
            if (!requirement.appliesTo(build.os, build.python) || torchPackages().contains(requirement.name) ||
                requirement.name == "numpy") {
                continue;
            }
            if (mustMove(requirement, build)) {
                outcome.unpinned << requirement.name;
            }
            requirement.range = rangeFor(requirement, build);
            requirement.marker.clear();
            if (std::ranges::count(*kept, requirement) == 0) {
                kept->push_back(requirement);
            }
        }
    }
    if (mustMove({.name = "numpy", .range = rangeOf("numpy")}, build)) {
        outcome.unpinned << "numpy";
    }
    if (const QStringList moved = movedPins(build); !moved.isEmpty()) {
        outcome.notes.push_back(
            {"pins-moved", Note::Level::Warning,
             Text::tr("With this build and Python, these pins of the project are not kept: %1").arg(moved.join(", "))});
    }
    if (namedAccelerator() == Accelerator::cpu() && !asked_.accelerator && hardwareOf(machine_, catalog_).wantsGpu()) {
        outcome.notes.push_back(
            {"project-pins-cpu", Note::Level::Warning,
             Text::tr("The project asks for the CPU build. To use your GPU, choose a GPU build yourself.")});
    }
    noteBreaks(build, numpy, outcome.notes);
    return outcome;
}

} // namespace torchsetup
