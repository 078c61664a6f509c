#include "setup/install.h"

#include "base/text.h"
#include "doctor/diagnosis.h"
#include "download/downloader.h"
#include "python/miniforge.h"
#include "python/user_conda.h"
#include "setup/bundle_choice.h"
#include "setup/environment_maker.h"
#include "setup/fastest_sources.h"
#include "setup/own_files.h"
#include "setup/path_limit.h"
#include "setup/prefix_claim.h"
#include "setup/repair.h"
#include "setup/system_installs.h"
#include "system/desktop.h"
#include "system/privileges.h"

namespace torchsetup {
namespace {

Result<> addMiniforge(const Plan& plan, const Workspace& workspace, Status& status, const Task& task) {
    if (!plan.place.installsMiniforge) {
        return {};
    }
    return status.during("install-miniforge", [&] {
        return findMiniforge(plan.request.sources.miniforge, task)
            .and_then([&](const RemoteFile& file) {
                return fetchInstaller(file, file.sha256.isEmpty() ? workspace.temporary() : workspace.installers(),
                                      status.downloads(), task);
            })
            .and_then([&](const QString& installer) {
                return installMiniforge(installer, plan.place.condaRoot, workspace.temporary(), task);
            });
    });
}

void nameInConda(const Place& place, Status& status, const Task& task) {
    const auto added = !place.addsEnvsFolder ? Result<>() : status.during("add-envs-dir", [&] {
        return addEnvsFolder(place.condaRoot, QFileInfo(place.prefix).path(), task);
    });
    if (!added) {
        task.tell({"not-in-envs-dirs", Note::Level::Warning, added.error().message});
    }
}

Result<Outcome> installNew(Plan& plan, const MachineProfile& realMachine, const Workspace& workspace, Status& status,
                           const Task& task) {
    const auto claim = installVcRuntime(plan.additions, plan.request.sources, workspace, status, task)
                           .and_then([&] { return addMiniforge(plan, workspace, status, task); })
                           .and_then([&] { return PrefixClaim::take(plan.place.prefix, plan.place.isHalfMade, task); });
    if (claim) {
        status.finish("clear-half-made");
    }
    auto outcome = claim ? makeEnvironment(plan, workspace, status, task) : failureOf(claim);
    if (!outcome) {
        return outcome;
    }
    // A project or a file can be what chose the CPU.
    const bool isCpuByChoice = plan.wishes.variant == "cpu" || (outcome->build.device == "cpu" &&
                                                                hardwareOf(plan.machine, shippedCatalog()).wantsCuda());
    const EnvironmentRecord record{
        .cpuWasChosen = isCpuByChoice, .onlyGpu = plan.wishes.gpu, .isFromBundle = plan.bundle.has_value()};
    const VerifyOptions options{.cpuWasChosen = record.cpuWasChosen, .onlyGpu = record.onlyGpu, .isFreshInstall = true};
    if (const auto completed = (*claim)->complete(record); !completed) {
        return failureOf(completed);
    }
    remember(plan.place.prefix, LastAction::Install);
    return status
        .during("verify",
                [&] { return verify(outcome->checkup.environment, realMachine, options, workspace.temporary(), task); })
        .map([&](const Verification& verification) {
            outcome->checkup.verification = verification;
            (*claim)->keep();
            finishUp(*outcome, plan.additions, plan.request.sources, workspace, status, task);
            nameInConda(plan.place, status, task);
            return *outcome;
        });
}

Result<> checkBundle(const Plan& plan, Status& status, const Task& task) {
    if (!plan.bundle || !plan.bundled || (plan.change && plan.change->steps.empty())) {
        return {};
    }
    return status.during("check-bundle", [&] {
        return checkBundledFiles(plan.wishes.bundle, filesToCheck(*plan.bundle, *plan.bundled), task);
    });
}

Result<> checkPathsOf(const Plan& plan) {
    if (plan.change) {
        return checkPathLengths(*plan.change);
    }
    const bool hasToolkit = plan.additions.toolkit && !plan.additions.toolkit->isSystem;
    const CondaUse conda = plan.request.wishes.viaConda ? CondaUse::Torch
                           : hasToolkit                 ? CondaUse::Toolkit
                           : plan.basePython            ? CondaUse::None
                                                        : CondaUse::Python;
    return checkPathLengths(plan.place.prefix, plan.place.cacheFolder(), {plan.build().release, conda});
}

// An install was killed in it, and yet its torch works.
void markComplete(const QString& prefix) {
    if (auto record = readRecord(prefix); record && !record->isComplete) {
        record->isComplete = true;
        std::ignore = OwnFiles::of(prefix).saveIn(prefix).and_then([&] { return writeRecord(prefix, *record); });
    }
}

} // namespace

Result<> checkPlan(const Plan& plan) {
    if (plan.machine.targetOs() != hostOs && plan.selection.advice.build) {
        return wishesUnmet("wrong-os", Text::tr("That profile is of a computer with another operating system."),
                           Text::tr("Install on that computer, or make a bundle for it."));
    }
    if (plan.driver.why.needsRestart()) {
        return restartNeeded(plan.driver.why.message);
    }
    if (!plan.selection.advice.build) {
        return failureOf(plan.selection.advice.build);
    }
    if (plan.wishes.allUsers && !isAdministrator()) {
        return fail("needs-administrator", Text::tr("Installing for every account needs administrator rights."),
                    Text::tr("Start Torch Setup with \"Run as administrator\"."));
    }
    if (const auto fits = checkPathsOf(plan); !fits || plan.change) {
        return fits;
    }
    const bool needsNoWheels = plan.request.wishes.viaConda || waitsForPip(plan.selection, plan.request.sources);
    return checkPlace(plan.place, plan.estimatedDiskBytes()).and_then([&] {
        return plan.selection.wheels.empty() && !needsNoWheels ? noSourceReached(plan.selection) : Result<>();
    });
}

Result<Outcome> install(Plan plan, const MachineProfile& realMachine, Status& status, const Task& task) {
    const StayAwake awake;
    return checkPlan(plan)
        .and_then([&] { return checkBundle(plan, status, task); })
        .and_then([&]() -> Result<Outcome> {
            if (plan.change) {
                plan.change->additions = plan.additions;
                markComplete(plan.place.prefix);
                return repair(*plan.change, realMachine, status, task);
            }
            return Workspace::open(plan.place.cacheFolder()).and_then([&](const auto& workspace) {
                return installNew(plan, realMachine, *workspace, status, task);
            });
        })
        .map_error(withDiagnosis);
}

Result<> downloadWheels(const Plan& plan, const QString& folder, Status& status, const Task& task) {
    if (plan.selection.wheels.empty()) {
        return noSourceReached(plan.selection);
    }
    const StayAwake awake;
    return status.during("download-torch", [&] {
        return Downloader(folder, Downloader::Folder::Users, status.downloads())
            .fetchAll(rankedFiles(plan.selection.wheels, folder, task), task);
    });
}

} // namespace torchsetup
