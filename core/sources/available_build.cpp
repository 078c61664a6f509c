#include "sources/available_build.h"

#include "resolve/conflict.h"
#include "sources/wheel_finder.h"

namespace torchsetup {
namespace {

using enum Note::Level;

class BuildFinder {
public:
    BuildFinder(const MachineProfile& machine, const BuildFilter& filter, WheelFinder& finder, const Context& context)
        : machine_(machine), filter_(filter), finder_(finder), task_(context.task), catalog_(context.catalog) {}

    AvailableBuild select(bool onlyPypi) {
        Listings& listings = finder_.listings();
        AvailableBuild available = selectAmongPunctual(onlyPypi);
        while (available.wheels.empty() && !task_.isCancelled() && listings.waitForLateSources()) {
            available = selectAmongPunctual(onlyPypi);
        }
        if (!available.recommendation.build && !availability_.missing.isEmpty() && listings.findFault(task_)) {
            availability_.missing.clear();
            available = {ask()};
        }
        available.unreachable = listings.errors();
        return available;
    }

private:
    AvailableBuild selectAmongPunctual(bool onlyPypi) {
        availability_ = {};
        availability_.onlyPypi = onlyPypi;
        AvailableBuild available{ask()};
        const Recommendation first = available.recommendation;
        QString firstMissing;
        for (; available.recommendation.build && !task_.isCancelled(); available.recommendation = ask()) {
            const FoundWheels found = finder_.find(*available.recommendation.build, task_);
            if (found.status == FoundWheels::Status::Unreachable) {
                break;
            }
            // As for pip, only its exact version asks for a file that was withdrawn.
            const bool isPassedOver = found.isYanked &&
                                      filter_.torch.value_or(Version()).text() != found.build.release.text() &&
                                      filter_.releases != std::vector{found.build.release};
            if (found.status == FoundWheels::Status::Found && !isPassedOver) {
                accept(found, available);
                break;
            }
            availability_.missing << available.recommendation.build->label();
            const QString missing = isPassedOver ? "torch " + found.build.label() : found.missingWheel;
            firstMissing = firstMissing.isEmpty() ? missing : firstMissing;
        }
        if (!firstMissing.isEmpty()) {
            explainFallback(first, firstMissing, available.recommendation);
        }
        return available;
    }

    Recommendation ask() const { return resolve(machine_, catalog_, filter_, availability_); }

    void accept(const FoundWheels& found, AvailableBuild& available) {
        const QStringList wanted = available.recommendation.build->packageNames();
        available.recommendation.build = found.build;
        available.wheels = found.files;
        auto& notes = available.recommendation.notes;
        for (const QString& package : wanted) {
            if (!found.build.packageNames().contains(package)) {
                notes.push_back({"no-" + package, Warning,
                                 Text::tr("No source has the matching %1, so it is left out.").arg(package)});
            }
        }
        std::vector<RemoteFile> unhashed = found.files;
        std::erase_if(unhashed, [](const RemoteFile& file) { return !file.sha256.isEmpty(); });
        if (unhashed.size() > 1 && (found.build.accelerator.isRocm() || found.build.isNightly())) {
            notes.push_back(
                {"no-hash", Info,
                 Text::tr(
                     "No SHA-256 is published for this build's files, so they are checked only for being complete.")});
        } else {
            std::ranges::transform(unhashed, std::back_inserter(notes), noHashNote);
        }
    }

    void explainFallback(const Recommendation& first, const QString& missingWheel,
                         Recommendation& recommendation) const {
        Error error = noSourceHas(missingWheel, first.build->python).value();
        const QString lack = error.message;
        if (recommendation.build) {
            recommendation.reason =
                Text::tr("It is the newest build that suits this computer and that a reachable source has.");
            recommendation.notes.push_back(
                {"newest-unavailable", Warning,
                 lack + Text::gap() + Text::tr("%1 is the next best.").arg(recommendation.build->title())});
            if (const QStringList late = finder_.listings().lateSources(); !late.isEmpty()) {
                recommendation.notes.back().suggestions.push_back(
                    {Text::tr("%1 did not answer in time. Name that version to have it waited for.")
                         .arg(late.join(", ")),
                     "torch", first.build->versionOf("torch")});
            }
        } else {
            error.kind = Failure::CannotBeMet;
            if (first.build->accelerator.isRocm()) {
                error.suggestions.push_back(useCpuBuild());
            }
            recommendation.build = Failed(error);
            recommendation.notes.back() = blockerOf(error);
        }
    }

