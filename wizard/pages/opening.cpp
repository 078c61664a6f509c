#include "pages/opening.h"

#include "operations/remote/open_there.h"
#include "operations/upkeep/launch.h"
#include "operations/upkeep/open_editor.h"
#include "widgets/dialogs.h"

#include <QRegularExpression>

namespace torchsetup {

void Opener::tell(const Result<QStringList>& told) {
    if (told) {
        told_->present(Tone::Plain, {}, told->join('\n'));
    } else {
        told_->present(told.error());
    }
}

void Opener::openTerminal(const QString& prefix, const QString& folder, const QString& hint) {
    const auto tellIfFailed = [this](const Result<>& opened) { tell(opened.map([] { return QStringList(); })); };
    if (session_.remote) {
        job_.run(
            [computer = session_.remote, prefix](const Context& context) {
                return openTerminalThere(*computer, {.target = {.prefix = prefix}}, context.task);
            },
            tellIfFailed);
        return;
    }
    // The hint comes from the project, so only plain words may reach cmd. A Linux terminal would close after it.
    const bool canShow = hostOs == Os::Windows && hint.contains(QRegularExpression(R"(\A[\w ./=-]+\z)"));
    tellIfFailed(Environment::open(prefix).and_then([&](const Environment& environment) {
        return openTerminalIn(environment, folder,
                              canShow ? "echo " + Text::tr("To start the project, type: %1").arg(hint) : QString());
    }));
}

void Opener::openEditor(const Editor& editor, const QString& prefix, const QString& folder) {
    if (session_.remote) {
        job_.run(
            [computer = session_.remote, prefix](const Context& context) {
                return openVsCodeThere(*computer, {.target = {.prefix = prefix}}, context.task);
            },
            [this](const Result<QStringList>& told) { tell(told); });
        return;
    }
    const auto environment = Environment::open(prefix);
    if (!environment) {
        tell(failureOf(environment));
        return;
    }
    const auto open = [this, editor, environment = *environment, folder](bool selects) {
        tell(openProjectIn(editor, environment, folder, selects, session_.catalog).map([&](const QStringList& steps) {
            return steps + QStringList{nativePath(environment.python())};
        }));
    };
    if (const QString question = questionBeforeOpening(editor, *environment, folder); !question.isEmpty()) {
        askToGoAhead(told_->parentWidget(), question, open);
    } else {
        open(true);
    }
}

} // namespace torchsetup
