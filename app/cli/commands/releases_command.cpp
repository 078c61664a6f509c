#include "base/try.h"
#include "catalog/releases.h"
#include "cli/commands/commands.h"
#include "operations/facts/learning.h"

namespace torchsetup {

Result<> runReleases(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto request = arguments.request();
    TRY(request);
    const auto found = findNewReleases(request->sources, context);
    TRY(found);
    terminal.document() = {{"releases", withReleaseRows(Json::array(), found->builds)}, {"notes", Json::array()}};
    terminal.notifyAll(found->notes);
    for (const CatalogBuild& build : found->builds) {
        terminal.print(build.label().leftJustified(20) + osName(build.os));
    }
    if (found->builds.empty()) {
        terminal.print(Text::tr("The sources have no build that the built-in catalog lacks."));
    }
    return arguments.has("out") ? writeFile(tidyPath(arguments.value("out")), found->releasesFile) : Result<>();
}

} // namespace torchsetup