    const MachineProfile& machine_;
    const BuildFilter& filter_;
    WheelFinder& finder_;
    const Task& task_;
    const Catalog& catalog_;
    Availability availability_;
};

// Those of AMD's builds are all among the wheels.
void addLibraries(AvailableBuild& available, const SourceList& sources, const Context& context) {
    Build& build = *available.recommendation.build;
    if (!build.accelerator.isCuda() && !build.accelerator.isXpu()) {
        return;
    }
    available.libraries = findLibrariesOf(available.wheels.front(), build, sources, context);
    for (const RemoteFile& file : std::exchange(available.libraries.ofOwnIndex, {})) {
        const WheelName name = WheelName::parse(file.name).value();
        build.pin(name.project, name.version);
        available.wheels.push_back(file);
    }
    if (!available.libraries.areAllRead) {
        available.recommendation.notes.push_back(
            {"libraries-unread", Info,
             Text::tr("It could not be read yet which GPU libraries this PyTorch needs, so the sizes are estimates, "
                      "and a list of its files may lack some.")});
    }
}

} // namespace

AvailableBuild recommendCondaBuild(const MachineProfile& machine, const BuildFilter& filter, const Catalog& catalog) {
    Availability availability;
    for (const CatalogBuild& build : catalog.builds) {
        if (build.os == machine.targetOs() && build.channelPackage.isEmpty() &&
            (build.release <= catalog.lastChannelRelease || build.accelerator.isXpu() || build.accelerator.isRocm() ||
             build.isNightly())) {
            availability.missing << build.label();
        }
    }
    AvailableBuild available{resolve(machine, catalog, filter, availability)};
    if (available.recommendation.build && available.recommendation.build->channelPackage.isEmpty()) {
        available.recommendation.notes.push_back(
            {"conda-forge-build", Info,
             Text::tr("After %1, conda takes PyTorch from conda-forge, whose builds are "
                      "its own: the version and its CUDA may be a little older.")
                 .arg(catalog.lastChannelRelease.text())});
    }
    return available;
}

Result<AvailableBuild> findAvailableBuild(const MachineProfile& machine, const BuildFilter& filter,
                                          const SourceList& sources, const Context& context) {
    const bool onlyPypi = !sources.torch.empty() && std::ranges::all_of(sources.torch, &Source::isDefaultIndex);
    WheelFinder finder(sources.ofBuilds(), sources.pypi, context.catalog);
    AvailableBuild available = BuildFinder(machine, filter, finder, context).select(onlyPypi);
    if (available.recommendation.build && !available.wheels.empty()) {
        addLibraries(available, sources, context);
    }
    if (context.task.isCancelled()) {
        return cancelled();
    }
    Recommendation& recommendation = available.recommendation;
    if (recommendation.build && available.wheels.empty() && onlyPypi) {
        recommendation.build = recommendation.build->asOnPypi();
    }
    if (recommendation.build && recommendation.build->computesOn == Accelerator::Kind::Cpu &&
        !recommendation.build->accelerator.isCpu()) {
        std::erase_if(recommendation.notes,
                      [](const Note& note) { return note.code == "cpu-build" && note.level == Info; });
        recommendation.notes.push_back(
            {"pypi-linux-build", Info,
             Text::tr("For Linux, PyPI has only a CUDA build. It runs on the CPU too, but brings "
                      "gigabytes of GPU libraries.")});
    }
    if (!available.unreachable.reasons.isEmpty() && available.wheels.empty()) {
        Note note{"source-unreachable", Warning,
                  Text::tr("No download source could be reached, so the files were not checked (%1).")
                      .arg(available.unreachable.reasons.first())};
        const WorstFault& worst = available.unreachable.worst;
        if (const auto named = failureFor(worst.fault, worst.source, {})) {
            note.message = named->value().message + Text::gap() + Text::tr("The files were not checked.");
            note.suggestions = named->value().waysOut();
        }
        if (recommendation.build && recommendation.build->accelerator.isRocm()) {
            note.message = available.whyNoWheels().value().message;
            note.suggestions = {useCpuBuild()};
        }
        recommendation.notes.push_back(note);
    }
    return available;
}

std::vector<RemoteFile> AvailableBuild::files() const {
    std::vector<RemoteFile> all = wheels;
    all.insert(all.end(), libraries.files.begin(), libraries.files.end());
    return all;
}

Result<> AvailableBuild::checkFilesAreKnown() const {
    if (wheels.empty()) {
        return whyNoWheels();
    }
    if (!libraries.missing.isEmpty()) {
        return fail("libraries-not-found",
                    Text::tr("This PyTorch needs GPU libraries that no source could supply: %1")
                        .arg(libraries.missing.join(", ")),
                    Text::tr("Check your internet connection, or choose another package index."));
    }
    return {};
}

Failed AvailableBuild::whyNoWheels() const {
    Failed failure = noSourceReached(unreachable);
    if (recommendation.build && recommendation.build->accelerator.isRocm() && !unreachable.reasons.isEmpty()) {
        failure.value().message =
            Text::tr("The build for Radeon cards comes only from AMD's own site, which could not be reached.");
        return suggesting(failure, useCpuBuild());
    }
    return failure;
}

Failed noSourceHas(const QString& wheel, const Version& python) {
    return fail(
        codes::indexHasNoBuild,
        Text::tr("No source that could be reached has %1 for Python %2.").arg(wheel, python.firstTwoParts().text()),
        Text::tr("Choose another source, or check that its address is the one for this build."));
}

Failed noSourceReached(const SourceErrors& unreachable) {
    if (unreachable.reasons.isEmpty()) {
        return suggesting(fail("no-source", Text::tr("There is no source to take PyTorch from."), {}),
                          {Text::tr("Name a source, or a folder that has its files."), "source"});
    }
    const QString reasons = unreachable.reasons.join('\n');
    if (const auto named = failureFor(unreachable.worst.fault, unreachable.worst.source, reasons)) {
        return *named;
    }
    return fail("no-network", Text::tr("No download source could be reached."),
                Text::tr("Check your internet connection and proxy, then try again."), reasons);
}

} // namespace torchsetup
