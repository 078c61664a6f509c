#include "operations/upkeep/launch.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "diagnosis/rules.h"
#include "environment/change/lock.h"
#include "environment/change/staging.h"
#include "environment/integration/activation.h"
#include "environment/inventory/installed.h"
#include "environment/paths.h"
#include "operations/environment/manual_commands.h"
#include "operations/facts/target.h"
#include "system/file_tree.h"
#include "system/programs.h"

#include <QDir>

namespace torchsetup {

Result<> openTerminalIn(const Environment& environment, const QString& folder, const QString& command) {
    const QString script = activationScript(environment);
    Launch shell = shellAfter(script, command);
    shell.workingFolder = QFileInfo(folder).isDir() ? folder : QDir::homePath();
    if (!QFile::exists(script)) {
        TRY(whileLocked(environment.prefix, [&] {
            return addInOneBatch(environment.prefix, {},
                                 [&](const QString& staging) { return writeActivationScript(environment, staging); });
        }));
    }
    if (!openTerminal(shell)) {
        return fail("no-terminal", Text::tr("No terminal could be opened."),
                    Text::tr("Open one yourself, and run this script in it: %1").arg(nativePath(script)));
    }
    return {};
}

// In a terminal, since closing that window is how Jupyter is stopped.
Result<> openJupyterIn(const Environment& environment, const QString& folder) {
    const auto installed = installedIn(environment.prefix);
    for (const char* program : {"jupyterlab", "notebook"}) {
        if (std::ranges::count(installed, program, &Distribution::name) > 0) {
            return openTerminalIn(environment, folder, QString("python -m ") + program);
        }
    }
    return suggesting(fail("no-jupyter", Text::tr("Jupyter is not installed in this environment."), {}),
                      {Text::tr("Add the package jupyterlab to it first."), "with", "jupyterlab"});
}

Result<QString> runExample(const Environment& environment, const Context& context) {
    const ScratchFolder temporary(temporaryFolderPattern());
    const QString script = temporary.filePath("example.py");
    const Command python{
        environment.python(), {"-B", nativePath(script)}, activated(cleanVariables(temporary.path()), environment)};
    TRY(writeFile(script, readResource("python/example.py")));
    const auto outcome = runTool(python, Text::tr("The example did not run."), context.task);
    if (!outcome) {
        return Failed(withDiagnosis(outcome.error(), context.catalog));
    }
    return QString(outcome->output).remove('\r').trimmed();
}

QString condaActivation(const Environment& environment, const Catalog& catalog) {
    const Target target =
        chooseTarget({.target = {.prefix = environment.prefix, .kind = EnvironmentKind::Conda}}, {catalog})
            .value_or(Target());
    if (target.condaRoot.isEmpty() || !QFile::exists(environment.prefix + "/conda-meta")) {
        return {};
    }
    return "conda activate " + shellWord(target.isNamed ? target.name() : nativePath(target.prefix), hostOs);
}

QString folderOfProject(const QString& project) {
    const QFileInfo given(tidyPath(project));
    if (project.isEmpty()) {
        return {};
    }
    return given.isDir() ? given.filePath() : given.path();
}

} // namespace torchsetup
