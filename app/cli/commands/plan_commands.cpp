#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "cli/options.h"
#include "cli/terminal_frontend.h"
#include "operations/downloads/plan_download.h"
#include "packages/file_match.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

void showEntryPoints(const std::vector<EntryPoint>& entries, const Terminal& terminal) {
    constexpr qsizetype mostShown = 8;
    QStringList chosen;
    QStringList others;
    for (const EntryPoint& entry : entries) {
        if (entry.isChosen) {
            chosen << entry.command + (entry.from == entry.file ? QString() : "    (" + entry.from + ')');
        } else {
            others << entry.file;
        }
    }
    if (!chosen.isEmpty()) {
        terminal.print('\n' + Text::tr("It is planned for:") + "\n  " + chosen.mid(0, mostShown).join("\n  ") +
                       (chosen.size() > mostShown ? "\n  ..." : ""));
    }
    if (!others.isEmpty()) {
        terminal.print(Text::tr("The project's other scripts: %1").arg(someOf(others)) + " (--entry)");
    }
}

void showRecommendation(const Proposal& proposal, const Terminal& terminal, const Catalog& catalog) {
    const PlanView view = proposal.view();
    PlanView table = view;
    table.title = describe(*proposal.build());
    terminal.print(tableOf(table));
    terminal.print(view.reason);
    showEntryPoints(view.entryPoints, terminal);
    showModels(view, terminal);
    terminal.print('\n' + Text::tr("Steps:"));
    for (const StepInfo& step : view.steps) {
        terminal.print("  " + step.summary);
    }
    if (proposal.requirements.size() > 1 || proposal.target.exists) {
        terminal.print('\n' + Text::tr("Packages:"));
        for (const QString& line : view.packageLines()) {
            terminal.print("  " + line);
        }
    }
    if (const QStringList& extras = proposal.project.extrasOffered; !extras.isEmpty()) {
        terminal.print('\n' + Text::tr("The project's optional parts: %1").arg(extras.join(", ")) + " (--extra)");
    }
    terminal.print('\n' + Text::tr("The same by hand:"));
    terminal.print("  " + view.manualCommands.join("\n  "));
    if (const QString address = catalog.pages.libTorchAddress(*proposal.build()); !address.isEmpty()) {
        terminal.print('\n' + Text::tr("For C++, the matching LibTorch: %1").arg(address));
    }
}

void showAlternatives(const Recommendation& recommendation, bool showsAll, const Terminal& terminal) {
    if (showsAll) {
        terminal.print({});
        for (const Candidate& candidate : recommendation.candidates) {
            terminal.print(candidate.build.label().leftJustified(14) + ' ' +
                           (candidate.rejection ? withSuggestions(*candidate.rejection) : Text::tr("Works.")));
        }
    } else if (!recommendation.alternatives.empty()) {
        terminal.print('\n' + Text::tr("These work too:"));
        for (const Build& build : recommendation.alternatives) {
            terminal.print("  " + describe(build));
        }
    }
}

} // namespace

QString tableOf(const PlanView& view) {
    constexpr qsizetype nameCells = 10;
    QStringList lines;
    for (const auto& [name, text] : view.summary()) {
        lines << name + QString(std::max<qsizetype>(nameCells - cellsOf(name), 1), ' ') + text;
    }
    return lines.join('\n');
}

void showChoice(const Proposal& proposal, const Request& request, const MachineProfile& machine, Terminal& terminal,
                const Catalog& catalog) {
    const Result<Build>& build = proposal.build();
    terminal.document() = {{"build", build ? buildToJson(*build) : Json()}, {"notes", Json::array()}};
    if (!build) {
        terminal.document()["alternatives"] = jsonArray(proposal.available.recommendation.alternatives, buildToJson);
    }
    terminal.notifyAll(proposal.notes);
    if (!request.sources.files.isEmpty() || !request.sources.torch.isEmpty() || !request.bundleFolder().isEmpty()) {
        return;
    }
    if (const QStringList files = fittingDownloads(machine, catalog); !files.isEmpty()) {
        terminal.notify(
            {"found-in-downloads", Note::Level::Info,
             Text::tr("Your Downloads folder has a PyTorch that fits: %1").arg(nativePath(files.join(", "))) +
                 " (--wheel)"});
    }
}

void showModels(const PlanView& view, const Terminal& terminal) {
    QStringList lines;
    for (const ListedModel& model : view.models) {
        if (!model.isChosen) {
            lines << model.describe();
        }
    }
    if (!lines.isEmpty()) {
        terminal.print('\n' + Text::tr("The project loads these models, which are downloaded only if you name them:") +
                       " (--model)\n  " + lines.join("\n  "));
    }
    if (!view.byHand.empty()) {
        terminal.print('\n' + Text::tr("What the README says to download by hand") + Text::tr(": "));
    }
    for (const ManualDownload& download : view.byHand) {
        terminal.print("  " + download.describe());
    }
}

QString describe(const Build& build) {
    return build.titleWithPython() + (build.isUntested() ? ' ' + Text::tr("(untested)") : QString());
}

Result<> runPlan(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto request = arguments.request();
    TRY(request);
    const auto machine = machineToChooseFor(arguments, context);
    TRY(machine);
    const auto proposal = proposeInstall(*request, Machines::of(*machine), ProposalFor::Recommendation, context);
    TRY(proposal);
    showChoice(*proposal, *request, *machine, terminal, context.catalog);
    return showPlan(*proposal, arguments, terminal, context.catalog);
}

Result<> showPlan(const Proposal& proposal, const Arguments& arguments, Terminal& terminal, const Catalog& catalog) {
    terminal.document() = proposalToJson(proposal, catalog);
    if (proposal.build() && arguments.has("links")) {
        terminal.print(proposal.view().links.join('\n'));
        return proposal.available.checkFilesAreKnown();
    }
    if (proposal.build()) {
        showRecommendation(proposal, terminal, catalog);
    }
    showAlternatives(proposal.available.recommendation, arguments.has("all"), terminal);
    TRY(proposal.build());
    return {};
}

Result<> runDownload(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto out = arguments.required("out").map(tidyPath);
    TRY(out);
    const auto request = arguments.request();
    TRY(request);
    const auto machine = machineToChooseFor(arguments, context);
    TRY(machine);
    const auto show = [&](const Proposal& proposal) {
        showChoice(proposal, *request, *machine, terminal, context.catalog);
    };
    TerminalFrontend frontend(terminal, {.show = show, .asks = false});
    TRY(drive(downloadOperation(*request, *machine, *out), frontend, context));
    terminal.document()["files"] = jsonArray(frontend.lastProposal().available.files(), [&](const RemoteFile& wheel) {
        const QFileInfo file(*out + '/' + wheel.name);
        terminal.print(nativePath(file.filePath()));
        Json entry = wheelToJson(wheel);
        entry.update({{"size", file.size()}, {"path", nativePath(file.filePath())}});
        return entry;
    });
    return {};
}

} // namespace torchsetup
