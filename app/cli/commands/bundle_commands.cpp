#include "base/files.h"
#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "cli/terminal_frontend.h"
#include "environment/paths.h"
#include "fleet/results.h"
#include "operations/downloads/plan_bundle.h"
#include "operations/environment/plan_install.h"
#include "steps/bundle_steps.h"

namespace torchsetup {
namespace {

Result<std::vector<NamedMachine>> machinesToBundleFor(const Arguments& arguments, Terminal& terminal,
                                                      const Context& context) {
    const QString os = arguments.value("card-os").trimmed().toLower();
    const auto driver = Version::parse(arguments.value("card-driver").trimmed());
    if ((arguments.has("card-os") && os != "windows" && os != "linux") || (arguments.has("card-driver") && !driver)) {
        return misuse(Text::tr("--card-os takes windows or linux, and --card-driver a version such as 560.94."));
    }
    auto machines = readNamedMachines(arguments.values("machine"));
    TRY(machines);
    for (const QString& card : arguments.values("card")) {
        const auto machine = machineWithCard(card, osNamed(os), driver, context.catalog);
        TRY(machine);
        if (!driver) {
            terminal.notify(assumedDriverNote(*machine));
        }
        machines->push_back({card.simplified(), *machine});
    }
    if (machines->empty()) {
        const auto here = machineToChooseFor(arguments, context);
        TRY(here);
        machines->push_back({QSysInfo::machineHostName(), *here});
    }
    return machines;
}

Result<> showBundle(const Outcome& made, const QString& folder, Terminal& terminal) {
    Json machines = Json::array();
    for (const BundledBuild& each : made.manifest.builds) {
        for (const QString& name : each.machines) {
            machines.push_back({{"name", name}, {"os", osName(each.build.os)}, {"build", buildToJson(each.build)}});
            terminal.print(name + Text::tr(": ") + each.build.titleWithPython());
        }
    }
    terminal.document().update({{"machines", machines},
                                {"files", jsonArray(made.manifest.files,
                                                    [](const BundledFile& file) {
                                                        return Json{{"name", file.path.section('/', -1)},
                                                                    {"path", file.path},
                                                                    {"size", file.size},
                                                                    {"sha256", file.sha256}};
                                                    })},
                                {"failed_packages", failedPackagesToJson(made.failedPackages)}});
    terminal.print(describeBundle(made.manifest, folder));
    return made.verdict();
}

void showTable(const std::vector<QStringList>& rows, const Terminal& terminal) {
    constexpr qsizetype columnsShown = 5;
    QStringList lines(std::ssize(rows));
    for (qsizetype column = 0; column < columnsShown; ++column) {
        const qsizetype width = cellsOf(std::ranges::max(lines, {}, cellsOf)) + (column > 0 ? 2 : 0);
        for (qsizetype row = 0; row < lines.size(); ++row) {
            lines[row] += QString(width - cellsOf(lines[row]), ' ') + rows[row][column].simplified();
        }
    }
    terminal.print(lines.join('\n'));
}

} // namespace

Result<> runBundle(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto request = arguments.request();
    TRY(request);
    const auto out = arguments.required("out");
    TRY(out);
    const auto machines = machinesToBundleFor(arguments, terminal, context);
    TRY(machines);
    TerminalFrontend frontend(
        terminal, {.show = [&](const Proposal& proposal) { terminal.notifyAll(proposal.notes); }, .asks = false});
    const auto outcome =
        drive(bundleOperation({*machines, *request, *out, arguments.value("app"), arguments.has("with-code")}),
              frontend, context);
    TRY(outcome);
    showModels(frontend.lastProposal().view(), terminal);
    terminal.document()["models"] = modelsToJson(frontend.lastProposal().models);
    return showBundle(*outcome, frontend.lastProposal().target.prefix, terminal);
}

Result<> runReport(const Arguments& arguments, Terminal& terminal, const Context& /*context*/) {
    const QString folder = tidyPath(arguments.operand());
    const QString csv = arguments.has("out") ? tidyPath(arguments.value("out")) : folder + '/' + mergedResultsName;
    const auto results = readResults(folder);
    TRY(results);
    terminal.document()["results"] = jsonArray(*results, resultToJson);
    showTable(resultTable(*results), terminal);
    TRY(writeFile(csv, csvForExcel(resultTable(*results))));
    terminal.document()["csv"] = nativePath(csv);
    terminal.print('\n' + Text::tr("The whole table is in %1").arg(nativePath(csv)));
    return {};
}

} // namespace torchsetup
