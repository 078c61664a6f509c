#include "base/files.h"
#include "cli/commands.h"
#include "cli/documents.h"
#include "doctor/report.h"
#include "machine/detect.h"
#include "setup/repair.h"

namespace torchsetup {
namespace {

void showCauses(const std::vector<Cause>& causes, const Terminal& terminal) {
    for (const Cause& cause : causes) {
        terminal.say(QString("\n%1 [%2]").arg(cause.message, cause.code));
        terminal.say("  " + cause.fix + "\n  " + cause.avoid);
    }
}

Result<> conclude(const Verification& verification, const QString& prefix, const MachineProfile& machine,
                  const Arguments& arguments, Terminal& terminal) {
    terminal.document().update(verificationToJson(verification));
    const auto healthy = showVerification(verification, terminal);
    if (!arguments.has("report")) {
        return healthy;
    }
    const QString report = makeReport(machine, prefix, verification, terminal.log().text());
    return writeFile(arguments.value("report"), report.toUtf8()).and_then([&] { return healthy; });
}

Result<Wishes> wishesFor(const Arguments& arguments, const MachineProfile& machine) {
    return arguments.wishes().and_then(
        [&](const Wishes& wishes) { return withIdentifiedGpu(wishes, machine, shippedCatalog()); });
}

Result<Checkup> examine(const Arguments& arguments, const Result<Wishes>& wishes, const MachineProfile& machine,
                        Terminal& terminal) {
    return wishes.and_then([&](const Wishes&) { return arguments.required("prefix"); })
        .and_then([&](const QString& prefix) {
            terminal.aside(Text::tr("Checking %1...").arg(nativePath(prefix)));
            return checkEnvironment(prefix, machine, *wishes, terminal.task());
        });
}

Result<Outcome> carryOut(const RepairPlan& plan, const MachineProfile& real, Terminal& terminal) {
    return terminal.confirm(plan.steps).and_then([&] {
        terminal.keepLog();
        return terminal.showing(plan.steps,
                                [&](Status& status) { return repair(plan, real, status, terminal.task()); });
    });
}

} // namespace

Result<> showVerification(const Verification& verification, Terminal& terminal) {
    for (const Check& check : verification.checks) {
        terminal.say(QString("  %1  %2").arg(statusName(check.status).toUpper(), check.detail));
    }
    if (verification.ok()) {
        terminal.say(verification.summary());
        return {};
    }
    showCauses(verification.causes, terminal);
    return Failed(errorOf(verification));
}

Result<> runVerify(const Arguments& arguments, Terminal& terminal) {
    const MachineProfile machine = detectMachine(shippedCatalog(), terminal.task());
    return examine(arguments, wishesFor(arguments, machine), machine, terminal).and_then([&](const Checkup& checkup) {
        return conclude(checkup.verification, checkup.environment.prefix, machine, arguments, terminal);
    });
}

Result<> runRepair(const Arguments& arguments, Terminal& terminal) {
    const bool isDryRun = arguments.has("dry-run");
    const auto ready = arguments.required("prefix").and_then([&](const QString& prefix) {
        return isDryRun ? Result<>()
                        : terminal.checkCanAsk().and_then([&] { return recoverInterrupted(prefix, terminal.task()); });
    });
    const auto machine = ready.and_then([&] { return machineToChooseFor(arguments, terminal.task()); });
    if (!machine) {
        return failureOf(machine);
    }
    const MachineProfile real = arguments.has("machine") ? detectMachine(shippedCatalog(), terminal.task()) : *machine;
    const auto wishes = wishesFor(arguments, *machine);
    const auto checkup = examine(arguments, wishes, real, terminal);
    if (!checkup) {
        return failureOf(checkup);
    }
    terminal.document() = verificationToJson(checkup->verification);
    terminal.document().update({{"found", causesToJson(checkup->verification.causes)}, {"steps", Json::array()}});
    const auto plan = planRepair(*checkup, *machine, *wishes, terminal.task());
    if (!plan) {
        showCauses(checkup->verification.causes, terminal);
        return failureOf(plan);
    }
    terminal.document()["steps"] = stepsToJson(plan->steps);
    terminal.tellAll(plan->notes);
    const QString prefix = checkup->environment.prefix;
    if (isDryRun || plan->steps.empty()) {
        const auto healthy = conclude(checkup->verification, prefix, real, arguments, terminal);
        for (const Step& step : plan->steps) {
            terminal.say(Text::tr("Would do: %1").arg(step.summary));
        }
        return healthy;
    }
    for (const Cause& cause : checkup->verification.causes) {
        terminal.aside(cause.message);
    }
    return carryOut(*plan, real, terminal).and_then([&](const Outcome& outcome) {
        terminal.document()["failed_packages"] = failedPackagesToJson(outcome.failedPackages);
        return conclude(outcome.checkup.verification, prefix, real, arguments, terminal).and_then([&] {
            return outcome.verdict();
        });
    });
}

Result<> runExplain(const Arguments& arguments, Terminal& terminal) {
    terminal.document()["causes"] = Json::array();
    const auto bytes = arguments.operand() == "-" ? readStandardInput(longestErrorText)
                                                  : readFile(arguments.operand(), longestErrorText);
    return bytes.map(decodeText).and_then(explain).map([&](const std::vector<Cause>& causes) {
        terminal.document()["causes"] = causesToJson(causes);
        showCauses(causes, terminal);
    });
}

} // namespace torchsetup
