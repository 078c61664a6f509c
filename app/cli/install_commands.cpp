#include "cli/commands.h"
#include "cli/documents.h"
#include "machine/detect.h"
#include "python/activation.h"
#include "python/pip_settings.h"
#include "setup/driver_install.h"
#include "setup/first_use.h"
#include "setup/install.h"
#include "setup/locations.h"
#include "setup/manual_commands.h"
#include "setup/pc_result.h"
#include "setup/repair.h"

namespace torchsetup {
namespace {

void offerToClearCache(const QString& cache, bool wasAsked, Terminal& terminal) {
    const QString size = formatBytes(cacheSize(cache));
    if (!wasAsked &&
        !terminal.agreesTo(
            Text::tr("Delete the downloaded files (%1)? Keeping them spares the next install the download.")
                .arg(size))) {
        terminal.say(Text::tr("The downloaded files (%1) are kept in %2").arg(size, nativePath(cache)));
    } else if (const auto cleared = clearCache(cache, terminal.task()); !cleared) {
        terminal.tell({cleared.error().code, Note::Level::Warning, cleared.error().message});
    }
}

Result<> showInstallation(const Outcome& outcome, const Arguments& arguments, Terminal& terminal) {
    const Environment& environment = outcome.checkup.environment;
    const QString activation = condaActivation(environment);
    terminal.document().update({{"build", buildToJson(outcome.build)},
                                {"prefix", nativePath(environment.prefix)},
                                {"python", nativePath(environment.python())},
                                {"activate", orNull(activation)},
                                {"failed_packages", failedPackagesToJson(outcome.failedPackages)},
                                {"verification", verificationToJson(outcome.checkup.verification)}});
    return showVerification(outcome.checkup.verification, terminal)
        .and_then([&] {
            terminal.say(Text::tr("Start its Python with: %1").arg(commandToStart(environment)));
            if (!activation.isEmpty()) {
                terminal.say(Text::tr("Or activate it with: %1").arg(activation));
            }
            if (isGuarded(environment.prefix)) {
                terminal.say(guardAdvice());
            }
            return outcome.verdict();
        })
        .map([&] { offerToClearCache(outcome.cacheFolder, arguments.has("clear-cache"), terminal); });
}

// The rest is planned afresh, for the driver that is then really there.
Result<Plan> planAfterDriver(const Plan& plan, MachineProfile& machine, Terminal& terminal) {
    const auto after =
        offerDriver(plan.driver, machine, plan.wishes, terminal.task()).and_then([&](const DriverOffer& offer) {
            return terminal.showing({driverStep()}, [&](Status& status) {
                return installDriver(offer, plan.driver, machine, plan.wishes, status, terminal.task());
            });
        });
    if (!after && (after.error().code != "no-newer-driver" || !machine.driver)) {
        return failureOf(after);
    }
    if (!after) {
        terminal.tell({after.error().code, Note::Level::Warning, after.error().message});
    }
    machine = after.value_or(machine);
    Wishes wishes = plan.wishes;
    wishes.installDriver = false;
    wishes.driverFile.clear();
    return tellPlan(machine, wishes, PlanFor::ThisComputer, terminal);
}

Result<Plan> agreedPlan(const Arguments& arguments, MachineProfile& real, Terminal& terminal) {

    auto plan = terminal.checkCanAsk().and_then([&] { return planFrom(arguments, PlanFor::ThisComputer, terminal); });
    if (!plan) {
        return plan;
    }
    real = arguments.has("machine") ? detectMachine(shippedCatalog(), terminal.task()) : plan->machine;
    if (plan->installsDriver && arguments.has("machine")) {
        return Arguments::misuse(
            Text::tr("A driver is installed only for this computer's own card, so not with --machine."));
    }
    // A card that only its driver can name.
    const bool needsDriverToChoose = plan->installsDriver && !plan->selection.advice.build &&
                                     plan->selection.advice.build.error().code == "gpu-unidentified";
    if (const auto fit = needsDriverToChoose ? Result<>() : checkPlan(*plan); !fit) {
        return failureOf(fit);
    }
    if (!needsDriverToChoose) {
        terminal.aside(Text::tr("%1, in %2").arg(describe(plan->build()), nativePath(plan->place.prefix)));
    }
    if (plan->place.couldBeNamed && !plan->place.addsEnvsFolder) {
        plan->place.addsEnvsFolder = plan->wishes.addEnvsDir =
            terminal.agreesTo(Text::tr("Add it to envs_dirs in your .condarc?"));
    }
    const auto steps = needsDriverToChoose ? std::vector{driverStep()} : plan->steps();
    return (steps.empty() ? Result<>() : terminal.confirm(steps)).and_then([&] {
        terminal.keepLog();
        auto ready = plan->installsDriver ? planAfterDriver(*plan, real, terminal) : plan;
        terminal.document()["steps"] = stepsToJson(steps);
        return ready;
    });
}

} // namespace

Result<> runInstall(const Arguments& arguments, Terminal& terminal) {
    MachineProfile real;
    const auto outcome = agreedPlan(arguments, real, terminal).and_then([&](const Plan& plan) {
        return checkPlan(plan).and_then([&] {
            return terminal.showing(plan.steps(),
                                    [&](Status& status) { return install(plan, real, status, terminal.task()); });
        });
    });
    const auto shown =
        outcome.and_then([&](const Outcome& done) { return showInstallation(done, arguments, terminal); });
    const auto reported =
        arguments.has("report") ? reportInstall(arguments.value("report"), real, outcome) : Result<>();
    if (!reported) {
        terminal.tell({reported.error().code, Note::Level::Warning, reported.error().message});
    }
    return shown.and_then([&] { return reported; });
}

} // namespace torchsetup
