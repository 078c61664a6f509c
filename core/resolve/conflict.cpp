#include "resolve/conflict.h"

#include <algorithm>

namespace torchsetup {
namespace {

// Collects the single changes that would make some build work.
class SuggestionFinder {
public:
    explicit SuggestionFinder(const ResolverInput& input) : input_(input) {}

    void tryAll() {
        tryDriver();
        tryPython();
        tryVariant();
        tryVersion();
        trySource();
        tryOneCard();
        if (suggestions_.empty() && (input_.hardware.driver || input_.hardware.cards.empty())) {
            tryEverything();
        }
    }
    void offerCpu() {
        const auto builds = workingIf([](ResolverInput& changed) { changed.filter.accelerator = Accelerator::cpu(); });
        if (!builds.empty() && input_.hardware.wantsGpu()) {
            offer(builds.front(), useCpuBuild());
        }
    }
    Conflict conflict(const QString& code, const QString& message, const std::optional<Suggestion>& first = {}) const {
        std::vector<Suggestion> all = suggestions_;
        if (first) {
            all.insert(all.begin(), *first);
        }
        return {{code, message, {}, {}, Failure::CannotBeMet, all}, nearest_};
    }

    // The version may well be a project's pin, so the offer names the option that overrules it.
    Conflict conflictOfAge(const Version& oldest) const {
        Conflict tooOld = conflict(
            codes::noSuchBuild,
            Text::tr("Torch Setup does not install releases as old as PyTorch %1. The oldest that it installs is %2.")
                .arg(input_.filter.torch->text(), oldest.text()));
        if (!nearest_.empty()) {
            const QString release = nearest_.front().release.text();
            tooOld.error.suggestions = {{Text::tr("Use PyTorch %1, which runs here.").arg(release), "torch", release}};
        }
        return tooOld;
    }

private:
    template <class Change>
    std::vector<Candidate> workingIf(Change change) const {
        ResolverInput changed = input_;
        change(changed);
        return workingBuilds(changed);
    }

    void offer(const Candidate& candidate, const Suggestion& suggestion) {
        suggestions_.push_back(suggestion);
        nearest_.push_back(candidate.build);
    }

    void tryDriver() {
        const Catalog& catalog = *input_.catalog;
        const auto builds = workingIf(
            [&](ResolverInput& changed) { changed.hardware.driver = changed.hardware.bestPossibleDriver(catalog); });
        std::optional<Version> lowest;
        for (const Candidate& candidate : builds) {
            if (const auto cuda = candidate.build.accelerator.cuda()) {
                const Version floor = catalog.minimumDriver(*cuda, candidate.build.os);
                lowest = std::min(lowest.value_or(floor), floor);
            }
        }
        if (lowest && input_.hardware.driver && *lowest > *input_.hardware.driver) {
            suggestions_.push_back(
                {Text::tr("Update the NVIDIA driver to %1 or newer.").arg(lowest->text()), "install-driver"});
        }
    }

    void tryPython() {
        auto builds = workingIf([](ResolverInput& changed) { changed.filter.python.reset(); });
        if (input_.filter.python && !builds.empty()) {
            Build& build = builds.front().build;
            build.python = std::clamp(*input_.filter.python, build.oldestPython, build.newestPython);
            offer(builds.front(), {Text::tr("Change Python to %1.").arg(build.python.text())});
        }
    }

    void tryVariant() {
        const auto builds = workingIf([](ResolverInput& changed) { changed.filter.accelerator.reset(); });
        if (!builds.empty()) {
            offer(builds.front(), {Text::tr("Change the variant to %1.").arg(builds.front().build.accelerator.tag())});
        }
    }

