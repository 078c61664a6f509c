#include "operations/environment/plan_clone.h"

#include "base/files.h"
#include "base/try.h"
#include "environment/change/journal.h"
#include "environment/change/lock.h"
#include "environment/copy/copy.h"
#include "environment/integration/registration.h"
#include "environment/integration/user_conda.h"
#include "environment/paths.h"
#include "operations/environment/plan_add.h"
#include "operations/environment/plan_install.h"
#include "operations/upkeep/plan_export.h"
#include "packages/path_limit.h"
#include "plan/new_environment.h"
#include "plan/run_state.h"
#include "steps/integration_steps.h"
#include "steps/removal_steps.h"
#include "steps/repair_steps.h"
#include "steps/verify_steps.h"
#include "system/file_tree.h"

namespace torchsetup {
namespace {

std::vector<Step> copySteps(const std::shared_ptr<const EnvironmentCopy>& copy, const QString& from, Step verify) {
    const auto run = [copy](RunState& state, const Task& task) {
        const Activities::Scope shown(state.progress.activities(), Text::tr("Copying the files"));
        return state.transaction->stage(
            [&](const QString& staging) { return copy->stage(staging, state.environment.prefix, task); });
    };
    // Not before, so that a copy which is stopped half way can be cleared whole.
    verify.run = [copy, check = verify.run](RunState& state, const Task& task) {
        return check(state, task).and_then([&] { return copy->disownUsersFiles(state.environment.prefix); });
    };
    return {{.info = {"copy-files", Text::tr("Copy the files of %1").arg(nativePath(from))}, .run = run},
            mendPathsStep(),
            verify,
            registerStep(Audience::ThisUser, false)};
}

Proposal proposeCopy(const Environment& original, const Version& python, Target target, const MachineProfile& machine,
                     const Catalog& catalog) {
    const QString site = sitePackagesIn(original.prefix).value(0);
    const Inventory inventory{
        .python = python, .distributions = installedDistributions(site), .accelerator = installedAccelerator(site)};
    const Build build = installedBuild(inventory, catalog, hostOs);
    EnvironmentRecord record = readRecord(original.prefix).value_or(EnvironmentRecord());
    record = {.cpuWasChosen = record.cpuWasChosen || build.accelerator.isCpu(), .onlyGpu = record.onlyGpu};
    const auto registration = Registration::of(original.prefix);
    const bool isForEveryone = registration && registration->audience == Audience::Everyone;
    const auto copy = std::make_shared<const EnvironmentCopy>(
        original.prefix, isForEveryone ? std::nullopt : std::optional(catalog.packages.sharedFiles));
    target.kind = original.kind;
    std::vector<Step> steps = target.isHalfMade ? std::vector{clearHalfMadeStep(target.prefix)} : std::vector<Step>();
    append(steps, copySteps(copy, original.prefix, verifyNewStep(machine, record)));
    Proposal proposal{.plan = std::make_shared<Plan>(Plan{steps,
                                                          {target.prefix, target.kind},
                                                          target.cacheFolder,
                                                          std::bind_front(&NewEnvironment::open, target.prefix, record),
                                                          {.build = build, .cacheFolder = target.cacheFolder}}),
                      .notes = target.notes(),
                      .target = target,
                      .available = {{.build = build}},
                      .diskBytes = copy->bytesIn(target.prefix)};
    proposal.canStart =
        checkPathLengths(target.prefix, target.cacheFolder, {build.release, CondaUse::None, build.accelerator.isRocm()},
                         catalog.packages.longestPaths)
            .and_then([&] { return checkTarget(target, proposal.diskBytes); });
    return proposal;
}

Request requestForSamePackages(Request request, const FrozenEnvironment& frozen, const Environment& original) {
    const EnvironmentRecord record = readRecord(original.prefix).value_or(EnvironmentRecord());
    request.torch.python = request.torch.python.value_or(frozen.python);
    request.torch.packages = {"torch"};
    request.torch.gpu = record.onlyGpu;
    request.torch.nightly = frozen.folder.isNightly;
    if (record.cpuWasChosen) {
        request.torch.accelerator = Accelerator::cpu();
    }
    QStringList& lines = request.workload.exported;
    // The pages are left out, since the wheels of torch and its companions are chosen afresh.
    for (const FrozenPackage& package : frozen.packages) {
        if (!package.isPinnedByTorch) {
            lines << package.requirement();
        }
        if (!package.index.isEmpty()) {
            request.workload.exportedIndexes.insert(package.name, package.index);
        }
    }
    lines << frozen.localLines() << frozen.programs;
    return request;
}

// A copy that was killed once its files were in place has a torch that works, and still starts the original's pip.
bool isUnfinishedCopyOf(const Environment& original, const QString& prefix) {
    const auto pinOf = [](const Distribution& each) { return each.name + "==" + each.version; };
    return isHalfMade(prefix) && std::ranges::equal(SitePackages::of(prefix).all(),
                                                    SitePackages::of(original.prefix).all(), {}, pinOf, pinOf);
}

Result<Proposal> proposeSamePackages(Request request, const Environment& original, const Machines& machines,
                                     const Context& context) {
    const auto frozen = freezeForExport(original, request, context);
    TRY(frozen);
    if (!frozen->unknown.empty()) {
        QStringList names;
        std::ranges::transform(frozen->unknown, std::back_inserter(names), &Distribution::name);
        return suggesting(
            cannotBeMet("origin-unknown",
                        Text::tr("These are not the packages of the same names on the index, and no record tells where "
                                 "they came from: %1")
                            .arg(names.join(", ")),
                        Text::tr("Copy the environment with the same Python, or uninstall them first.")),
            {Text::tr("Name the index that has them."), "extra-index"});
    }
    request.sources.pipSettingsOf = original.prefix;
    return proposeInstall(requestForSamePackages(request, *frozen, original), machines, ProposalFor::Installing,
                          context);
}

} // namespace

Result<Proposal> proposeClone(const Request& request, const QString& folder, const Machines& machines,
                              const Context& context) {
    const auto original = openEnvironmentWithTorch(request.target.prefix, context.catalog);
    TRY(original);
    if (Journal(original->prefix).wasInterrupted()) {
        TRY(whileLocked(original->prefix, [] { return Result<>(); })); // the change may still be going on
        return fail(codes::repairInterrupted,
                    Text::tr("An earlier change to %1 was cut off.").arg(nativePath(original->prefix)),
                    Text::tr("Run Repair, which first puts the environment back as it was."));
    }
    Request ofCopy = request;
    ofCopy.target.prefix = folder;
    auto target = chooseTarget(ofCopy, context);
    TRY(target);
    if (target->exists && isUnfinishedCopyOf(*original, target->prefix)) {
        target->exists = false;
        target->isHalfMade = true;
    }
    if (target->exists) {
        return folderNotEmpty(target->prefix);
    }
    Request local = request;
    local.sources.offline = true;
    const auto frozen = freezeForExport(*original, local, context);
    TRY(frozen);
    const bool hasOwnFolder = !isCondaRoot(original->prefix) && (QFile::exists(original->prefix + "/conda-meta") ||
                                                                 QFile::exists(original->prefix + "/pyvenv.cfg"));
    const bool staysTheSame = request.torch.python.value_or(frozen->python).firstTwoParts() == frozen->python &&
                              request.target.kind.value_or(original->kind) == original->kind &&
                              request.target.basePython.isEmpty();
    if (!hasOwnFolder || !staysTheSame) {
        return proposeSamePackages(ofCopy, *original, machines, context);
    }
    if (isAtOrBelow(target->prefix, original->prefix)) {
        return wrongUsage("copy-inside-original", Text::tr("The copy cannot be inside the environment itself."),
                          Text::tr("Choose another folder."));
    }
    return proposeCopy(*original, frozen->python, *target, machines.real, context.catalog);
}

} // namespace torchsetup
