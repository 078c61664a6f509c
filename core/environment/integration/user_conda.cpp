#include "environment/integration/user_conda.h"

#include "base/files.h"
#include "base/text.h"
#include "environment/environment.h"
#include "system/disks.h"
#include "system/programs.h"

#include <QDir>
#include <QStandardPaths>

#include <yaml-cpp/yaml.h>

namespace torchsetup {
namespace {

QString condaProgramIn(const QString& root) {
    return root + (hostOs == Os::Windows ? "/Scripts/conda.exe" : "/bin/conda");
}

QString environmentsList() {
    return QDir::homePath() + "/.conda/environments.txt";
}

QStringList configuredEnvsFolders(const QString& condarc) {
    QStringList folders;
    try {
        const YAML::Node settings = YAML::Load(readFile(condarc, mebibyte).value_or(QByteArray()).toStdString());
        for (const YAML::Node& entry : settings["envs_dirs"]) {
            const QString folder = QString::fromStdString(entry.Scalar());
            folders << QDir::cleanPath(folder.startsWith('~') ? QDir::homePath() + folder.mid(1) : folder);
        }
    } catch (const YAML::Exception&) {
        return {};
    }
    return folders;
}

QStringList usualCondaFolders() {
    QStringList parents{QDir::homePath(), "/opt"};
    if (hostOs == Os::Windows) {
        parents =
            QStringList{QDir::homePath(), qEnvironmentVariable("LOCALAPPDATA"), qEnvironmentVariable("ProgramData")} +
            fixedDrives();
    }
    QStringList folders;
    for (const QString& parent : parents) {
        for (const QFileInfo& folder :
             QDir(parent).entryInfoList({"*conda*", "miniforge*", "mambaforge*"}, QDir::Dirs)) {
            folders << folder.filePath();
        }
    }
    return folders;
}

} // namespace

bool isCondaRoot(const QString& folder) {
    return QFile::exists(folder + "/conda-meta/history") && QFile::exists(condaProgramIn(folder));
}

QStringList findCondaRoots() {
    QStringList folders;
    for (const QString& program : {qEnvironmentVariable("CONDA_EXE"), QStandardPaths::findExecutable("conda")}) {
        const QString real = QFileInfo(program).canonicalFilePath();
        folders << real.section('/', 0, -3) << real.section('/', 0, -4); // the second for Library/bin/conda.bat
    }
    for (const InstalledProgram& program : installedPrograms()) {
        folders << program.folder;
    }
    folders << environmentsKnownToConda() << usualCondaFolders();
    QStringList roots;
    for (const QString& folder : std::as_const(folders)) {
        if (!folder.isEmpty() && isCondaRoot(folder) && !roots.contains(QDir::cleanPath(folder), Qt::CaseInsensitive)) {
            roots << QDir::cleanPath(folder);
        }
    }
    return roots;
}

QStringList envsFoldersOf(const QString& condaRoot) {
    QStringList folders =
        configuredEnvsFolders(QDir::homePath() + "/.condarc") + configuredEnvsFolders(condaRoot + "/.condarc");
    folders << condaRoot + "/envs" << QDir::homePath() + "/.conda/envs";
    folders.removeIf([](const QString& folder) { return QDir::isRelativePath(folder); });
    folders.removeDuplicates();
    return folders;
}

Result<> addEnvsFolder(const QString& condaRoot, const QString& folder, const Task& task) {
    const auto append = [&](const QString& each) {
        const Command conda{condaProgramIn(condaRoot),
                            {"config", "--append", "envs_dirs", nativePath(each)},
                            activated(cleanVariables(QDir::tempPath()), {condaRoot}),
                            {},
                            std::chrono::minutes(2)};
        return runTool(conda,
                       Text::tr("conda could not add %1 to its envs_dirs; its .condarc may be broken.")
                           .arg(nativePath(folder)),
                       task)
            .map([](const auto&) {});
    };
    // A folder that is named in .condarc comes before conda's own, and would take over every `conda create`.
    const bool namesNone = configuredEnvsFolders(QDir::homePath() + "/.condarc").isEmpty();
    return (namesNone ? append(condaRoot + "/envs") : Result<>()).and_then([&] { return append(folder); });
}

QStringList environmentsKnownToConda() {
    const QString text = readText(environmentsList(), mebibyte).value_or(QString());
    return QDir::fromNativeSeparators(text).remove('\r').split('\n', Qt::SkipEmptyParts);
}

void setKnownToConda(const QString& prefix, bool isKnown) {
    const auto before = QFile::exists(environmentsList()) ? readFile(environmentsList(), mebibyte) : QByteArray();
    if (!before || environmentsKnownToConda().contains(prefix) == isKnown) {
        return;
    }
    // As bytes, so that the other lines stay exactly as they are.
    const QByteArray line = nativePath(prefix).toUtf8();
    QByteArrayList lines = before->split('\n');
    lines.removeIf([&](const QByteArray& each) { return each.trimmed().isEmpty() || each.trimmed() == line; });
    if (isKnown) {
        lines << line;
    }
    // Only a convenience, and the system drive may be full.
    std::ignore = writeFileAndFolders(environmentsList(), (lines << QByteArray()).join('\n'));
}

} // namespace torchsetup
