#include "operations/environment/plan_clone.h"

#include "base/files.h"
#include "base/try.h"
#include "environment/change/journal.h"
#include "environment/copy/copy.h"
#include "environment/integration/registration.h"
#include "environment/integration/user_conda.h"
#include "environment/paths.h"
#include "operations/environment/plan_add.h"
#include "operations/environment/plan_install.h"
#include "operations/upkeep/plan_export.h"
#include "packages/path_limit.h"
#include "plan/new_environment.h"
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
    proposal.obstacle =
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
    }
    for (const Distribution& package : frozen.local) {
        const QString folder = QUrl::fromLocalFile(package.builtFrom()).toString(QUrl::FullyEncoded);
        const QString address = package.address();
        lines << (package.isEditable() ? "-e " + folder
                                       : package.name + " @ " + (address.isEmpty() ? folder : address));
    }
    lines += frozen.programs;
    return request;
}

} // namespace

Result<Proposal> proposeClone(const Request& request, const QString& folder, const Machines& machines,
                              const Context& context) {
    const auto original = openEnvironmentWithTorch(request.target.prefix, context.catalog);
    TRY(original);
    if (Journal(original->prefix).wasInterrupted()) {
        return fail(codes::repairInterrupted,
                    Text::tr("An earlier change to %1 was cut off.").arg(nativePath(original->prefix)),
                    Text::tr("Run Repair, which first puts the environment back as it was."));
    }
    Request ofCopy = request;
    ofCopy.target.prefix = folder;
    const auto target = chooseTarget(ofCopy, context.catalog);
    TRY(target);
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
        return proposeInstall(requestForSamePackages(ofCopy, *frozen, *original), machines, ProposalFor::Installing,
                              context);
    }
    if (isAtOrBelow(target->prefix, original->prefix)) {
        return wrongUsage("copy-inside-original", Text::tr("The copy cannot lie inside the environment itself."),
                          Text::tr("Choose another folder."));
    }
    return proposeCopy(*original, frozen->python, *target, machines.real, context.catalog);
}

} // namespace torchsetup
