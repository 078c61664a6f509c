#include "cli/commands.h"
#include "cli/documents.h"
#include "machine/detect.h"
#include "setup/install.h"
#include "setup/locations.h"
#include "setup/manual_commands.h"
#include "setup/workspace.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

// A plan with its notes told. Its build may still be an error.
Result<Plan> planFrom(const Arguments& arguments, PlanFor purpose, Terminal& terminal) {
    const auto wishes = arguments.wishes();
    auto plan = wishes.and_then([&](const Wishes&) { return machineToChooseFor(arguments, terminal.task()); })
                    .and_then([&](const MachineProfile& machine) {
                        return makePlan(machine, *wishes, purpose, terminal.task());
                    });
    if (plan) {
        const Advice& advice = plan->selection.advice;
        terminal.document() = {{"build", advice.build ? buildToJson(*advice.build) : Json()}, {"notes", Json::array()}};
        for (const Note& note : advice.notes) {
            terminal.tell(note);
        }
        if (!advice.build) {
            terminal.document()["alternatives"] = jsonArray(advice.alternatives, buildToJson);
        }
    }
    return plan;
}

Result<Plan> planWithBuild(const Arguments& arguments, PlanFor purpose, Terminal& terminal) {
    return planFrom(arguments, purpose, terminal).and_then([](const Plan& plan) {
        return plan.selection.advice.build.map([&](const Build&) { return plan; });
    });
}

QString describe(const Build& build) {
    return Text::tr("%1 with Python %2").arg(build.title(), build.python.text()) +
           (build.untested || build.variant == "xpu" ? ' ' + Text::tr("(untested)") : QString());
}

void showRecommendation(const Plan& plan, const Terminal& terminal) {
    terminal.say(describe(plan.build()));
    terminal.say(plan.selection.advice.reason);
    if (plan.wheelBytes()) {
        terminal.say(Text::tr("About %1 to download, and %2 of disk space.")
                         .arg(formatBytes(plan.estimatedDownloadBytes()), formatBytes(plan.estimatedDiskBytes())));
    }
    terminal.say('\n' + Text::tr("Steps:"));
    for (const Step& step : plan.steps()) {
        terminal.say("  " + step.summary);
    }
    terminal.say('\n' + Text::tr("The same by hand:"));
    terminal.say("  " + manualCommands(plan).join("\n  "));
}

void offerToClearCache(const QString& cache, bool wasAsked, Terminal& terminal) {
    const QString size = formatBytes(cacheSize(cache));
    if (!wasAsked &&
        !terminal.agreesTo(Text::tr("Delete the downloaded files (%1)? Keeping them spares the next install "
                                    "the download.")
                               .arg(size))) {
        terminal.say(Text::tr("The downloaded files (%1) are kept in %2").arg(size, nativePath(cache)));
    } else if (const auto cleared = clearCache(cache); !cleared) {
        terminal.tell({cleared.error().code, Note::Level::Warning, cleared.error().message});
    }
}

Result<> showInstallation(const Installation& installation, const Arguments& arguments, Terminal& terminal) {
    terminal.document().update({{"build", buildToJson(installation.build)},
                                {"prefix", nativePath(installation.environment.prefix)},
                                {"python", nativePath(installation.environment.python())},
                                {"verification", verificationToJson(installation.verification)}});
    return showVerification(installation.verification, terminal).map([&] {
        terminal.say(Text::tr("Start its Python with: %1").arg(commandToStart(installation.environment)));
        offerToClearCache(installation.cacheFolder, arguments.has("clear-cache"), terminal);
    });
}

} // namespace

Result<> runPlan(const Arguments& arguments, Terminal& terminal) {
    return planFrom(arguments, PlanFor::Advice, terminal).and_then([&](const Plan& plan) {
        const Advice& advice = plan.selection.advice;
        terminal.document() = planToJson(plan);
        if (advice.build) {
            showRecommendation(plan, terminal);
        }
        if (arguments.has("all")) {
            terminal.say();
            for (const Verdict& verdict : advice.verdicts) {
                terminal.say(verdict.build.label().leftJustified(15) +
                             (verdict.rejection ? verdict.rejection->message : Text::tr("Works.")));
            }
        } else if (!advice.alternatives.empty()) {
            terminal.say('\n' + Text::tr("These work too:"));
            for (const Build& build : advice.alternatives) {
                terminal.say("  " + describe(build));
            }
        }
        return advice.build.map([](const Build&) {});
    });
}

Result<> runDownload(const Arguments& arguments, Terminal& terminal) {
    const auto out = arguments.required("out").map(tidyPath);
    const auto plan = out.and_then([&](const QString&) { return planWithBuild(arguments, PlanFor::Files, terminal); });
    if (!plan) {
        return failureOf(plan);
    }
    terminal.keepLog();
    Status status(plan->steps());
    const auto downloaded = [&] {
        const std::jthread display = terminal.follow(status);
        return downloadWheels(*plan, *out, status, terminal.task());
    }();
    return downloaded.map([&] {
        terminal.document()["files"] = jsonArray(plan->selection.wheels, [&](const RemoteFile& wheel) {
            const QFileInfo file(*out + '/' + wheel.name);
            terminal.say(nativePath(file.filePath()));
            Json entry = wheelToJson(wheel);
            entry.update({{"size", file.size()}, {"path", nativePath(file.filePath())}});
            return entry;
        });
    });
}

Result<> runInstall(const Arguments& arguments, Terminal& terminal) {
    const auto plan =
        terminal.checkCanAsk().and_then([&] { return planWithBuild(arguments, PlanFor::ThisComputer, terminal); });
    if (!plan) {
        return failureOf(plan);
    }
    terminal.aside(Text::tr("%1, in %2").arg(describe(plan->build()), nativePath(plan->prefix)));
    return checkPlan(*plan)
        .and_then([&] { return terminal.confirm(plan->steps()); })
        .and_then([&] {
            terminal.keepLog();
            const MachineProfile real =
                arguments.has("machine") ? detectMachine(shippedCatalog(), terminal.task()) : plan->machine;
            Status status(plan->steps());
            const std::jthread display = terminal.follow(status);
            return install(*plan, real, status, terminal.task());
        })
        .and_then(
            [&](const Installation& installation) { return showInstallation(installation, arguments, terminal); });
}

} // namespace torchsetup
