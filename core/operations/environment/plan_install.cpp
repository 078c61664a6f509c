#include "operations/environment/plan_install.h"

#include "base/try.h"
#include "bundle/machine_groups.h"
#include "operations/downloads/plan_driver.h"
#include "operations/environment/cluster.h"
#include "operations/facts/learning.h"
#include "operations/models/plan_models.h"
#include "request/options.h"
#include "system/privileges.h"
#include "system/process.h"
#include "system/quota.h"

namespace torchsetup {
namespace {

Result<std::optional<BasePython>> findBaseFor(const Request& request, const Origin& origin, const Target& target, Os os,
                                              ProposalFor purpose, const Task& task) {
    if (target.kind != EnvironmentKind::Venv || os != hostOs) {
        return std::nullopt;
    }
    const auto base = findBasePython(request.target.basePython, origin.pythonFor(request.torch), task);
    if (!base && purpose == ProposalFor::Recommendation && request.target.basePython.isEmpty()) {
        return std::nullopt;
    }
    TRY(base);
    return *base;
}

// Plans an install, but for its driver.
class InstallPlanner {
public:
    InstallPlanner(const Request& request, const Target& target, const Machines& machines, const Context& context,
                   FactCache* cache)
        : request_(request), target_(target), machines_(machines), context_(context), cache_(cache) {}

    // `served` is the machine as it will be once its driver is in.
    Result<Proposal> propose(const MachineProfile& served, ProposalFor purpose) const {
        const auto origin = originOf(request_, served, context_.catalog);
        TRY(origin);
        const auto proposal =
            target_.exists ? proposeInPlace(served, *origin, purpose) : proposeForNew(served, *origin, purpose);
        TRY(proposal);
        const bool rollsBack = proposal->health && wasInterrupted(*proposal->health);
        const auto bundled = origin->models(request_.sources);
        TRY(bundled);
        return rollsBack ? proposal : withModels(*proposal, request_, *bundled, context_);
    }

private:
    Result<Proposal> proposeInPlace(const MachineProfile& served, const Origin& origin, ProposalFor purpose) const {
        // Adding a package ends with a check, so one before it is often not needed. With nothing to do, it is.
        const WorkloadRequest& workload = request_.workload;
        const bool addsPackages = !workload.packages.isEmpty() || !workload.projects.isEmpty() ||
                                  !workload.pastedCommand.isEmpty() || workload.starter;
        const bool keepsTorch = purpose == ProposalFor::Adding;
        const auto proposal = proposeForExisting(
            served, origin, addsPackages ? CheckFor::BeforeAdding : CheckFor::Installing, keepsTorch);
        if (proposal && proposal->plan->steps.empty() && addsPackages) {
            return proposeForExisting(served, origin, CheckFor::Installing, keepsTorch);
        }
        return proposal;
    }

    // All that the findings depend on. A new environment's folder plays no part in them.
    QString cacheKey(const std::optional<BasePython>& base) const {
        Request key = request_;
        key.workload.models = key.sources.models = {};
        key.workload.modelFolder.clear();
        key.target = {.prefix = target_.exists ? target_.prefix : QString(),
                      .kind = target_.kind,
                      .basePython = base.value_or(BasePython()).executable};
        return decodeText(jsonBytes(requestToJson(key)));
    }

    template <class Found, class Observe>
    Result<Found> cachedOr(const QString& key, const Observe& find) const {
        if (const auto entry = cache_ != nullptr ? cache_->find(key) : nullptr) {
            return std::get<Found>(*entry);
        }
        return find();
    }

    void keep(const QString& key, const FactCache::Entry& entry) const {
        if (cache_ != nullptr && !context_.task.isCancelled()) {
            cache_->keep(key, entry);
        }
    }

    Result<Proposal> proposeForNew(const MachineProfile& served, const Origin& origin, ProposalFor purpose) const {
        const auto base = findBaseFor(request_, origin, target_, served.targetOs(), purpose, context_.task);
        TRY(base);
        const QString key = cacheKey(*base);
        const auto choice = cachedOr<BuildChoice>(key, [&] {
            return chooseBuild(request_, served, origin, target_, *base, WorkloadSolver::Purpose::Environment,
                               context_);
        });
        TRY(choice);
        // Without a source, the sources are asked again each time.
        if (choice->available.recommendation.build && !choice->available.wheels.empty()) {
            keep(key, *choice);
        }
        return proposeNew(request_, *choice, target_, machines_.real, context_.catalog);
    }

    Result<Proposal> proposeForExisting(const MachineProfile& served, const Origin& origin, CheckFor purpose,
                                        bool keepsTorch) const {
        const QString key = cacheKey({}) + QString::number(static_cast<int>(purpose));
        const auto change = cachedOr<ChangeFacts>(key, [&]() -> Result<ChangeFacts> {
            const auto health =
                checkEnvironment({.prefix = target_.prefix, .scriptFolder = request_.target.scriptFolder},
                                 machines_.chosenFor, origin.inputsFor(request_, true).filter, context_, purpose);
            TRY(health);
            if (wasInterrupted(*health)) {
                return ChangeFacts{*health};
            }
            return observeChange(
                request_, *health, served, origin,
                {.addsMissing = true, .checksProject = purpose == CheckFor::Installing, .keepsTorch = keepsTorch},
                context_);
        });
        TRY(change);
        if (wasInterrupted(change->health)) {
            return proposeRollBack(change->health, target_);
        }
        keep(key, *change);
        const Proposal proposal =
            proposeChange(request_, *change, origin, target_, machines_.real, ChangeGoal::Install, context_.catalog);
        if (!change->health.verification.ok() && proposal.plan->steps.empty()) {
            return Failed(errorOf(change->health.verification));
        }
        return proposal;
    }

