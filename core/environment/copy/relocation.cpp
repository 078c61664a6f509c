#include "environment/copy/relocation.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/inventory/installed.h"
#include "environment/python/base_python.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {
namespace {

std::vector<LauncherEntry> entryPointsOf(const Distribution& distribution) {
    static const QRegularExpression entry(R"(\A([\w.+-]+)\s*=\s*(\S+))");
    std::vector<LauncherEntry> entries;
    QString section;
    for (const QString& line :
         readText(distribution.infoFolder + "/entry_points.txt", mebibyte).value_or(QString()).split('\n')) {
        if (line.startsWith('[')) {
            section = line.trimmed();
        } else if (const auto match = entry.match(line);
                   match.hasMatch() && (section == "[console_scripts]" || section == "[gui_scripts]")) {
            entries.push_back({match.captured(1), match.captured(2), section == "[gui_scripts]"});
        }
    }
    return entries;
}

// Empty for a launcher that finds Python by itself.
QString pythonNamedIn(const QString& launcher) {
    static const QRegularExpression inScript(
        R"re(\A#!(?|(/[^\n'"]*/python[\w.]*)\s|/bin/sh\n'''exec' ['"]?(/[^\n'"]*/python[\w.]*)))re");
    static const QRegularExpression inProgram(R"([A-Za-z]:[\\/][^\x00-\x1f":]*pythonw?\.exe)");
    const QString content = QString::fromUtf8(readFile(launcher, mebibyte).value_or(QByteArray()));
    if (hostOs == Os::Linux) {
        return inScript.match(content).captured(1);
    }
    return QDir::fromNativeSeparators(inProgram.match(content).captured());
}

} // namespace

std::vector<LauncherEntry> staleLaunchers(const Environment& environment) {
    const QDir pythonFolder(parentOf(environment.python()));
    std::vector<LauncherEntry> stale;
    for (const Distribution& distribution : installedIn(environment.prefix)) {
        for (const LauncherEntry& entry : entryPointsOf(distribution)) {
            const QString python =
                pythonNamedIn(scriptsFolderIn(environment.prefix) + '/' + executableName(entry.name));
            if (!python.isEmpty() && QDir(parentOf(python)) != pythonFolder &&
                std::ranges::count(stale, entry.name, &LauncherEntry::name) == 0) {
                stale.push_back(entry);
            }
        }
    }
    return stale;
}

Result<> rewriteVenvActivation(const Environment& environment, const QString& staging, const QString& temporaryFolder,
                               const Task& task) {
    const QString script =
        scriptsFolderIn(environment.prefix) + (hostOs == Os::Windows ? "/activate.bat" : "/activate");
    const QRegularExpression thisFolder(QRegularExpression::escape(nativePath(environment.prefix)) + R"(['"\r\n)])");
    if (environment.kind != EnvironmentKind::Venv ||
        readText(script, mebibyte).value_or(QString()).contains(thisFolder)) {
        return {};
    }
    const QString fresh = staging + "/v";
    TRY(createVenv(environment.python(), false, environment.prefix, fresh, temporaryFolder, task));
    for (const QFileInfo& file : QDir(scriptsFolderIn(fresh)).entryInfoList({"activate*"}, QDir::Files)) {
        if (!renameEntry(file.filePath(), scriptsFolderIn(staging) + '/' + file.fileName())) {
            return cannotWrite(staging, {});
        }
    }
    return deleteScratchFolder(fresh) ? Result<>() : cannotWrite(fresh, {});
}

} // namespace torchsetup
