#include "operations/remote/remote_operation.h"

#include "base/try.h"
#include "machine/detect.h"
#include "operations/remote/supply.h"
#include "remote/wsl.h"
#include "request/options.h"
#include "resolve/conflict.h"

#include <QCryptographicHash>

namespace torchsetup {
namespace {

// The same for the same command, with or without --yes.
QString keyOfWork(const RemoteWork& work) {
    QStringList words = work.words;
    if (work.assumesYes()) {
        words.removeOne("--yes");
    }
    const QStringList parts{work.command, decodeText(jsonBytes(requestToJson(work.request))), words.join('\n'),
                            work.line, work.localFolder};
    return QCryptographicHash::hash(parts.join('\n').toUtf8(), QCryptographicHash::Sha1).toHex();
}

// What Linux inside WSL cannot see for itself.
Result<> checkWslHost(const RemoteAddress& address, const Arrangement& arranged, qint64 neededBytes,
                      const Context& context) {
    if (!address.isWsl()) {
        return {};
    }
    for (const WslDistribution& each : wslDistributions()) {
        TRY(each.name == address.name ? checkSpace(each.folder, neededBytes) : Result<>());
    }
    const bool lacksCard =
        !hardwareOf(arranged.survey.machine, context.catalog).wantsCuda() && !arranged.request.torch.wantsCpu();
    if (!arranged.site.exists && lacksCard &&
        hardwareOf(detectMachine(context.catalog, context.task), context.catalog).wantsCuda()) {
        return suggesting(
            cannotBeMet(
                "wsl-sees-no-gpu", Text::tr("Windows has an NVIDIA card, but %1 does not see it.").arg(address.shown()),
                Text::tr("It needs WSL 2, and a current driver in Windows. Never install a driver inside WSL.")),
            useCpuBuild());
    }
    return {};
}

// Passes on only the plans that hold something which the user has not agreed to.
class AgreedFrontend final : public Frontend {
public:
    AgreedFrontend(Frontend& frontend, std::optional<PlanView> agreed, bool stepsWereForecast)
        : frontend_(frontend), agreed_(std::move(agreed)), stepsWereForecast_(stepsWereForecast) {}

    void show(const Proposal& proposal) override { frontend_.show(proposal); }
    void watch(std::shared_ptr<Progress> progress) override { frontend_.watch(std::move(progress)); }

    bool approve(const PlanView& view) override {
        return (agreed_ && isCovered(view, *agreed_)) || frontend_.approve(view);
    }

    void agreeToForecast(const std::optional<PlanView>& view) {
        agreed_ = view;
        stepsWereForecast_ = true;
    }

private:
    // An install from the bundle that was agreed to words its steps and warnings in its own way.
    bool isCovered(PlanView view, const PlanView& agreed) const {
        if (stepsWereForecast_) {
            view.steps.clear();
            std::erase_if(view.notes, [&](const Note& note) {
                return std::ranges::count(agreed.notes, note.code, &Note::code) > 0;
            });
            std::ranges::for_each(view.packages, [](PlannedPackage& each) { each.isUsersOwn = false; });
        }
        return view.isCoveredBy(agreed);
    }

    Frontend& frontend_;
    std::optional<PlanView> agreed_;
    bool stepsWereForecast_;
};

class RemotePlanner {
public:
    RemotePlanner(std::shared_ptr<RemoteComputer> computer, const RemoteWork& work)
        : computer_(std::move(computer)), work_(work), key_(keyOfWork(work)) {}

    const Arrangement& arranged() const { return arranged_; }

    Result<> arrangeAs(const QString& command, const Context& context) {
        const auto arranged = arrange(*computer_, command, work_.request, work_.localFolder, context);
        TRY(arranged);
        arranged_ = *arranged;
        // A second try must go on in this folder, whatever the default is by then.
        work_.request.target.prefix = arranged_.site.prefix;
        work_.request.target.name.clear();
        if (installsPackages(command)) {
            supplyTools(*computer_, arranged_.survey, work_.request, context);
        }
        return arranged_.ownFiles.parcels.empty() ? Result<>() : send(arranged_.ownFiles, context.task);
    }

    Result<Proposal> propose(const Context& context) {
        if (!work_.showsPlanFirst || std::exchange(hasShownPlan_, true)) {
            const auto job = computer_->call({{"type", "has-job"}, {"key", key_}}, context.task);
            TRY(job);
            if (job->at("found")) {
                return proposalOfView({});
            }
        }
        TRY(arrangeAs(work_.command, context));
        return proposeAsArranged(work_.command, context);
    }

