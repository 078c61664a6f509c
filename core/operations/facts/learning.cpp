#include "operations/facts/learning.h"

#include "base/credentials.h"
#include "base/try.h"
#include "bundle/manifest.h"
#include "catalog/learnt_builds.h"
#include "catalog/load.h"
#include "catalog/releases.h"
#include "environment/cache/learnt_releases.h"
#include "environment/paths.h"
#include "resolve/hardware.h"
#include "sources/release_learner.h"

#include <QCryptographicHash>

#include <thread>

namespace torchsetup {
namespace {

using namespace std::chrono_literals;

// A little is left for stopping.
constexpr auto hastyLearningTime = 1800ms;
constexpr auto patientLearningTime = 90s;

// How hard to look.
struct Effort {
    bool isPatient = false;
    bool ignoresLastCheck = false;
    bool wantsNightly = false;
};

struct Learnt {
    std::shared_ptr<const Catalog> catalog;
    std::vector<Note> notes;
    bool isFresh = true; // the sources have just been read to the end
};

// Stops when its parent does, or when the time is up.
class TimedTask {
public:
    TimedTask(const Task& parent, std::chrono::milliseconds time)
        : task_(parent.stoppedBy(stop_.get_token())), parentStopped_(parent.stop, [this] { stop_.request_stop(); }),
          timer_([this, time](const std::stop_token& ended) {
              if (Task{ended}.sleep(time)) {
                  stop_.request_stop();
              }
          }) {}

