#include "repository/submodules.h"

#include "base/text.h"
#include "base/try.h"
#include "repository/tree_writer.h"
#include "system/file_tree.h"
#include "system/process.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace torchsetup {
namespace {

// Empty unless the folder is a clone that the user made.
QString gitOfClone(const QString& folder) {
    return QFile::exists(folder + "/.git") && !readProjectMark(folder) ? QStandardPaths::findExecutable("git")
                                                                       : QString();
}

QString settingIn(const QString& section, const QString& key) {
    const QRegularExpression line(R"(^\s*)" + key + R"re(\s*=\s*"?(.*?)"?\s*$)re", QRegularExpression::MultilineOption);
    return line.match(section).captured(1);
}

std::vector<Submodule> missingIn(const QString& folder, const ProjectMark& mark) {
    const auto parent = parseRepositoryAddress(mark.source);
    std::vector<Submodule> missing;
    for (const QString& section : readText(folder + "/.gitmodules", mebibyte).value_or(QString()).split("[submodule")) {
        const QString path = QDir::cleanPath(settingIn(section, "path"));
        const QString inside = folder + '/' + path;
        if (path.isEmpty() || !staysInside(path) || path.split('/').contains(".git", Qt::CaseInsensitive) ||
            isBehindLink(inside, folder) ||
            (isThere(inside) && !(isFolder(QFileInfo(inside)) && entriesOf(inside).isEmpty()))) {
            continue;
        }
        // A line may outlive the submodule that it was for.
        if (!mark.checkout.commit.isEmpty() && !mark.checkout.submodules.contains(path)) {
            continue;
        }
        QString url = settingIn(section, "url");
        if (parent && url.startsWith('.')) {
            url = QUrl(parent->url.toString() + '/').resolved(QUrl(url)).toString();
        }
        Submodule& submodule =
            missing.emplace_back(path, parseRepositoryAddress(url), mark.checkout.submodules.contains(path));
        if (const QString branch = settingIn(section, "branch"); submodule.address) {
            submodule.address->place = mark.checkout.submodules.value(path, branch == "." ? QString() : branch);
        }
    }
    return missing;
}

Result<> fetchWithGit(const QString& git, const QString& folder, const Submodule& submodule, const Task& task) {
    Command update{git, {"submodule", "update", "--init", "--recursive", "--checkout", "--", submodule.path}};
    update.workingFolder = folder;
    update.environment.insert("GIT_TERMINAL_PROMPT", "0");
    const auto outcome = runProcess(update, task);
    TRY(outcome);
    if (!outcome->succeeded()) {
        return fail("repository-unreachable", outcome->allText().section('\n', -1), {}, outcome->allText());
    }
    return {};
}

Result<> fetchNested(const QString& folder, const Submodule& submodule, int levelsLeft, const Task& task) {
    if (!submodule.address) {
        return fail("no-such-repository", Text::tr("Its address cannot be told from the project's files."), {});
    }
    const ScratchFolder scratch(folder + "/.torch-setup-XXXXXX");
    if (!scratch.isValid()) {
        return cannotWrite(folder, scratch.errorString());
    }
    const QString files = scratch.filePath("files");
    const auto checkout = checkOut(*submodule.address, files, task);
    TRY(checkout);
    for (const Submodule& inner :
         levelsLeft > 0 ? missingIn(files, {submodule.address->shown(), *checkout}) : std::vector<Submodule>()) {
        TRY(fetchNested(files, inner, levelsLeft - 1, task));
    }
    return moveToFreePlace(files, folder + '/' + submodule.path);
}

} // namespace

std::vector<Submodule> missingSubmodules(const QString& folder) {
    std::vector<Submodule> missing = missingIn(folder, readProjectMark(folder).value_or(ProjectMark()));
    if (!missing.empty() && !gitOfClone(folder).isEmpty()) {
        // git makes an empty folder for each that the commit has.
        std::erase_if(missing, [&](const Submodule& each) { return !isThere(folder + '/' + each.path); });
        for (Submodule& each : missing) {
            each.isCommitKnown = true;
        }
    }
    return missing;
}

Result<> fetchSubmodule(const QString& folder, const Submodule& submodule, const Task& task) {
    constexpr int mostLevels = 4;
    const QString git = gitOfClone(folder);
    return git.isEmpty() ? fetchNested(folder, submodule, mostLevels, task)
                         : fetchWithGit(git, folder, submodule, task);
}

Result<> moveToFreePlace(const QString& from, const QString& to) {
    if (!isThere(to)) {
        return renameEntry(from, to) ? Result<>() : cannotWrite(to, {});
    }
    if (!QFileInfo(to).isDir() || !entriesOf(to).isEmpty()) {
        return folderNotEmpty(to);
    }
    // The folder itself stays, since it may be someone's current one.
    for (const QFileInfo& entry : entriesOf(from)) {
        if (!renameEntry(entry.filePath(), to + '/' + entry.fileName())) {
            return cannotWrite(to, {});
        }
    }
    return {};
}

} // namespace torchsetup