    Result<Proposal> proposeAsArranged(const QString& command, const Context& context) {
        const std::vector<Step> copies = copySteps(computer_, arranged_);
        // Otherwise the job there shows its own plan, and asks.
        const bool mustShow =
            work_.showsPlanFirst || (!copies.empty() && !work_.assumesYes()) || computer_->address().isWsl();
        Result<Proposal> proposal = proposalOfView({});
        if (arranged_.site.obstacle) {
            proposal = Failed(*arranged_.site.obstacle);
        } else if (arranged_.isSupplied) {
            proposal = proposeWithSupply(command, context);
        } else if (mustShow && command != "run" && command != "undo" && arranged_.localBundle.isEmpty()) {
            proposal = planThere(command, context.task);
        }
        TRY(proposal);
        PlanView view = proposal->view();
        Plan plan = *proposal->plan;
        append(plan.steps, copies);
        proposal->plan = std::make_shared<Plan>(plan);
        std::vector<StepInfo> steps = plan.shownSteps();
        if (proposal->remoteView) {
            std::ranges::copy(view.steps, std::back_inserter(steps));
        } else {
            steps.push_back({"install-there", Text::tr("Install them in %1, and check that PyTorch computes")
                                                  .arg(computer_->address().shown() + ':' + arranged_.site.prefix)});
        }
        // To run a project there is to have it copied, so that needs no approval.
        view.steps = command == "run" ? std::vector<StepInfo>() : steps;
        view.prefix = proposal->target.prefix = arranged_.site.prefix;
        view.projectFolder = proposal->projectFolder = arranged_.request.workload.projects.value(0);
        if (proposal->canStart) {
            proposal->canStart = checkRoomThere(view, context);
        }
        view.obstacle = proposal->canStart ? std::nullopt : std::optional(proposal->canStart.error());
        proposal->remoteView = view;
        return proposal;
    }

    Result<JobOrder> orderWithPreviews(const QString& command, const Task& task) {
        for (const ProjectCopy& copy : arranged_.projects) {
            TRY(copy.wanted.offsets.empty() ? Result<>()
                                            : send(copy.previewDelivery(arranged_.site.cacheFolder), task));
        }
        return arranged_.orderFor(command, true);
    }

    Result<JobEnd> run(const std::optional<PlanView>& agreed, JobListener listener, Frontend& frontend,
                       const Context& context) {
        JobOrder order = arranged_.orderFor(work_.command, false);
        order.words = work_.words;
        order.line = work_.line;
        order.canAsk = work_.canAsk;
        order.key = key_;
        if (work_.command == "run" && !arranged_.site.prefix.isEmpty()) {
            order.folder = arranged_.folderThere(work_.localFolder);
            listener.status(
                arranged_.survey.outlivesConnection
                    ? Text::tr(
                          "It keeps running there if the connection drops. The same command then connects to it again.")
                    : Text::tr("It may be ended when the connection closes, so keep Torch Setup open."));
        }
        // What else changes in an environment that exists is known only there, so that is asked about again.
        AgreedFrontend asking(frontend, agreed,
                              arranged_.isSupplied && (!arranged_.site.exists || work_.command == "add"));
        listener.supply = [&](const Request& wanted) { return supplyFix(wanted, asking, context); };
        return computer_->runJob(order, listener, asking, context.task);
    }

private:
    // One yes covers both the download here and the install there.
    Result<QString> supplyFix(Request wanted, AgreedFrontend& asking, const Context& context) const {
        wanted.sources = work_.request.sources;
        wanted.sources.offline = true;
        RemotePlanner adding(computer_, {"add", wanted});
        TRY(adding.arrangeAs("add", context));
        const auto propose = [&](const Outcome&, const Context&) { return adding.proposeAsArranged("add", context); };
        const auto keepYes = [&](const std::optional<PlanView>& agreed, Frontend&, const Context&) -> Result<Outcome> {
            asking.agreeToForecast(agreed);
            return {};
        };
        asking.agreeToForecast({});
        TRY(drive({.propose = propose, .thenElsewhere = keepYes}, asking, context));
        return QString(adding.arranged_.bundleThere() + "/wheels");
    }

