#include "setup/finishing.h"

#include "base/files.h"
#include "doctor/toolkit_checks.h"
#include "python/activation.h"
#include "python/pip_settings.h"
#include "python/registration.h"
#include "setup/environment_lock.h"
#include "setup/kept_mirrors.h"
#include "setup/own_program.h"
#include "setup/records.h"
#include "setup/staging.h"
#include "setup/system_installs.h"
#include "system/privileges.h"

namespace torchsetup {
namespace {

Result<> writeToolkitFiles(const Environment& environment, const QString& root, const ToolkitPlan& toolkit) {
    return writeActivationScript(environment, root)
        .and_then([&] {
            return writeToolkitActivation(environment, root, toolkit.isSystem ? toolkit.systemFolder() : QString());
        })
        .and_then([&] {
            return toolkit.compiler
                       ? writeCompilerActivation(root, toolkit.compiler->vcvars, toolkit.compiler->version.text())
                       : Result<>();
        })
        .and_then(
            [&] { return writeToolkitRecord(root, {toolkit.release.cuda, toolkit.isSystem, toolkit.withCudnn}); });
}

QStringList pinsOf(const Build& build) {
    QStringList pins;
    for (const QString& package : build.packages()) {
        pins << package + "==" + build.versionOf(package);
    }
    return build.numpyBound.isEmpty() ? pins : pins << "numpy" + build.numpyBound;
}

Result<> addToolkit(Checkup& checkup, const ToolkitPlan& toolkit, const SourceList& sources, const Workspace& workspace,
                    Status& status, const Task& task) {
    const Environment& environment = checkup.environment;
    const auto installed =
        !toolkit.isSystem ? Result<>() : installSystemToolkit(toolkit, sources, workspace, status, task).and_then([&] {
            return whileLocked(environment.prefix, [&] {
                return addInOneBatch(environment.prefix, task, [&](const QString& staging) {
                    return writeToolkitFiles(environment, staging, toolkit);
                });
            });
        });
    return installed.and_then([&] {
        return status.during("verify-toolkit", [&] {
            return checkToolkit(checkup.verification, environment, workspace.temporary(), task);
        });
    });
}

Result<> handOver(const Outcome& outcome, const Additions& additions) {
    const Environment& environment = outcome.checkup.environment;
    const auto registration = Registration::of(environment.prefix);
    if (!registration) {
        return {};
    }
    const bool hasKernel = additions.kernel && outcome.checkup.verification.inventory.find("ipykernel") != nullptr;
    return registration->announce(environment, outcome.build.python).and_then([&] {
        return hasKernel ? registration->addKernel(environment) : Result<>();
    });
}

} // namespace

Result<> Outcome::verdict() const {
    if (!checkup.verification.ok()) {
        return Failed(errorOf(checkup.verification));
    }
    if (unfinished) {
        return Failed(*unfinished);
    }
    return failedPackages.empty() ? Result<>() : Failed(errorOf(failedPackages));
}

Result<> writeOwnFiles(const Environment& environment, const QString& root, const Build& build,
                       const Additions& additions, const SourceList& sources, const Workspace& workspace,
                       Status& status, const Task& task) {
    Result<> written;
    const auto writeIf = [&](bool applies, const QString& stepId, const std::function<Result<>()>& write) {
        written = written && applies ? status.during(stepId, write) : written;
    };
    writeIf(additions.guard, "guard-torch",
            [&] { return PipSettings(environment.prefix, root).guard(pinsOf(build), workspace.wheels()); });
    writeIf(additions.mirrors, "keep-mirrors",
            [&] { return keepFastestMirrors(environment, root, sources, workspace, task); });
    if (const auto& toolkit = additions.toolkit; toolkit && !toolkit->isSystem) {
        writeIf(true, "install-toolkit", [&] { return writeToolkitFiles(environment, root, *toolkit); });
        status.finish("install-cudnn");
    }
    writeIf(additions.handsOver && !Registration::of(environment.prefix), {}, [&] {
        return writeActivationScript(environment, root).and_then([&] {
            return Registration::unusedFor(environment, additions.audience).saveIn(root);
        });
    });
    return written;
}

void finishUp(Outcome& outcome, const Additions& additions, const SourceList& sources, const Workspace& workspace,
              Status& status, const Task& task) {
    const auto attempt = [&](const Result<>& result) {
        if (!result && !outcome.unfinished) {
            outcome.unfinished = result.error();
        }
    };
    if (additions.toolkit && outcome.checkup.verification.ok()) {
        attempt(addToolkit(outcome.checkup, *additions.toolkit, sources, workspace, status, task));
    }
    // These lie on the system drive, which may be full; the environment works without them.
    if (const auto known =
            additions.handsOver ? status.during("register", [&] { return handOver(outcome, additions); }) : Result<>();
        !known) {
        task.tell({"not-registered", Note::Level::Warning,
                   Text::tr("The shortcut or the kernel could not be added.") + ' ' + known.error().message});
    }
    if (additions.audience == Audience::Everyone) {
        const QString prefix = outcome.checkup.environment.prefix;
        attempt(status.during(
            "share", [&] { return shareReadOnly(prefix) ? installProgramForEveryone() : cannotWrite(prefix, {}); }));
    }
}

} // namespace torchsetup