    const Request& request_;
    const Target& target_;
    const Machines& machines_;
    const Context& context_;
    FactCache* cache_;
};

// The steps after the driver's are a forecast: the runner stops there, and they are planned again.
Proposal withDriverFirst(Proposal proposal, const Step& driver) {
    // A card may be known only once its driver can name it.
    if (!proposal.plan && proposal.build().error().code != codes::gpuUnidentified) {
        return proposal;
    }
    Plan plan = proposal.plan ? *proposal.plan : Plan();
    if (!proposal.plan) {
        proposal.canStart = {};
    }
    plan.cacheFolder = proposal.target.cacheFolder;
    plan.steps.insert(plan.steps.begin(), driver);
    proposal.plan = std::make_shared<Plan>(plan);
    return proposal;
}

// What stands in the way of any plan, before its own obstacle.
Result<> checkComputer(const Request& request, const Proposal& proposal, const MachineProfile& machine,
                       const DriverNeed& driver) {
    if (machine.targetOs() != hostOs && proposal.build()) {
        return cannotBeMet("wrong-os", Text::tr("That profile is of a computer with another operating system."),
                           Text::tr("Install on that computer, or make a bundle for it."));
    }
    if (driver.why.needsRestart()) {
        return restartNeeded(driver.why.message);
    }
    if (proposal.plan && request.target.allUsers && !isAdministrator()) {
        return fail("needs-administrator", Text::tr("Installing for every account needs administrator rights."),
                    Text::tr("Start Torch Setup with \"Run as administrator\"."));
    }
    return proposal.canStart;
}

Result<Proposal> proposeWith(const Request& typed, const Machines& machines, bool mayInstallDriver, ProposalFor purpose,
                             const Context& context, FactCache* cache) {
    const Catalog& catalog = context.catalog;
    const auto request = withIdentifiedGpu(withBundledProject(typed), machines.chosenFor, catalog);
    TRY(request);
    const auto target = chooseTarget(*request, context, machines.chosenFor.targetOs());
    TRY(target);
    // An environment that has a torch keeps its kind of build.
    const bool keepsBuild = target->exists && request->cluster.card.isEmpty() &&
                            installedAccelerator(sitePackagesIn(target->prefix).value(0));
    const auto node = keepsBuild ? machines.chosenFor : computeNodeOf(machines.chosenFor, *request, catalog);
    if (!node) {
        return proposeWithoutBuild(blocked({}, node.error()), *target);
    }
    const MachineProfile& machine = *node;
    const DriverNeed driver = driverNeedOf(machine, catalog, request->torch);
    const bool installsDriver = mayInstallDriver && getsNewDriver(*request, machine, driver);
    auto proposal = InstallPlanner(*request, *target, machines, context, cache)
                        .propose(installsDriver ? withNewDriver(machine, catalog) : machine, purpose);
    if (!proposal && proposal.error().kind == Failure::CannotBeMet) {
        proposal = proposeWithoutBuild(blocked({}, proposal.error()), *target);
    }
    TRY(proposal);
    if (!proposal->plan && driver.kind == DriverNeed::Kind::Required && machine.targetOs() == Os::Linux &&
        hostOs == Os::Linux) {
        Error error = proposal->build().error();
        error.hint = QString(error.hint + '\n' + linuxDriverAdvice(catalog)).trimmed();
        std::erase_if(error.suggestions, [](const Suggestion& each) { return each.option == "install-driver"; });
        proposal = proposeWithoutBuild(blocked(proposal->available, error), *target);
    }
    if (installsDriver) {
        const auto from = driverSourcesFor(*request, catalog);
        TRY(from);
        proposal = withDriverFirst(*proposal, installDriverStep(driver, machine, *from));
        proposal->notes.push_back(flickerWarning());
    }
    if (proposal->build()) {
        std::ranges::copy(target->notes(), std::back_inserter(proposal->notes));
        std::ranges::copy(notesOnCluster(*request, machine, target->prefix, commandLineProgram()),
                          std::back_inserter(proposal->notes));
    }
    proposal->gpu = hardwareOf(machine, catalog, request->torch.gpu).cardNames();
    proposal->freeBytes = roomIn(target->prefix);
    proposal->canStart = checkComputer(*request, *proposal, machine, driver);
    if (installsDriver && machines.isFromProfile) {
        proposal->canStart =
            misuse(Text::tr("A driver is installed only for this computer's own card, not for a saved profile."));
    }
    return proposal;
}

} // namespace

Result<Proposal> proposeInstall(const Request& request, const Machines& machines, ProposalFor purpose,
                                const Context& context, FactCache* cache) {
    return proposeWithLearning(request, {machines.chosenFor}, context, [&](const Context& learnt) {
        return proposeWith(request, machines, true, purpose, learnt, cache);
    });
}

Operation installOperation(const Request& request, const Machines& machines) {
    const auto propose = [request, machines](const Outcome& soFar, const Context& context) {
        const auto& after = soFar.machineAfterDriver;
        const Machines now = after ? Machines::of(*after) : machines;
        return proposeWithLearning(request, {now.chosenFor}, context, [&](const Context& learnt) {
            return proposeWith(request, now, !after, ProposalFor::Installing, learnt, nullptr);
        });
    };
    return {.propose = propose, .machine = machines.real};
}

} // namespace torchsetup
