#include "project/project_fit.h"

#include "base/text.h"
#include "packaging/wheel_name.h"
#include "resolve/hardware.h"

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
    if (!pinsTorch || filter.torch) {
        return;
    }
    pinned_.releases = releasesWhere(catalog, machine.targetOs(), [&](const CatalogBuild& build) {
        return meetsPins(build) && filter.allows(build.release);
    });
    if (!resolve(machine, catalog, pinned_).build) {
        moveToNearestRelease();
    }
}

void ProjectFit::insistOnNeeds(Preferences& preferences) const {
    for (const Requirement& need : project_.needsOfTorch) {
        preferences.releases(
            [&](const CatalogBuild& build) { return allowsWheel(need.range, build.versionOf(need.name)); },
            Preferences::LastResort::Taken);
    }
}

// Newer ones first, since a newer card or Python is the usual reason.
void ProjectFit::moveToNearestRelease() {
    const Version wanted = pinned_.releases.value().empty() ? rangeOf("torch").lowerBound().value_or(Version())
                                                            : pinned_.releases->front();
    std::vector<Version> releases = releasesWhere(
        catalog_, machine_.targetOs(), [&](const CatalogBuild& build) { return asked_.allows(build.release); });
    std::ranges::sort(releases);
    const auto firstNewer = std::ranges::lower_bound(releases, wanted);
    std::reverse(releases.begin(), firstNewer);
    std::ranges::rotate(releases, firstNewer);
    pinned_.releases = asked_.releases;
    Preferences preferences(machine_, catalog_, pinned_);
    insistOnNeeds(preferences);
    std::ignore = std::ranges::any_of(releases, [&](const Version& release) {
        return preferences.releases([&](const CatalogBuild& build) { return build.release == release; });
    });
    pinned_ = preferences.best();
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

void ProjectFit::preferPythonsForNumpy(Preferences& preferences) const {
    Specifier numpy = rangeOf("numpy");
    const auto preferPythons = [&](const Specifier& range) {
        return range.isAny() || preferences.pythonsWhere([&](const Version& python) {
            return numpyExists(catalog_.packages.numpy, range, python);
        });
    };
    preferPythons(numpy);
    for (const Requirement& wish : project_.wishes) {
        Specifier narrower = numpy;
        narrower.narrow(wish.range);
        if (wish.name == "numpy" && wish.range.hasUpperBound() && preferPythons(narrower)) {
            numpy = narrower;
        }
    }
}

BuildFilter ProjectFit::preferred() const {
    Preferences preferences(machine_, catalog_, pinned_);
    insistOnNeeds(preferences);
    if (!project_.python.isAny()) {
        preferences.pythonsWhere([this](const Version& python) { return project_.python.allowsSeries(python); });
    }
    CompanionFit(project_, companions_, machine_, catalog_, asked_.gpu).narrow(preferences);
    for (const Requirement& asked : project_.wantsOfTorch) {
        preferences.releases(
            [&](const CatalogBuild& build) { return allowsWheel(asked.range, build.versionOf(asked.name)); });
    }
    preferences.releases([this](const CatalogBuild& build) { return allowsNeedsOf(build); });
    preferPythonsForNumpy(preferences);
    if (const auto named = namedAccelerator(); named && !asked_.accelerator) {
        preferences.prefer([&](BuildFilter& filter) { filter.accelerator = named; });
    }
    if (!rangeOf("numpy").allowsSeries(Version(1, 26)) && rangeOf("numpy").allowsSeries(Version(2, 2))) {
        preferences.releases([](const CatalogBuild& build) { return build.numpyBound.isEmpty(); });
    }
    if (asOf_.isValid()) {
        preferVersionsOfTheTime(preferences);
    }
    return preferences.best();
}

// True for a pin whose versions cannot be imported beside that torch, where a later one can.
bool ProjectFit::failsBesideTorch(const Requirement& requirement, const Build& build) const {
    return std::ranges::any_of(catalog_.projects.limitsOf(requirement.name), [&](const UndeclaredLimit& limit) {
        const QString partner = build.versionOf(limit.needs.name);
        return !limit.mendedIn.text().isEmpty() && !partner.isEmpty() && !allowsWheel(limit.needs.range, partner) &&
               limit.concernsNewestIn(requirement.range) &&
               !requirement.range.overlaps(Specifier::atLeast(limit.mendedIn));
    });
}

bool ProjectFit::mustMove(const Requirement& requirement, const Build& build) const {
    const Companion* companion = catalog_.companions.find(requirement.name);
    const bool isPlainPython =
        companion != nullptr && companion->plainPython && companion->plainPython->includes(requirement.range);
    if (requirement.range.isAny() || companions_.fitted.contains(requirement.name) || isPlainPython) {
        return false;
    }
    if (torchPackages().contains(requirement.name)) {
        return !allowsWheel(requirement.range, build.versionOf(requirement.name));
    }
    if (requirement.name == "numpy") {
        Specifier range = requirement.range;
        range.narrow(Specifier::parse(build.numpyBound).value_or(Specifier()));
        return !numpyExists(catalog_.packages.numpy, range, build.python.firstTwoParts()) ||
               !allowsNeedsOf(build, "numpy");
    }

    return requirement.url.isEmpty() &&
           ((catalog_.packages.tiedToTorch.contains(requirement.name) && !meetsPins(build)) ||
            !allowsNeedsOf(build, requirement.name) || failsBesideTorch(requirement, build));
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

QStringList ProjectFit::movedPins(const Build& build, bool listsTorch) const {
    QStringList moved;
    QSet<QString> listed;
    for (const Requirement& requirement : project_.requirements) {
        const bool isOfTorch = torchPackages().contains(requirement.name);
        if (requirement.appliesTo(build.os, build.python) && mustMove(requirement, build) &&
            (listsTorch || !isOfTorch) && !listed.contains(requirement.name)) {
            listed << requirement.name;
            const QString to = isOfTorch ? publicVersion(build.versionOf(requirement.name)) : QString();
            const QString pin = requirement.range.pinned();
            moved << (pin.isEmpty() ? requirement.text() : requirement.name + "==" + pin) +
                         (to.isEmpty() ? QString() : " -> " + to);
        }
    }

    if (!project_.python.allowsSeries(build.python.firstTwoParts())) {
        moved << "python" + project_.python.text() + " -> " + build.python.text();
    }
    if (const auto named = namedAccelerator();
        listsTorch && named && !named->covers(build.accelerator) && named != build.askedAs()) {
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
    if (allowsNeedsOf(build, "numpy")) {
        narrowIfPossible(rangeOf("numpy"));
    }
    for (const Requirement& wish : project_.wishes) {
        if (wish.name == "numpy" && wish.range.hasUpperBound() && !wish.range.includes(numpy)) {
            narrowIfPossible(wish.range);
        }
    }
    return numpy;
}

void ProjectFit::noteBreaks(const Build& build, const Specifier& numpy, std::vector<Note>& notes) const {
    constexpr qsizetype mostPlaces = 4;
    const auto reaches = [&](const KnownBreak& known) {
        Specifier newer = Specifier::atLeast(known.from);
        if (known.package == "numpy") {
            newer.narrow(numpy);
            return numpyExists(catalog_.packages.numpy, newer, build.python.firstTwoParts());
        }
        if (torchPackages().contains(known.package)) {
            return allowsWheel(newer, build.versionOf(known.package));
        }
        return rangeOf(known.package).overlaps(newer);
    };
    QMap<QString, QStringList> unavoided;
    QMap<QString, KnownBreak> avoided; // the earliest of each package
    QHash<QString, bool> isReached;
    for (const KnownBreak& known : project_.source.breaks) {
        if (catalog_.projects.findRemoval(known.cause) != nullptr) {
            continue; // reported together with the packages that need it
        }
        if (known.when > When::Likely && known.isAvoided) {
            continue; // most likely never run
        }
        const QString version = known.package + ' ' + known.from.text();
        if (!isReached.contains(version)) {
            isReached.insert(version, reaches(known));
            if (!isReached[version] && known.isAvoided &&
                (!avoided.contains(known.package) || known.from < avoided[known.package].from)) {
                avoided.insert(known.package, known);
            }
        }
        if (isReached[version]) {
            unavoided[known.cause] << known.place + (known.name.isEmpty() ? QString() : " (" + known.name + ')');
        }
    }
    for (const KnownBreak& known : std::as_const(avoided)) {
        notes.push_back({"break-avoided", Note::Level::Info,
                         Text::tr("The project's code at %1 may break from %2 on, so an older one is used.")
                             .arg(known.place, known.package + ' ' + known.from.text())});
    }
    for (const auto& [cause, places] : unavoided.asKeyValueRange()) {
        notes.push_back({cause, Note::Level::Warning, someOf(places, mostPlaces)});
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
                outcome.unpinned.push_back(requirement);
            }
            requirement.range = rangeFor(requirement, build);
            requirement.marker.clear();
            if (std::ranges::count(*kept, requirement) == 0) {
                kept->push_back(requirement);
            }
        }
    }
    if (const Requirement pin{.name = "numpy", .range = rangeOf("numpy")}; mustMove(pin, build)) {
        outcome.unpinned.push_back(pin);
    }
    outcome.leavesTorchPin = !asked_.torch && !meetsPins(build);
    if (const QStringList moved = movedPins(build, !outcome.leavesTorchPin); !moved.isEmpty()) {
        outcome.notes.push_back(
            {"pins-moved", Note::Level::Warning,
             Text::tr("With this build and Python, these versions that the project asks for cannot be used: %1")
                 .arg(moved.join(", "))});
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