    // The nearest working release on each side of the requested one.
    void tryVersion() {
        if (!input_.filter.torch) {
            return;
        }
        const Version wanted = *input_.filter.torch;
        const auto builds = workingIf([](ResolverInput& changed) { changed.filter.torch.reset(); });
        const Candidate* newer = nullptr;
        const Candidate* older = nullptr;
        for (const Candidate& candidate : builds) {
            const Version& release = candidate.build.release;
            if (candidate.isLastResort && !builds.front().isLastResort) {
                break;
            }
            if (release > wanted && (newer == nullptr || release < newer->build.release)) {
                newer = &candidate;
            } else if (release < wanted && older == nullptr) {
                older = &candidate;
            }
        }
        QStringList versions;
        for (const Candidate* candidate : {newer, older}) {
            if (candidate != nullptr) {
                versions << candidate->build.release.text();
                nearest_.push_back(candidate->build);
            }
        }
        if (!versions.isEmpty()) {
            suggestions_.push_back(
                {Text::tr("Change the PyTorch version to %1.").arg(versions.join(Text::tr(" or ")))});
        }
    }

    void trySource() {
        if (!workingIf([](ResolverInput& changed) { changed.availability = {}; }).empty()) {
            suggestions_.push_back({Text::tr("Use a download source that has PyTorch's own builds.")});
        }
    }

    void tryOneCard() {
        const auto& cards = input_.hardware.cards;
        if (cards.size() > 1) {
            const Card newest = std::ranges::max(cards, {}, &Card::capability);
            if (const auto builds = workingIf([&](ResolverInput& changed) { changed.hardware.cards = {newest}; });
                !builds.empty()) {
                suggestions_.push_back({Text::tr("Use only %1.").arg(newest.name), "gpu"});
            }
        }
    }

    // No one change is enough: drop every choice, and take the best driver too if need be.
    void tryEverything() {
        ResolverInput changed = input_;
        changed.filter = TorchRequest{.packages = changed.filter.packages};
        changed.availability = {};
        QStringList steps;
        if (changed.hardware.cards.size() > 1 && workingBuilds(changed).empty()) {
            changed.hardware.cards = {std::ranges::max(changed.hardware.cards, {}, &Card::capability)};
            steps << Text::tr("Use only %1.").arg(changed.hardware.cardNames());
        }
        const bool needsDriver = workingBuilds(changed).empty();
        if (needsDriver) {
            changed.hardware.driver = changed.hardware.bestPossibleDriver(*changed.catalog);
            steps << Text::tr("Install the newest NVIDIA driver.");
        }
        if (const auto builds = workingBuilds(changed); !builds.empty()) {
            const Build& build = builds.front().build;
            steps << Text::tr("Choose %1 with Python %2.").arg(build.title(), build.python.text());
            suggestions_.push_back(
                {steps.join(' '), changed.hardware.cards.size() < input_.hardware.cards.size() ? "gpu" : ""});
            if (steps.size() == 1) {
                nearest_.push_back(build);
            }
        }
    }