    const Task& task() const { return task_; }

private:
    std::stop_source stop_;
    Task task_;
    std::stop_callback<std::function<void()>> parentStopped_;
    std::jthread timer_;
};

LearningScope scopeFor(const TorchRequest& asked, const MachineProfile& machine, const Catalog& catalog) {
    using enum Accelerator::Kind;
    const Hardware hardware = hardwareOf(machine, catalog);
    LearningScope scope{.os = hardware.os, .kinds = {Cpu}};
    for (const auto& [kind, isThere] : {std::pair{Cuda, hardware.wantsCuda() || hardware.hasTooNewCard},
                                        {Rocm, !hardware.radeons.empty()},
                                        {Xpu, hardware.hasXpu}}) {
        if (isThere) {
            scope.kinds.push_back(kind);
        }
    }
    const auto usual = resolve(machine, catalog, TorchRequest{.accelerator = asked.accelerator}).build;
    scope.likeliest = usual ? usual->accelerator : asked.accelerator.value_or(Accelerator());
    return scope;
}

// Names the question and the sources, and holds no password.
QString keyOf(const LearningScope& scope, const std::vector<Source>& sources) {
    QStringList parts{osName(scope.os), scope.isNightly ? scope.nightlyPackages.join(',') : QString()};
    for (const Accelerator::Kind kind : scope.kinds) {
        parts << nameOf(kind);
    }
    for (const Source& source : sources) {
        parts << withoutCredentials(source.address);
    }
    return QCryptographicHash::hash(parts.join('\n').toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
}

bool isStillGood(const LearntReleases::Check& check, const LearningScope& scope, const Effort& effort) {
    const std::chrono::seconds age(check.time.secsTo(QDateTime::currentDateTimeUtc()));
    const std::chrono::seconds life = !check.isComplete ? (effort.isPatient ? 0min : 10min)
                                      : scope.isNightly ? 1h
                                                        : 24h;
    return !effort.ignoresLastCheck && check.time.isValid() && age >= 0s && age < life;
}

std::optional<Note> noteOn(const LearntReleases::Check& check) {
    if (!check.unread.isEmpty()) {
        return Note{
            "releases-unread",
            Note::Level::Info,
            Text::tr("The sources list a newer build, %1, whose files could not be read yet, so it is left out.")
                .arg(check.unread.first()),
            {{Text::tr("Wait for it."), "torch", publicVersion(check.unread.first())}}};
    }
    if (!check.isComplete) {
        return Note{"releases-unread", Note::Level::Info,
                    Text::tr("The sources did not say in time whether there is a newer PyTorch, so this is chosen "
                             "among those that Torch Setup knows.")};
    }
    return std::nullopt;
}

class LearningPass {
public:
    LearningPass(const Request& request, const Effort& effort, const Context& context)
        : request_(request), effort_(effort), catalog_(context.catalog),
          timed_(context.task, effort.isPatient ? patientLearningTime : hastyLearningTime), task_(context.task) {}

    Learnt learn(const std::vector<MachineProfile>& machines) {
        const auto stored = readLearntReleases(catalog_);
        if (!stored) {
            result_.notes.push_back(
                {"releases-unread", Note::Level::Info,
                 Text::tr("The list of newer releases that was kept cannot be read, and is not used.")});
        }
        learnt_ = stored.value_or(LearntReleases());
        learnFromBundle();
        // A fault of the sources is the planner's to report.
        const auto sources = sourcesFor(request_.sources, request_.origin, catalog_).value_or(SourceList()).ofBuilds();
        bool wantsNightly = effort_.wantsNightly;
        for (const MachineProfile& machine : machines) {
            LearningScope scope = scopeFor(request_.torch, machine, catalog_);
            ask(sources, scope);
            if (effort_.wantsNightly || hardwareOf(machine, catalogWith(false)).hasTooNewCard) {
                wantsNightly = scope.isNightly = true;
                scope.nightlyPackages = request_.torch.packages;
                ask(sources, scope);
            }
        }
        result_.catalog = std::make_shared<const Catalog>(catalogWith(wantsNightly));
        return result_;
    }

private:
    Catalog catalogWith(bool hasNightly) const {
        std::vector<CatalogBuild> builds = learnt_.builds;
        std::ranges::copy(ofOwnFiles_, std::back_inserter(builds));
        std::erase_if(builds, [&](const CatalogBuild& build) { return build.isNightly() && !hasNightly; });
        return withLearntBuilds(catalog_, builds, QDate::currentDate());
    }

    void keep(const std::function<void(LearntReleases&)>& change) {
        change(learnt_);
        changeLearntReleases(catalog_, change);
    }

    void learnFromBundle() {
        const QString folder = request_.bundleFolder();
        const Json rows = folder.isEmpty() ? Json() : readManifest(folder).value_or(Manifest()).learntRows;
        const auto builds =
            withoutExceptions([&] { return Result<std::vector<CatalogBuild>>(readReleaseRows(rows, catalog_)); });
        for (const CatalogBuild& build : builds.value_or(std::vector<CatalogBuild>())) {
            if (std::ranges::none_of(learnt_.builds, std::bind_front(isSameRow, build))) {
                keep([&](LearntReleases& learnt) { learnt.put(build); });
            }
        }
    }

    // What the user's own files say is not kept, since no other plan would find them.
    void ask(const std::vector<Source>& sources, const LearningScope& scope) {
        std::vector<Source> online;
        std::vector<Source> local;
        std::ranges::partition_copy(sources, std::back_inserter(online), std::back_inserter(local), &Source::isUrl);
        if (!online.empty()) {
            askOnline(online, scope);
        }
        if (!local.empty()) {
            std::ranges::copy(learnFromSources(local, scope, {catalogWith(true), task_}).builds,
                              std::back_inserter(ofOwnFiles_));
        }
    }

    void askOnline(const std::vector<Source>& sources, const LearningScope& scope) {
        const QString key = keyOf(scope, sources);
        LearntReleases::Check check = learnt_.checks.value(key);
        if (isStillGood(check, scope, effort_)) {
            result_.isFresh = false;
        } else {
            const Findings found = learnFromSources(sources, scope, {catalogWith(true), timed_.task()});
            check = {QDateTime::currentDateTimeUtc(), found.isAnswered && !timed_.task().isCancelled(), found.unread};
            result_.isFresh = result_.isFresh && !timed_.task().isCancelled();
            // Sources that refuse at once cost no time, and the planner tells of them.
            if (task_.isCancelled() || (!found.isAnswered && !timed_.task().isCancelled())) {
                return;
            }
            keep([&](LearntReleases& learnt) {
                std::erase_if(learnt.builds, [&](const CatalogBuild& build) {
                    return build.os == scope.os && found.yanked.contains(build.label());
                });
                std::ranges::for_each(found.builds, std::bind_front(&LearntReleases::put, &learnt));
                learnt.checks.insert(key, check);
            });
        }
        if (const auto note = noteOn(check); note && std::ranges::count(result_.notes, *note) == 0) {
            result_.notes.push_back(*note);
        }
    }

    const Request& request_;
    Effort effort_;
    const Catalog& catalog_;
    TimedTask timed_;
    const Task& task_;
    LearntReleases learnt_;
    std::vector<CatalogBuild> ofOwnFiles_;
    Learnt result_;
};

// Where the plan cannot be right without a build that the catalog lacks, there is no use in being quick.
Effort firstEffort(const Request& request, const std::vector<MachineProfile>& machines, const Catalog& catalog) {
    QString installed;
    const QString prefix = request.target.prefix.isEmpty() ? QString() : environmentFolderOf(request.target.prefix);
    for (const QString& site : prefix.isEmpty() ? QStringList() : sitePackagesIn(prefix)) {
        for (const Distribution& each : installedDistributions(site)) {
            installed = each.name == "torch" ? each.version : installed;
        }
    }
    const auto isTooNew = [&](const MachineProfile& machine) { return hardwareOf(machine, catalog).hasTooNewCard; };
    const auto isOwnNightly = [](const QString& file) { return QFileInfo(file).fileName().contains(".dev"); };
    const bool wantsNightly =
        request.torch.nightly || installed.contains(".dev") || std::ranges::any_of(request.sources.files, isOwnNightly);
    return {.isPatient = wantsNightly || leadingRelease(installed) > catalog.builds.front().release ||
                         std::ranges::any_of(machines, isTooNew),
            .wantsNightly = wantsNightly};
}

QString codeOfObstacle(const Result<Proposal>& proposal) {
    if (!proposal) {
        return proposal.error().code;
    }
    return proposal->canStart ? QString() : proposal->canStart.error().code;
}

} // namespace

Result<Proposal> proposeWithLearning(const Request& request, const std::vector<MachineProfile>& machines,
                                     const Context& context,
                                     const std::function<Result<Proposal>(const Context&)>& propose) {
    static const QStringList forLackOfBuild{codes::noSuchBuild, codes::noNightly, codes::sourcesLag,
                                            "python-unsupported"};
    const Effort effort = firstEffort(request, machines, context.catalog);
    Learnt learnt = LearningPass(request, effort, context).learn(machines);
    Result<Proposal> proposal = propose({*learnt.catalog, context.task});
    const QString code = codeOfObstacle(proposal);
    const bool lacksNightly = code == codes::noNightly && !effort.wantsNightly;
    const bool lacksBuild =
        forLackOfBuild.contains(code) ||
        (proposal && proposal->project.rangeOf("torch").lowerBound() > learnt.catalog->builds.front().release);
    if (lacksNightly || (lacksBuild && !learnt.isFresh)) {
        learnt =
            LearningPass(request, {true, !lacksNightly, effort.wantsNightly || lacksNightly}, context).learn(machines);
        proposal = propose({*learnt.catalog, context.task});
    }
    TRY(proposal);
    proposal->catalog = learnt.catalog;
    if (proposal->available.unreachable.reasons.isEmpty() || !proposal->available.wheels.empty()) {
        std::ranges::copy(learnt.notes, std::back_inserter(proposal->notes));
        std::ranges::copy(learnt.notes, std::back_inserter(proposal->available.recommendation.notes));
    }
    return proposal;
}

void learnAhead(const Request& request, const MachineProfile& machine, const Context& context) {
    LearningPass(request, {.isPatient = true}, context).learn({machine});
}

Result<NewReleases> findNewReleases(const SourceRequest& request, const Context& context) {
    using enum Accelerator::Kind;
    const Catalog builtIn = withLearntBuilds(context.catalog, {}, QDate::currentDate());
    const auto sources = sourcesFor(request, ViaPip(), builtIn);
    TRY(sources);
    NewReleases found;
    LearntReleases learnt;
    // Each by itself, since only PyPI tells which variant it has, and no quick mirror may hide what a slow source has.
    for (const Os os : {Os::Windows, Os::Linux}) {
        std::vector<Source> asked = sources->ofBuilds();
        if (request.torch.isEmpty() && !sources->pypi.empty()) {
            asked.push_back(sources->pypi.front());
        }
        bool isAnswered = false;
        for (const Source& source : asked) {
            const Catalog known = withLearntBuilds(builtIn, learnt.builds, QDate::currentDate());
            const Findings each = learnFromSources({source}, {os, {Cpu, Cuda, Rocm, Xpu}}, {known, context.task});
            std::ranges::for_each(each.builds, std::bind_front(&LearntReleases::put, &learnt));
            isAnswered = isAnswered || each.isAnswered;
            if (const auto note = noteOn({.isComplete = true, .unread = each.unread})) {
                found.notes.push_back({note->code, Note::Level::Warning, source.name + Text::tr(": ") + note->message});
            }
        }
        if (context.task.isCancelled()) {
            return cancelled();
        }
        if (!isAnswered) {
            return fail("no-network", Text::tr("No download source could be reached."),
                        Text::tr("Check your internet connection and proxy, then try again."));
        }
    }
    // A guess, or a CUDA whose drivers cuda.json lacks, has no place in the built-in catalog.
    for (CatalogBuild build : learnt.builds) {
        const auto cuda = build.accelerator.cuda();
        if (build.learnt.value_or(LearntFacts()).hasAssumedKernels ||
            (cuda && std::ranges::count(builtIn.cudaReleases, *cuda, &CudaRelease::cuda) == 0)) {
            found.notes.push_back(
                {"release-left-out", Note::Level::Warning,
                 Text::tr("%1 for %2 is left out: its kernels could not be read, or cuda.json lacks its CUDA.")
                     .arg(build.label(), osName(build.os))});
        } else {
            build.learnt.reset();
            found.builds.push_back(build);
        }
    }
    std::ranges::stable_sort(found.builds, {}, [](const CatalogBuild& build) {
        return std::tuple(build.release, build.os, build.accelerator.kind, build.accelerator.runtime);
    });
    Json file = parseJson(builtInCatalogFile("releases.json"));
    file["releases"] = withReleaseRows(file["releases"], found.builds);
    if (!found.builds.empty()) {
        file["as_of"] = QDate::currentDate().toString(Qt::ISODate);
    }
    found.releasesFile = formatReleasesFile(file);
    return found;
}

} // namespace torchsetup
