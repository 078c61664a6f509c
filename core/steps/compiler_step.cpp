#include "steps/compiler_step.h"

#include "base/files.h"
#include "base/try.h"
#include "nvidia/host_compiler.h"
#include "nvidia/signed_installer.h"
#include "plan/run_state.h"
#include "steps/system_steps.h"
#include "system/privileges.h"
#include "system/restart.h"

namespace torchsetup {
namespace {

QString buildToolsArguments(const BuildTools& tools, int newestMsvc, const QString& installedIn) {
    const auto toolset =
        std::ranges::find_if(tools.toolsets, [&](const BuildTools::Toolset& each) { return each.msvc <= newestMsvc; });
    QString arguments = installedIn.isEmpty() ? QString() : "modify --installPath \"" + installedIn + "\" ";
    arguments += "--passive --wait --norestart --nocache";
    for (const QString& component :
         tools.components + (toolset != tools.toolsets.end() ? toolset->components : QStringList())) {
        arguments += " --add " + component;
    }
    return arguments;
}

Failed buildToolsFailed(quint32 code, const Pages& pages) {
    const QString byHand = Text::tr("Or install them yourself from %1").arg(pages.buildTools.text());
    const QString message =
        Text::tr("Microsoft's installer did not install a C++ compiler that fits (code %1).").arg(code);
    switch (code) {
    case 1602:
    case 5004:
        return cancelled();
    case 1641:
    case 3010:
        return restartNeeded(Text::tr("Microsoft's C++ Build Tools need a restart."));
    case 1001:
    case 1003:
    case 1618:
        return fail("compiler-install-failed", message,
                    Text::tr("Close Visual Studio and other installers, and try again."));
    case 5003:
        return fail("compiler-install-failed", message,
                    Text::tr("It could not download its files. Check your connection, and try again.") + Text::gap() +
                        byHand);
    default:
        return fail("compiler-install-failed", message,
                    Text::tr("Its log files are in your Temp folder, and their names start with dd_.") + Text::gap() +
                        byHand);
    }
}

} // namespace

Step installCompilerStep(int oldestMsvc, int newestMsvc, const SourceList& sources) {
    const auto run = [=](RunState& state, const Task& task) -> Result<> {
        const BuildTools& tools = state.catalog.toolkits.buildTools;
        TRY(checkRoomOnSystemDrive(tools.diskBytes));
        const Activities::Scope shown(state.progress.activities(), Text::tr("Microsoft's installer is running"));
        const RemoteFile installer{
            .name = tools.installer, .mirrors = mirrorsOf(sources.buildTools, tools.installer), .isSigned = true};
        // Its name never changes, so a copy in the cache could be an old one.
        const auto code = fetchAndRunInstaller(
            installer, microsoftPublisher, buildToolsArguments(tools, newestMsvc, findBuildTools(tools.major, task)),
            state.cache->temporary(), state.downloads, task);
        TRY(code);
        const bool isThere = std::ranges::any_of(findMsvcToolsets(task.stoppedBy({})), [&](const MsvcToolset& each) {
            return each.mscVer() >= oldestMsvc && each.mscVer() <= newestMsvc;
        });
        return isThere ? Result<>() : buildToolsFailed(*code, state.catalog.pages);
    };
    return {.info = {"install-compiler", Text::tr("Install Microsoft's C++ Build Tools, with administrator rights")},
            .phase = Phase::System,
            .run = run,
            .changesFacts = true};
}

} // namespace torchsetup