    const ResolverInput& input_;
    std::vector<Suggestion> suggestions_;
    std::vector<Build> nearest_;
};

QString describeFilter(const BuildFilter& filter) {
    QString text = "PyTorch";
    text += filter.torch ? ' ' + filter.torch->text() : QString();
    return filter.accelerator ? QString("%1 (%2)").arg(text, filter.accelerator->title()) : text;
}

// Of the builds that were asked for, the one that came closest to working.
std::optional<Candidate> closestMiss(const ResolverInput& input) {
    static const QStringList checksInOrder{"no-kernels",         "no-driver",   "driver-too-old", "glibc-too-old",
                                           "python-unsupported", "not-on-pypi", "not-on-sources"};
    const auto progress = [](const Candidate& candidate) {
        const QString code = candidate.rejection.value_or(Note()).code;
        // Where the driver is too old, the oldest CUDA comes closest; otherwise the newest.
        const int cuda = cudaOrder(candidate.build);
        return std::tuple(checksInOrder.indexOf(code), candidate.build.release,
                          code == "driver-too-old" ? -cuda : cuda);
    };
    std::optional<Candidate> closest;
    for (const CatalogBuild& entry : input.catalog->builds) {
        if (matchesPins(entry, input)) {
            if (const Candidate candidate = evaluate(entry, input);
                !closest || progress(candidate) > progress(*closest)) {
                closest = candidate;
            }
        }
    }
    return closest;
}

} // namespace

Suggestion useCpuBuild() {
    return {Text::tr("Do without the GPU, with the CPU build."), "variant", "cpu"};
}

QString driverAdvice(const MachineProfile& profile) {
    for (const char* code : {"restart-pending", "device-disabled", "gpu-switched-off", "device-failed",
                             "nvml-version-mismatch", "gpu-lost", "probe-timeout"}) {
        if (const auto problem = std::ranges::find(profile.problems, code, &Problem::code);
            problem != profile.problems.end()) {
            return problem->message;
        }
    }
    const auto down = std::ranges::find(profile.problems, "driver-not-loaded", &Problem::code);
    return down != profile.problems.end() && !profile.hasProblem("no-driver") ? down->message : QString();
}

Conflict explainConflict(const ResolverInput& input, const MachineProfile& profile) {
    SuggestionFinder finder(input);
    finder.tryAll();
    finder.offerCpu();
    const auto miss = closestMiss(input);
    if (!miss && input.filter.nightly) {
        return finder.conflict(codes::noNightly,
                               Text::tr("No nightly build of %1 for this computer was found on the sources.")
                                   .arg(describeFilter(input.filter)));
    }
    if (const Version& oldest = input.catalog->builds.back().release;
        input.filter.torch && *input.filter.torch < oldest && !input.filter.torch->covers(oldest)) {
        return finder.conflictOfAge(oldest);
    }
    if (!miss || !miss->rejection) {
        return finder.conflict(codes::noSuchBuild, Text::tr("There is no %1 for %2.")
                                                       .arg(describeFilter(input.filter),
                                                            input.hardware.os == Os::Windows ? "Windows" : "Linux"));
    }
    if (!input.hardware.driver && !input.hardware.cards.empty() && miss->build.computesOn == Accelerator::Kind::Cuda) {
        const QString advice = driverAdvice(profile);
        return finder.conflict(
            "no-driver",
            Text::tr("%1 can run PyTorch, but no working NVIDIA driver was found.").arg(input.hardware.cardNames()),
            advice.isEmpty() ? Suggestion{Text::tr("Let Torch Setup install the driver."), "install-driver"}
                             : Suggestion{advice});
    }
    if (miss->rejection->code == "glibc-too-old") {
        const bool isForCard = !input.filter.torch && !input.filter.releases && input.hardware.wantsGpu();
        const QString why =
            isForCard
                ? Text::tr("%1 needs a PyTorch that this system is too old to load.").arg(input.hardware.cardNames())
                : Text::tr("This system is too old to load %1.").arg(miss->build.title());
        return finder.conflict(
            "glibc-too-old", why + Text::gap() + miss->rejection->message,
            Suggestion{Text::tr("Ask the administrator for a newer system, or for a container that has one.")});
    }
    return finder.conflict(miss->rejection->code,
                           Text::tr("%1 cannot be used here. %2").arg(miss->build.title(), miss->rejection->message));
}

Conflict unidentifiedCardConflict(const ResolverInput& input, const MachineProfile& profile) {
    SuggestionFinder finder(input);
    finder.offerCpu();
    const QString advice = driverAdvice(profile);
    return finder.conflict(
        codes::gpuUnidentified,
        Text::tr("The NVIDIA card could not be identified, so no build can be promised to run on it."),
        Suggestion{advice.isEmpty()
                       ? Text::tr("With the newest NVIDIA driver installed, run Torch Setup on that PC, or save the "
                                  "output of \"nvidia-smi -q\", which has the card's full name.")
                       : advice});
}

} // namespace torchsetup
