#include "project/project_fit.h"

#include "catalog/packages.h"
#include "packaging/wheel_name.h"
#include "resolve/rules.h"

#include <algorithm>

namespace torchsetup {
namespace {

bool allowsWheel(const Specifier& range, const QString& wheelVersion) {
    const auto release = leadingRelease(wheelVersion);
    return range.isAny() || (release && range.allows(*release));
}

Specifier below(const Version& version) {
    return Specifier::parse('<' + version.text()).value_or(Specifier());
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

bool lacksWheel(const PreviewedPackage& package, const Version& python) {
    return !package.pythons.empty() && std::ranges::count(package.pythons, python.firstTwoParts()) == 0;
}

} // namespace

ProjectFit::ProjectFit(const Project& project, const DependencyPreview& preview, const MachineProfile& machine,
                       const Catalog& catalog, const BuildFilter& filter)
    : project_(project), preview_(preview), machine_(machine), catalog_(catalog), asked_(filter), pinned_(filter) {
    for (const Requirement& requirement : project.requirements) {
        if (torchPackages().contains(requirement.name) && !pinned_.packages.contains(requirement.name)) {
            pinned_.packages << requirement.name;
        }
    }
    const bool pinsTorch =
        std::ranges::any_of(torchPackages(), [this](const QString& name) { return !rangeOf(name).isAny(); });
    if (const auto exact = leadingRelease(rangeOf("torch").pinned());
        !filter.torch && exact > catalog.builds.front().release) {
        pinned_.torch = exact; // newer than the catalog, so only the sources can tell
    } else if (pinsTorch && !filter.torch) {
        pinned_.releases = releasesWhere([this](const CatalogBuild& build) { return meetsPins(build); });
    }
}

Specifier ProjectFit::rangeOf(const QString& package) const {
    Specifier range;
    for (const Requirement& requirement : project_.requirements) {
        if (requirement.name == package &&
            requirement.appliesTo(machine_.targetOs(), asked_.python.value_or(catalog_.defaultPython))) {
            range.narrow(requirement.range);
        }
    }
    return range;
}

bool ProjectFit::meetsPins(const CatalogBuild& build) const {
    // torch's own pin decides, since companions are often pinned to a neighbouring release.
    if (const Specifier torch = rangeOf("torch"); !torch.pinned().isEmpty()) {
        return torch.allows(build.release);
    }
    return std::ranges::all_of(torchPackages(),
                               [&](const QString& name) { return allowsWheel(rangeOf(name), build.versionOf(name)); });
}

std::vector<Version> ProjectFit::releasesWhere(const std::function<bool(const CatalogBuild&)>& holds) const {
    std::vector<Version> releases;
    for (const CatalogBuild& build : catalog_.builds) {
        if (build.os == machine_.targetOs() && holds(build) && std::ranges::count(releases, build.release) == 0) {
            releases.push_back(build.release);
        }
    }
    return releases;
}

Specifier ProjectFit::numpyRange() const {
    Specifier range = rangeOf("numpy");
    for (const Requirement& requirement : preview_.torchAndNumpy) {
        range.narrow(requirement.name == "numpy" ? requirement.range : Specifier());
    }
    return range;
}

// Those for which the fewest packages lack a wheel.
std::vector<Version> ProjectFit::pythonsWithWheels(const std::vector<Version>& among) const {
    const auto lacking = [this](const Version& python) {
        return std::ranges::count_if(preview_.packages,
                                     [&](const auto& package) { return lacksWheel(package, python); }) +
               (numpyExists(catalog_.packages.numpy, numpyRange(), python) ? 0 : 1);
    };
    std::vector<Version> best = among;
    if (!best.empty()) {
        const auto fewest = lacking(std::ranges::min(among, {}, lacking));
        std::erase_if(best, [&](const Version& python) { return lacking(python) > fewest; });
    }
    return best;
}

std::optional<Accelerator> ProjectFit::namedAccelerator() const {
    for (const QString& name : torchPackages()) {
        if (const auto tagged = Accelerator::parse(localTag(rangeOf(name).pinned()))) {
            return tagged;
        }
    }
    return Accelerator::parse(project_.variant);
}

BuildFilter ProjectFit::preferred() const {
    BuildFilter best = pinned_;
    // Keeps a change if a build is left that is no worse in kind.
    const auto prefer = [&](const std::function<void(BuildFilter&)>& change) {
        BuildFilter changed = best;
        change(changed);
        const auto buildsFor = [&](const BuildFilter& filter) {
            return workingBuilds({&catalog_, hardwareOf(machine_, catalog_, filter.gpu), filter});
        };
        const auto before = buildsFor(best);
        if (const auto after = buildsFor(changed);
            !after.empty() && !before.empty() && (!after.front().isLastResort || before.front().isLastResort)) {
            best = changed;
        }
    };
    const auto preferReleases = [&](const std::function<bool(const CatalogBuild&)>& holds) {
        prefer([&](BuildFilter& filter) {
            filter.releases =
                releasesWhere([&](const CatalogBuild& build) { return holds(build) && filter.allows(build.release); });
        });
    };
    const auto preferPythons = [&](const std::function<std::vector<Version>(std::vector<Version>)>& narrow) {
        if (!asked_.python) {
            prefer([&](BuildFilter& filter) { filter.pythons = narrow(usablePythons(machine_, catalog_, filter)); });
        }
    };
    const auto preferPythonsWhere = [&](const std::function<bool(const Version&)>& holds) {
        preferPythons([&](std::vector<Version> pythons) {
            std::erase_if(pythons, std::not_fn(holds));
            return pythons;
        });
    };

    if (!project_.python.isAny()) {
        preferPythonsWhere([this](const Version& python) { return project_.python.allowsSeries(python); });
    }
    for (const Requirement& asked : preview_.torchAndNumpy) {
        if (asked.name != "numpy") {
            preferReleases(
                [&](const CatalogBuild& build) { return allowsWheel(asked.range, build.versionOf(asked.name)); });
        }
    }
    if (!preview_.packages.empty() || !numpyRange().isAny()) {
        preferPythons([this](const std::vector<Version>& pythons) { return pythonsWithWheels(pythons); });
    }
    if (const auto named = namedAccelerator(); named && !asked_.accelerator) {
        prefer([&](BuildFilter& filter) { filter.accelerator = named; });
    }
    QSet<QString> avoided;
    for (const KnownBreak& known : project_.breaks) {
        if (avoided.contains(known.package + known.from.text())) {
            continue;
        }
        avoided << known.package + known.from.text();
        Specifier numpy = numpyRange();
        numpy.narrow(below(known.from));
        if (known.package == "torch") {
            preferReleases([&](const CatalogBuild& build) { return build.release < known.from; });
        } else {
            preferPythonsWhere(
                [&](const Version& python) { return numpyExists(catalog_.packages.numpy, numpy, python); });
        }
    }
    if (!numpyRange().allowsSeries(Version(1, 26)) && numpyRange().allowsSeries(Version(2, 2))) {
        preferReleases([](const CatalogBuild& build) { return build.numpyBound.isEmpty(); });
    }
    return best;
}

Recommendation ProjectFit::explainConflict() const {
    BuildFilter filter = asked_;
    filter.packages = pinned_.packages;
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
    if (requirement.range.isAny()) {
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
    const bool torchMoved = !meetsPins(build);
    return (torchMoved && catalog_.packages.tiedToTorch.contains(requirement.name)) ||
           std::ranges::any_of(preview_.packages, [&](const PreviewedPackage& package) {
               return package.neededBy.isEmpty() && package.requirement.name == requirement.name &&
                      lacksWheel(package, build.python);
           });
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
    if (const auto named = namedAccelerator(); named && named != build.accelerator && named != build.askedAs()) {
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
    narrowIfPossible(numpyRange());
    for (const KnownBreak& known : project_.breaks) {
        narrowIfPossible(known.package == "numpy" ? below(known.from) : Specifier());
    }
    return numpy;
}

void ProjectFit::noteBreaks(const Build& build, const Specifier& numpy, std::vector<Note>& notes) const {
    constexpr qsizetype mostPlaces = 12;
    const auto numpyReaches = [&](const Version& version) {
        Specifier newer = numpy;
        newer.narrow(Specifier::parse(">=" + version.text()).value_or(Specifier()));
        return numpyExists(catalog_.packages.numpy, newer, build.python.firstTwoParts());
    };
    QMap<QString, QStringList> unavoided;
    QMap<QString, QString> avoided;
    for (const KnownBreak& known : project_.breaks) {
        const QString place = known.file + ':' + QString::number(known.line);
        if (known.package == "torch" ? build.release >= known.from : numpyReaches(known.from)) {
            unavoided[known.cause] << place;
        } else if (!avoided.contains(known.package + ' ' + known.from.text())) {
            avoided.insert(known.package + ' ' + known.from.text(), place);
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
    Outcome outcome{.numpy = "numpy" + numpy.text()};
    for (Requirement requirement : project_.requirements) {
        if (requirement.appliesTo(build.os, build.python) && !torchPackages().contains(requirement.name) &&
            requirement.name != "numpy") {
            requirement.range = mustMove(requirement, build) ? Specifier() : requirement.range;
            outcome.requirements << requirement.text();
        }
    }
    outcome.requirements.removeDuplicates();
    if (const QStringList moved = movedPins(build); !moved.isEmpty()) {
        outcome.notes.push_back(
            {"pins-moved", Note::Level::Warning,
             Text::tr("With this build and Python, these pins of the project are not kept: %1").arg(moved.join(", "))});
    }
    if (namedAccelerator() == Accelerator::cpu() && !asked_.accelerator && hardwareOf(machine_, catalog_).wantsCuda()) {
        outcome.notes.push_back(
            {"project-pins-cpu", Note::Level::Warning,
             Text::tr("The project asks for the CPU build. To use your GPU, choose a CUDA build yourself.")});
    }
    const auto decisive = std::ranges::find_if(preview_.packages, [this](const PreviewedPackage& package) {
        return lacksWheel(package, catalog_.defaultPython);
    });
    if (decisive != preview_.packages.end() && !lacksWheel(*decisive, build.python) && !asked_.python) {
        const QString by = decisive->neededBy.isEmpty() ? QString() : " (" + decisive->neededBy + ')';
        outcome.notes.push_back(
            {"python-for-wheels", Note::Level::Info,
             Text::tr("Python %1 is chosen because %2 has no wheel for Python %3.")
                 .arg(build.python.text(), decisive->requirement.text() + by, catalog_.defaultPython.text())});
    }
    for (const PreviewedPackage& package : preview_.packages) {
        if (!package.neededBy.isEmpty() && lacksWheel(package, build.python)) {
            outcome.notes.push_back({"no-wheel", Note::Level::Warning,
                                     Text::tr("%1 needs %2, which has no wheel for Python %3, so it may not install.")
                                         .arg(package.neededBy, package.requirement.text(), build.python.text())});
        }
    }
    noteBreaks(build, numpy, outcome.notes);
    return outcome;
}

} // namespace torchsetup
