#pragma once

#include "cli/arguments.h"
#include "cli/terminal.h"
#include "operations/environment/plan_install.h"

namespace torchsetup {

Result<> runDetect(const Arguments& arguments, Terminal& terminal, const Context& context);

Result<> runPlan(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runDownload(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runInstall(const Arguments& arguments, Terminal& terminal, const Context& context);

Result<> runRun(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runVerify(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runRepair(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runExplain(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runList(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runOpen(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runMirrors(const Arguments& arguments, Terminal& terminal, const Context& context);

Result<> runAdd(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runFetch(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runUpgrade(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runExport(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runClone(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runClean(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runUndo(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runRemove(const Arguments& arguments, Terminal& terminal, const Context& context);

Result<> runBundle(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runReport(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runLibTorch(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runReleases(const Arguments& arguments, Terminal& terminal, const Context& context);
Result<> runSelfTestCommand(const Arguments& arguments, Terminal& terminal, const Context& context);

// Any of those that take --ssh or --wsl, on that computer.
Result<> runRemotely(const QString& command, const Arguments& arguments, Terminal& terminal, const Context& context);

// The profile that --machine names, or else this computer's.
Result<MachineProfile> machineToChooseFor(const Arguments& arguments, const Context& context);
// The same, beside this computer.
Result<Machines> machinesOf(const Arguments& arguments, const Context& context);

// With its evidence and its advice, on several lines.
QString describeCause(const Cause& cause);
// A command of ours, as the user would type it.
QString commandLineOf(const QStringList& words);

// Prints the checks, then the summary or the causes.
void showVerification(const HealthCheck& health, const Terminal& terminal);

// Prints the models that are not chosen, and what must be fetched by hand.
void showModels(const PlanView& view, const Terminal& terminal);

// Prints the notes, and puts the build, or else its alternatives, into the document.
void showChoice(const Proposal& proposal, const Request& request, const MachineProfile& machine, Terminal& terminal,
                const Catalog& catalog);
QString describe(const Build& build);
QString tableOf(const PlanView& view);
// All that `plan` prints, and its document.
Result<> showPlan(const Proposal& proposal, const Arguments& arguments, Terminal& terminal, const Catalog& catalog);

} // namespace torchsetup
