#include "doctor/health_check.h"

#include "base/files.h"
#include "base/try.h"
#include "doctor/checks/toolkit_checks.h"
#include "environment/cache/store.h"
#include "environment/change/journal.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "environment/python/private_python.h"
#include "nvidia/toolkit_plan.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {
namespace {

Computing computingFor(CheckFor purpose) {
    switch (purpose) {
    case CheckFor::BeforeAdding:
        return Computing::UnlessUnchanged;
    case CheckFor::AfterAdding:
        return Computing::Essentials;
    default:
        return Computing::Everything;
    }
}

} // namespace

Result<Verification> verifyAsRecorded(const Environment& environment, const MachineProfile& machine,
                                      const TorchRequest& asked, const QString& scriptFolder, const Context& context,
                                      CheckFor purpose) {
    const EnvironmentRecord record = readRecord(environment.prefix).value_or(EnvironmentRecord());
    // An environment that was made for torch, or that is to get it, is not the wrong one.
    const bool wantsTorchHere = purpose != CheckFor::Health || record.madeHere || asked.torch || asked.accelerator;
    const VerifyOptions options{.cpuWasChosen = asked.accelerator ? asked.wantsCpu() : record.cpuWasChosen,
                                .onlyGpu = asked.gpu ? asked.gpu : record.onlyGpu,
                                .choosesRadeonLater = purpose == CheckFor::AfterChanging,
                                .hashing = purpose == CheckFor::Health ? Hashing::AllFiles : Hashing::ChangedFiles,
                                .computing = computingFor(purpose),
                                .scriptFolder = scriptFolder,
                                .otherEnvironments = wantsTorchHere ? QStringList() : knownEnvironments()};
    const ScratchFolder temporary(temporaryFolderPattern());
    if (!temporary.isValid()) {
        return cannotWrite(stateFolder(), temporary.errorString());
    }
    auto verification = verify(environment, machine, options, temporary.path(), context);
    TRY(verification);
    // Drop damaged libraries from the store, so that no new environment links to them.
    for (const QStringList& damaged : std::as_const(verification->inventory.damagedFiles)) {
        Store(cacheFolderFor(environment.prefix)).drop(damaged);
    }
    if (!readToolkitRecord(environment.prefix)) {
        if (const auto other = noteOtherToolkit(machine, verification->inventory.accelerator)) {
            verification->checks.push_back({other->code, Check::Status::Pass, other->message});
        }
    } else if (verification->ok() && purpose == CheckFor::Health) {
        TRY(checkToolkit(*verification, environment, temporary.path(), context));
    }
    return verification;
}

Result<HealthCheck> checkEnvironment(const TargetRequest& target, const MachineProfile& machine,
                                     const TorchRequest& asked, const Context& context, CheckFor purpose) {
    const QString scriptFolder = target.scriptFolder.isEmpty() ? QString() : tidyPath(target.scriptFolder);
    if (!scriptFolder.isEmpty() && !QFileInfo(scriptFolder).isDir()) {
        return wrongUsage("no-such-folder", Text::tr("%1 is not on this computer.").arg(nativePath(scriptFolder)), {});
    }
    return openEnvironmentOf(tidyPath(target.prefix), context.catalog)
        .and_then([&](const Environment& environment) -> Result<HealthCheck> {
            if (Journal(environment.prefix).wasInterrupted()) {
                const Cause cause = causeWithCode(context.catalog, codes::repairInterrupted);
                return HealthCheck{environment,
                                   {.checks = {{"journal", Check::Status::Fail, cause.message}}, .causes = {cause}}};
            }
            return verifyAsRecorded(environment, machine, asked, scriptFolder, context, purpose)
                .map([&](const Verification& verification) {
                    return HealthCheck{environment, verification, {}, scriptFolder};
                });
        });
}

Verification HealthCheck::whole() const {
    Verification all = verification;
    std::ranges::copy(project.checks, std::back_inserter(all.checks));
    std::ranges::copy(project.causes, std::back_inserter(all.causes));
    return all;
}

HealthCheck HealthCheck::insideRepair(bool isMended) const {
    HealthCheck health = *this;
    dropAdviceToRepair(
        health.verification.causes,
        isMended
            ? QString()
            : Text::tr("Nothing more can be changed here by itself. A new environment from Torch Setup avoids this."));
    dropAdviceToRepair(
        health.project.causes,
        isMended ? QString()
                 : Text::tr("Run the project with Torch Setup, which can try other versions and offer an edit."));
    return health;
}

QString HealthCheck::summary() const {
    const Verification all = whole();
    if (!all.ok() || !project.isOfProject) {
        return all.summary();
    }
    if (!project.isReady()) {
        return all.summary() + Text::gap() + Text::tr("The project is not fully set up.");
    }
    return all.summary() + Text::gap() + Text::tr("The project is ready.");
}

bool wasInterrupted(const HealthCheck& health) {
    return health.verification.hasCause(codes::repairInterrupted);
}

void rememberCheck(const HealthCheck& health, const QString& project) {
    const Verification all = health.whole();
    const QString& prefix = health.environment.prefix;
    if (!all.isFromLastCheck) {
        rememberResult(prefix, {QDateTime::currentDateTime(), all.ok(),
                                all.causes.empty() ? QString() : all.causes.front().code, all.devices});
    }
    if (!project.isEmpty() && project != projectOf(prefix)) {
        rememberChoices(prefix, {project});
    }
}

Error errorOf(const Verification& verification) {
    if (verification.causes.empty()) {
        return {"verification-failed", verification.summary(), Text::tr("Send the report to someone who can help.")};
    }
    const Cause& cause = verification.causes.front();
    return {cause.code, cause.message, cause.fix, cause.evidence};
}

} // namespace torchsetup
