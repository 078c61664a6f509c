#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "cli/terminal_frontend.h"
#include "operations/downloads/plan_libtorch.h"

namespace torchsetup {

Result<> runLibTorch(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto out = arguments.required("out").map(tidyPath);
    TRY(out);
    const auto request = arguments.request();
    TRY(request);
    const auto machine = machineToChooseFor(arguments, context);
    TRY(machine);
    const auto show = [&](const Proposal& proposal) {
        const Result<Build>& build = proposal.build();
        terminal.document() = {{"build", build ? buildToJson(*build) : Json()},
                               {"files", jsonArray(proposal.available.wheels, wheelToJson)},
                               {"steps", stepsToJson(proposal.steps())},
                               {"notes", Json::array()}};
        terminal.notifyAll(proposal.notes);
    };
    TerminalFrontend frontend(terminal, {.show = show, .asks = false});
    const auto outcome =
        drive(libTorchOperation({*request, *out, arguments.has("debug")}, *machine), frontend, context);
    TRY(outcome);
    terminal.document().update({{"folder", nativePath(*out)}, {"example_output", orNull(outcome->exampleOutput)}});
    terminal.print(describeLibTorch(*outcome, *out));
    return {};
}

} // namespace torchsetup
