#include "operations/upkeep/open_editor.h"

#include "base/try.h"
#include "environment/change/journal.h"
#include "environment/change/lock.h"
#include "operations/upkeep/launch.h"

namespace torchsetup {
namespace {

Result<QString> selectInterpreter(const Editor& editor, const Environment& environment, const QString& folder) {
    const auto choice = chooseInterpreter(editor, environment, folder);
    TRY(choice);
    if (!choice->edits.empty()) {
        TRY(whileLocked(environment.prefix, [&] { return Journal(environment.prefix).editFiles(choice->edits, {}); }));
    }
    if (editor.id == "vscode") {
        return Text::tr("This folder's settings now name this environment. If you have picked another Python for it in "
                        "VS Code before, that one still wins:");
    }
    return Text::tr("PyCharm uses this environment for every project that you open before you close it. If it was "
                    "running already, select the environment yourself:");
}

} // namespace

QString questionBeforeOpening(const Editor& editor, const Environment& environment, const QString& folder) {
    const QString chosen = chooseInterpreter(editor, environment, folder).value_or(InterpreterChoice()).replaces;
    if (chosen.isEmpty() || editor.program.isEmpty()) {
        return {};
    }
    const QString question =
        Text::tr("In %1, this folder uses %2. This environment will take its place.").arg(editor.name, chosen);
    return editor.id == "vscode"
               ? question
               : question + Text::gap() + Text::tr("Only PyCharm's own settings can change that back.");
}

Result<QStringList> openProjectIn(const Editor& editor, const Environment& environment, const QString& folder,
                                  bool selects, const Catalog& catalog) {
    QStringList told = stepsToSelect(editor, environment.kind, !condaActivation(environment, catalog).isEmpty());
    selects = selects && !folder.isEmpty() && !editor.program.isEmpty();
    if (selects) {
        const auto selected = selectInterpreter(editor, environment, folder);
        told.prepend(selected ? *selected : selected.error().message);
    }
    TRY(openInEditor(editor, environment, folder, selects));
    return told;
}

} // namespace torchsetup
