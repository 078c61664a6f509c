#include "bundle/file_match.h"
#include "catalog/pages.h"
#include "cli/commands.h"
#include "cli/documents.h"
#include "setup/install.h"
#include "setup/locations.h"
#include "setup/manual_commands.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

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
    terminal.say('\n' + Text::tr("For C++, the matching LibTorch: %1").arg(libTorchAddress(plan.build())));
}

void showAlternatives(const Advice& advice, bool showsAll, const Terminal& terminal) {
    if (showsAll) {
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
}

} // namespace

Result<Plan> tellPlan(const MachineProfile& machine, const Wishes& wishes, PlanFor purpose, Terminal& terminal) {
    return makePlan(machine, wishes, purpose, terminal.task()).map([&](const Plan& plan) {
        const Advice& advice = plan.selection.advice;
        terminal.document() = {{"build", advice.build ? buildToJson(*advice.build) : Json()},
                               {"notes", terminal.document().value("notes", Json::array())}};
        terminal.tellAll(plan.notes());
        const bool wouldDownload = wishes.files.isEmpty() && wishes.bundle.isEmpty() && wishes.torchSources.isEmpty();
        if (const QStringList files = wouldDownload ? fittingDownloads(machine, shippedCatalog()) : QStringList();
            !files.isEmpty()) {
            terminal.tell(
                {"found-in-downloads", Note::Level::Info,
                 Text::tr("Your Downloads folder has a PyTorch that fits: %1").arg(nativePath(files.join(", "))) +
                     " (--wheel)"});
        }
        if (!advice.build) {
            terminal.document()["alternatives"] = jsonArray(advice.alternatives, buildToJson);
        }
        return plan;
    });
}

Result<Plan> planFrom(const Arguments& arguments, PlanFor purpose, Terminal& terminal) {
    return arguments.wishes().and_then([&](const Wishes& wishes) {
        return machineToChooseFor(arguments, terminal.task()).and_then([&](const MachineProfile& machine) {
            return tellPlan(machine, wishes, purpose, terminal);
        });
    });
}

QString describe(const Build& build) {
    return build.titleWithPython() +
           (build.untested || build.variant == "xpu" ? ' ' + Text::tr("(untested)") : QString());
}

Result<> runPlan(const Arguments& arguments, Terminal& terminal) {
    return planFrom(arguments, PlanFor::Advice, terminal).and_then([&](const Plan& plan) -> Result<> {
        const Advice& advice = plan.selection.advice;
        terminal.document() = planToJson(plan);
        if (advice.build && arguments.has("links")) {
            terminal.say(plan.links().join('\n'));
            return plan.selection.wheels.empty() ? noSourceReached(plan.selection) : Result<>();
        }
        if (advice.build) {
            showRecommendation(plan, terminal);
        }
        showAlternatives(advice, arguments.has("all"), terminal);
        return advice.build.map([](const Build&) {});
    });
}

Result<> runDownload(const Arguments& arguments, Terminal& terminal) {
    const auto out = arguments.required("out").map(tidyPath);
    const auto plan = out.and_then([&](const QString&) { return planFrom(arguments, PlanFor::Files, terminal); });
    if (const auto build = plan.and_then([](const Plan& made) { return made.selection.advice.build; }); !build) {
        return failureOf(build);
    }
    terminal.keepLog();
    return terminal
        .showing(plan->steps(), [&](Status& status) { return downloadWheels(*plan, *out, status, terminal.task()); })
        .map([&] {
            terminal.document()["files"] = jsonArray(plan->selection.wheels, [&](const RemoteFile& wheel) {
                const QFileInfo file(*out + '/' + wheel.name);
                terminal.say(nativePath(file.filePath()));
                Json entry = wheelToJson(wheel);
                entry.update({{"size", file.size()}, {"path", nativePath(file.filePath())}});
                return entry;
            });
        });
}

} // namespace torchsetup
