#include "system/programs.h"

#include "base/files.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace torchsetup {
namespace {

// As the Desktop Entry Specification quotes a word of Exec, with the escapes of a string value on top.
QString execWord(QString word) {
    static const QRegularExpression special(R"((["`$\\]))");
    return '"' + word.replace(special, R"(\\1)").replace('\\', R"(\\)").replace('%', "%%").replace('\n', R"(\n)") + '"';
}

} // namespace

std::vector<InstalledProgram> installedPrograms() {
    return {};
}

// Linux has no registry: editors read conda's list of environments, and PATH.
QStringList registeredPythons() {
    return {};
}

void registerPython(Audience /*audience*/, const QString& /*tag*/, const PythonEntry& /*entry*/) {}

void unregisterPython(Audience /*audience*/, const QString& /*tag*/) {}

Launch shellAfter(const QString& script, const QString& command) {
    const QString then = command.isEmpty() ? QString() : " -i -c \"" + command + '"';
    return {"/bin/bash", "--rcfile \"" + QString(script).replace('"', R"(""")") + '"' + then, {}, true};
}

bool openTerminal(const Launch& shell) {
    return QProcess::startDetached("x-terminal-emulator",
                                   QStringList{"-e", shell.program} + QProcess::splitCommand(shell.arguments),
                                   shell.workingFolder);
}

QString shortcutPath(Audience audience, const QString& /*group*/, const QString& title) {
    const QString folder = audience == Audience::Everyone
                               ? "/usr/local/share/applications"
                               : QStandardPaths::writableLocation(QStandardPaths::ApplicationsLocation);
    return folder + '/' + title + ".desktop";
}

bool makeShortcut(const QString& path, const Launch& launch) {
    QStringList words{execWord(launch.program)};
    for (const QString& word : QProcess::splitCommand(launch.arguments)) {
        words << execWord(word);
    }
    const QString entry =
        QString("[Desktop Entry]\nType=Application\nName=%1\nExec=%2\nTerminal=%3\n")
            .arg(QFileInfo(path).completeBaseName(), words.join(' '), launch.inTerminal ? "true" : "false");
    return writeFileAndFolders(path, entry.toUtf8()).has_value();
}

} // namespace torchsetup