    Result<> send(const Delivery& delivery, const Task& task) {
        DownloadMeter meter;
        return computer_->use(task, [&](Connection& connection) { return deliver(connection, delivery, meter, task); });
    }

    Result<Proposal> planThere(const QString& command, const Task& task) {
        auto order = orderWithPreviews("propose", task);
        TRY(order);
        order->words = {command};
        const auto end = computer_->ask(*order, task);
        TRY(end);
        TRY(end->result);
        return proposalOfView(end->view.value(), end->health);
    }

    Result<Proposal> proposeWithSupply(const QString& command, const Context& context) {
        std::optional<HealthCheck> health;
        if (arranged_.site.exists) {
            TRY(send({.folder = arranged_.bundleThere() + "/wheels", .cacheFolder = arranged_.site.cacheFolder},
                     context.task));
        }
        // A repair may need no download at all.
        if (command == "repair") {
            const auto alone = planThere(command, context.task);
            if (!alone || (alone->canStart && alone->view().packages.empty())) {
                return alone;
            }
            health = alone->health;
        }
        auto supply = proposeSupply(computer_, arranged_, work_.request, health && !health->verification.ok(), context);
        TRY(supply);
        supply->health = health;
        return supply;
    }

    Result<> checkRoomThere(const PlanView& view, const Context& context) const {
        const Site& site = arranged_.site;
        if (arranged_.isSupplied && !site.exists && site.freeBytes >= 0 && site.freeBytes < view.diskBytes) {
            return fail(codes::diskFull,
                        Text::tr("%1 needs %2 of space, and its drive has only %3 free.")
                            .arg(computer_->address().shown() + ':' + site.prefix, formatBytes(view.diskBytes),
                                 formatBytes(site.freeBytes)),
                        Text::tr("Free some space, or choose a folder on another drive."));
        }
        return checkWslHost(computer_->address(), arranged_, view.diskBytes, context);
    }

    std::shared_ptr<RemoteComputer> computer_;
    RemoteWork work_;
    QString key_;
    Arrangement arranged_;
    bool hasShownPlan_ = false;
};

// A job that got as far as its check has an outcome, also when that check failed.
Result<Outcome> outcomeOf(const JobEnd& end) {
    if (!end.result && (!end.health || end.result.error().isCancelled())) {
        return failureOf(end.result);
    }
    Outcome outcome{.health = end.health, .choices = {end.view.value_or(PlanView()).projectFolder}};
    if (!end.result && errorOf(end.health->whole()).code != end.result.error().code) {
        outcome.optionalStepError = end.result.error();
    }
    return outcome;
}

} // namespace

Operation remoteOperation(const std::shared_ptr<RemoteComputer>& computer, const RemoteWork& work,
                          const JobListener& listener, const std::function<void(const JobEnd&)>& ended) {
    const auto planner = std::make_shared<RemotePlanner>(computer, work);
    const auto runThere = [=](const std::optional<PlanView>& agreed, Frontend& frontend,
                              const Context& context) -> Result<Outcome> {
        const auto end = planner->run(agreed, listener, frontend, context);
        TRY(end);
        ended(*end);
        return outcomeOf(*end);
    };
    return {.propose = [planner](const Outcome&, const Context& context) { return planner->propose(context); },
            .thenElsewhere = runThere};
}

Result<RemoteAnswer> askRemotely(const std::shared_ptr<RemoteComputer>& computer, const RemoteWork& work,
                                 const JobListener& listener, Frontend& frontend, const Context& context) {
    Result<JobOrder> order = JobOrder{work.command, requestToJson(work.request)};
    const QString planned = work.command == "plan" ? "install" : work.command;
    if (installsPackages(planned) || planned == "verify") {
        RemotePlanner planner(computer, work);
        TRY(planner.arrangeAs(planned, context));
        if (planner.arranged().isSupplied) {
            return planner.proposeAsArranged(planned, context).map([](const Proposal& proposal) {
                return RemoteAnswer(proposal);
            });
        }
        // A check is of the project as it is there.
        order = planned == "verify" ? planner.arranged().orderFor(planned, false)
                                    : planner.orderWithPreviews(work.command, context.task);
        TRY(order);
    }
    order->words = work.words;
    order->canAsk = work.canAsk;
    return computer->runJob(*order, listener, frontend, context.task).map([](const JobEnd& end) {
        return RemoteAnswer(end);
    });
}

} // namespace torchsetup
