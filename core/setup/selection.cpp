#include "setup/selection.h"

#include "download/http.h"
#include "python/base_python.h"
#include "sources/wheel_finder.h"

namespace torchsetup {
namespace {

using enum Note::Level;

class Selector {
public:
    Selector(const MachineProfile& machine, const Wishes& wishes, WheelFinder& finder, const Task& task)
        : machine_(machine), wishes_(wishes), finder_(finder), task_(task) {}

    Selection select(bool onlyPypi) {
        supply_.onlyPypi = onlyPypi;
        Selection selection{ask()};
        // A wished release that the catalog lacks may be a newer one.
        if (!selection.advice.build && wishes_.torch > catalog_.builds.front().release) {
            Wishes unpinned = wishes_;
            unpinned.torch.reset();
            if (const auto usual = advise(machine_, catalog_, unpinned, supply_).build) {
                learnOfNewerReleases(*usual);
                selection.advice = ask();
            }
        }
        const Advice first = selection.advice;
        QString firstMissing;
        for (; selection.advice.build && !task_.isCancelled(); selection.advice = ask()) {
            const FoundWheels found = finder_.find(*selection.advice.build, task_);
            if (found.status == FoundWheels::Status::Unreachable) {
                break;
            }
            if (found.status == FoundWheels::Status::Found) {
                accept(found, selection);
                break;
            }
            supply_.missing << selection.advice.build->label();
            firstMissing = firstMissing.isEmpty() ? found.missingWheel : firstMissing;
        }
        if (!firstMissing.isEmpty()) {
            explainFallback(first, firstMissing, selection.advice);
        }
        selection.unreachable = finder_.complaints();
        return selection;
    }

private:
    Advice ask() const { return advise(machine_, catalog_, wishes_, supply_); }

    void learnOfNewerReleases(const Build& like) {
        if (!catalog_.builds.front().untested) {
            const auto newer = finder_.findNewerThanCatalog(like, task_);
            catalog_.builds.insert(catalog_.builds.begin(), newer.begin(), newer.end());
        }
    }

    void accept(const FoundWheels& found, Selection& selection) {
        const QStringList wanted = selection.advice.build->packages();
        learnOfNewerReleases(*selection.advice.build);
        // Asked again so that newer releases are listed. None of them can displace the build that was found.
        const Advice listed = ask();
        selection.advice.verdicts = listed.verdicts;
        selection.advice.alternatives = listed.alternatives;
        selection.advice.build = found.build;
        selection.wheels = found.files;
        auto& notes = selection.advice.notes;
        for (const QString& package : wanted) {
            if (!found.build.packages().contains(package)) {
                notes.push_back({"no-" + package, Warning,
                                 Text::tr("No source has the matching %1, so it is left out.").arg(package)});
            }
        }
        for (const RemoteFile& file : found.files) {
            if (file.sha256.isEmpty()) {
                notes.push_back(noHashNote(file));
            }
        }
    }

    static void explainFallback(const Advice& first, const QString& missingWheel, Advice& advice) {
        const QString lack = Text::tr("No source that could be reached has %1 for Python %2.")
                                 .arg(missingWheel, first.build->python.firstTwoParts().text());
        if (advice.build) {
            advice.reason =
                Text::tr("It is the newest build that suits this computer and that a reachable source has.");
            advice.notes.push_back({"newest-unavailable", Warning,
                                    lack + ' ' + Text::tr("%1 is the next best.").arg(advice.build->title())});
        } else {
            const Error error{"index-has-no-build",
                              lack,
                              Text::tr("Choose another source, or check that its address is the one for this build."),
                              {},
                              Failure::WishesUnmet};
            advice.build = Failed(error);
            advice.notes.back() = blockerOf(error);
        }
    }

    const MachineProfile& machine_;
    const Wishes& wishes_;
    WheelFinder& finder_;
    const Task& task_;
    Catalog catalog_ = shippedCatalog();
    Supply supply_;
};

Selection selectForConda(const MachineProfile& machine, const Wishes& wishes) {
    const Catalog& catalog = shippedCatalog();
    Supply supply;
    for (const CatalogBuild& build : catalog.builds) {
        if (build.os == machine.targetOs() && build.channelPackage.isEmpty() &&
            (build.release <= catalog.lastChannelRelease || build.variant == "xpu")) {
            supply.missing << build.label();
        }
    }
    Selection selection{advise(machine, catalog, wishes, supply)};
    if (selection.advice.build && selection.advice.build->channelPackage.isEmpty()) {
        selection.advice.notes.push_back({"conda-forge-build", Info,
                                          Text::tr("After %1, conda takes PyTorch from conda-forge, whose builds are "
                                                   "its own: the version and its CUDA may be a little older.")
                                              .arg(catalog.lastChannelRelease.text())});
    }
    return selection;
}

} // namespace

WheelFinder finderFor(std::vector<Source> sources, const QString& python, const Task& task) {
    for (Source& source : sources) {
        source.address = source.isPypi() && !python.isEmpty() ? pipDefaultIndex(python, task) : source.address;
    }
    std::erase_if(sources, [](const Source& source) {
        return source.isPypi() || (source.address.isEmpty() && source.wheels.empty());
    });
    return {sources, shippedCatalog()};
}

bool waitsForPip(const Selection& selection, const SourceList& sources) {
    return selection.unreachable.reasons.isEmpty() && std::ranges::any_of(sources.torch, &Source::isPypi);
}

Result<Selection> selectBuild(const MachineProfile& machine, const Wishes& wishes, const std::vector<Source>& sources,
                              const QString& python, const Task& task) {
    if (wishes.viaConda) {
        return selectForConda(machine, wishes);
    }
    const bool onlyPypi = !sources.empty() && std::ranges::all_of(sources, &Source::isPypi);
    WheelFinder finder = finderFor(sources, python, task);
    Selection selection = Selector(machine, wishes, finder, task).select(onlyPypi);
    if (task.isCancelled()) {
        return cancelled();
    }
    Advice& advice = selection.advice;
    if (advice.build && selection.wheels.empty() && onlyPypi) {
        advice.build = advice.build->asOnPypi();
    }
    if (advice.build && advice.build->device == "cpu" && advice.build->variant != "cpu") {
        std::erase_if(advice.notes, [](const Note& note) { return note.code == "cpu-build" && note.level == Info; });
        advice.notes.push_back({"pypi-linux-build", Info,
                                Text::tr("For Linux, PyPI has only a CUDA build. It runs on the CPU too, but brings "
                                         "gigabytes of GPU libraries.")});
    }
    if (!selection.unreachable.reasons.isEmpty() && selection.wheels.empty()) {
        advice.notes.push_back({"source-unreachable", Warning,
                                Text::tr("No download source could be reached, so the files were not checked (%1).")
                                    .arg(selection.unreachable.reasons.first())});
    }
    return selection;
}

Failed noSourceReached(const Selection& selection) {
    if (selection.unreachable.reasons.isEmpty()) {
        return fail("no-source", Text::tr("There is no source to take PyTorch from."),
                    Text::tr("Name one with --source. The source \"pypi\" needs a Python with pip, and a network."));
    }
    const QString reasons = selection.unreachable.reasons.join('\n');
    if (selection.unreachable.includeBadCertificate) {
        return untrustedCertificate(
            Text::tr("No download source could be used: a server's certificate cannot be trusted."), reasons);
    }
    return fail("no-network", Text::tr("No download source could be reached."),
                Text::tr("Check your internet connection and proxy, then try again."), reasons);
}

} // namespace torchsetup
