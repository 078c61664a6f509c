#include "operations/facts/target.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/change/lock.h"
#include "environment/default_drive.h"
#include "environment/environment.h"
#include "environment/integration/user_conda.h"
#include "environment/inventory/installed.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "environment/python/base_python.h"
#include "packages/conda/micromamba.h"
#include "packages/conda/miniforge.h"
#include "packages/path_limit.h"
#include "project/read/project_files.h"
#include "repository/git/address.h"
#include "repository/reception.h"
#include "system/file_tree.h"
#include "system/host.h"
#include "system/quota.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

constexpr const char* miniforgeEnvs = "/miniforge3/envs";

// Whatever its record says.
bool hasWorkingTorch(const QString& prefix, const Task& task) {
    const auto environment = Environment::open(prefix);
    const auto hasTorch = [](const QString& site) { return QFile::exists(site + "/torch/__init__.py"); };
    return environment && std::ranges::any_of(sitePackagesIn(prefix), hasTorch) && !lacksTorchDependencies(prefix) &&
           importsTorch(environment->python(), task);
}

bool isTaken(const QString& prefix) {
    // What a killed install left is ours to take up again.
    const auto isOurs = [&](const QFileInfo& entry) {
        return entry.filePath() == lockPathIn(prefix) ||
               (entry.filePath() == ownFolderIn(prefix) && filesAt(entry).isEmpty());
    };
    return QFileInfo(prefix).isFile() || !(std::ranges::all_of(entriesOf(prefix), isOurs) || isHalfMade(prefix));
}

// The project's name, as far as it suits a folder and conda.
QString nameAfterProject(const Request& request) {
    static const QRegularExpression unsuitable(R"([-_](main|master)( ?\(\d+\))?\z|[^\w.-])");
    static const QRegularExpression edges(R"(\A[\W_]+|[\W_]+\z)");
    constexpr qsizetype longest = 20;
    const QString typed = request.workload.projects.value(0);
    const auto address = parseRepositoryAddress(typed);
    QString name;
    if (address || isZipOrAddress(typed)) {
        name = address ? address->name() : QFileInfo(tidyPath(typed)).completeBaseName();
    } else if (!typed.isEmpty()) {
        // A project that is still to be copied here is not there yet.
        const QString path = tidyPath(typed);
        const QFileInfo root(isThere(path) ? sourceRootOf(path) : path);
        name = root.isFile() ? QString() : root.fileName();
    }
    name = name.toLower().replace(' ', '-').replace("-(", "(").remove(unsuitable).left(longest).remove(edges);
    const QStringList taken{"base", "root", "envs", "projects", "miniforge3", "con", "aux", "nul", "prn"};
    return name.isEmpty() || taken.contains(name) ? "pytorch" : name;
}

QString freeName(const QString& stem, const QStringList& folders, const Task& task) {
    QString name = stem;
    const auto holdsIt = [&](const QString& folder) {
        const QString prefix = folder + '/' + name;
        return isTaken(prefix) || (isHalfMade(prefix) && hasWorkingTorch(prefix, task));
    };
    for (int number = 2; std::ranges::any_of(folders, holdsIt); ++number) {
        name = stem + '-' + QString::number(number);
    }
    return name;
}

bool isInOneDrive(const QString& path) {
    static const QRegularExpression synced(R"(/OneDrive( - [^/]*)?(/|\z))", QRegularExpression::CaseInsensitiveOption);
    return path.contains(synced);
}

QString bestEnvsFolder(const QStringList& condaFolders, const Catalog& catalog) {
    constexpr qint64 roomForTorch = 12 * gibibyte;
    const QString ours = environmentsFolder();
    for (const QString& folder : condaFolders) {
        const bool isRoomy = roomIn(folder) >= std::min(roomForTorch, roomIn(ours) - gibibyte);
        const bool staysThere =
            hostOs == Os::Windows ? suitsEnvironments(volumeOf(folder)) : !volumeOf(folder).isOfWindows();
        if (isAscii(folder) && !isInOneDrive(folder) && isRoomy && staysThere &&
            hasRoomForNames(folder + "/pytorch-99", catalog.packages.longestPaths) && canCreateIn(folder)) {
            return folder;
        }
    }
    return condaFolders.isEmpty() ? ours : ours + "/envs";
}

QString proposePrefix(const Request& request, const QStringList& condaFolders, bool installsMiniforge,
                      const Context& context) {
    const QString name = request.target.name.trimmed();
    if (request.target.allUsers) {
        return sharedProgramFolder() + "/envs/" + (name.isEmpty() ? "pytorch" : name);
    }
    // A lab runs the same command again, and must then meet the same environment.
    if (!request.bundleFolder().isEmpty() && name.isEmpty()) {
        for (const QString& prefix : knownEnvironments()) {
            if (readRecord(prefix).value_or(EnvironmentRecord()).isFromBundle) {
                return prefix;
            }
        }
    }
    const QString folder =
        installsMiniforge ? environmentsFolder() + miniforgeEnvs : bestEnvsFolder(condaFolders, context.catalog);
    const QStringList folders = condaFolders + QStringList{folder};
    if (name.isEmpty()) {
        const QString stem = nameAfterProject(request);
        const bool fits = hasRoomForNames(folder + '/' + stem + "-99", context.catalog.packages.longestPaths);
        return folder + '/' + freeName(fits ? stem : "pytorch", folders, context.task);
    }
    const auto holding = std::ranges::find_if(
        folders, [&](const QString& each) { return isTaken(each + '/' + name) || isHalfMade(each + '/' + name); });
    return (holding == folders.end() ? folder : *holding) + '/' + name;
}

EnvironmentKind kindOfNew(const Request& request, Os os) {
    // A bundle brings its own micromamba.
    const bool lacksMicromamba =
        hostOs == Os::Linux && os == Os::Linux && request.bundleFolder().isEmpty() && Micromamba::locate().isEmpty();
    const bool prefersVenv = (!request.target.basePython.isEmpty() || lacksMicromamba) && !request.isViaConda();
    return request.target.kind.value_or(prefersVenv ? EnvironmentKind::Venv : EnvironmentKind::Conda);
}

} // namespace

QString Target::name() const {
    return isCondaRoot(prefix) ? "base" : QFileInfo(prefix).fileName();
}

std::vector<Note> Target::notes() const {
    std::vector<Note> all;
    if (exists && isCondaRoot(prefix)) {
        all.push_back({"base-environment", Note::Level::Warning,
                       Text::tr("This is conda's base environment. PyTorch here can break conda itself and clash with "
                                "its NumPy; a new environment is safer.")});
    }
    if (couldBeNamed && !addsEnvsFolder) {
        all.push_back(
            {"not-in-envs-dirs",
             Note::Level::Info,
             Text::tr("conda's own envs folder is short of space, on a portable drive, or has a path that is too long "
                      "or not ASCII, so the "
                      "environment goes into %1.")
                 .arg(nativePath(QFileInfo(prefix).path())),
             {{Text::tr("For \"conda activate %1\" to find it, add that folder to conda's envs_dirs.").arg(name()),
               "add-envs-dir"}}});
    }
    if (isInOneDrive(prefix)) {
        all.push_back(
            {"onedrive", Note::Level::Warning,
             Text::tr("This folder is in OneDrive, which would upload gigabytes and lock files. Choose another.")});
    }
    if (hostOs == Os::Linux && prefix.contains(' ') && (prefix.contains('$') || prefix.contains('`'))) {
        all.push_back({"launchers-may-fail", Note::Level::Warning,
                       Text::tr("Under a path with both a space and $ or `, the commands that pip installs cannot "
                                "start. Choose another folder.")});
    }
    return all;
}

Result<Target> chooseTarget(const Request& request, const Context& context, Os os) {
    const TargetRequest& asked = request.target;
    static const QRegularExpression plainName(R"(\A(\w[\w.-]*)?\z)");
    if (!asked.name.trimmed().contains(plainName) || (!asked.name.isEmpty() && !asked.prefix.isEmpty())) {
        return wrongUsage("bad-name", Text::tr("\"%1\" cannot be the environment's name.").arg(asked.name),
                          Text::tr("Use English letters, digits and hyphens, and give either a name or a folder."));
    }
    Target target{.kind = kindOfNew(request, os)};
    const bool isOurConda = target.kind == EnvironmentKind::Conda && os == hostOs && !asked.allUsers;
    target.condaRoot = isOurConda ? findCondaRoots().value(0) : QString();
    target.installsMiniforge = isOurConda && asked.miniforge && target.condaRoot.isEmpty();
    QStringList condaFolders = target.condaRoot.isEmpty() ? QStringList() : envsFoldersOf(target.condaRoot);
    if (!asked.prefix.isEmpty()) {
        target.prefix = tidyPath(asked.prefix);
    } else if (asked.name.trimmed() == "base" && !target.condaRoot.isEmpty()) {
        target.prefix = target.condaRoot;
    } else {
        target.prefix = proposePrefix(request, condaFolders, target.installsMiniforge, context);
    }
    target.isHalfMade = os == hostOs && isHalfMade(target.prefix) && !hasWorkingTorch(target.prefix, context.task);
    if (context.task.isCancelled()) {
        return cancelled();
    }
    if (const auto there = Environment::open(target.prefix); there && os == hostOs && !target.isHalfMade) {
        target.prefix = there->prefix;
        target.kind = there->kind;
        target.exists = true;
        target.installsMiniforge = false;
    }
    const QString parent = QFileInfo(target.prefix).path();
    if (target.installsMiniforge) {
        target.condaRoot =
            parent.endsWith(miniforgeEnvs) ? QFileInfo(parent).path() : QDir(parent).filePath("miniforge3");
        condaFolders = {target.condaRoot + "/envs"};
    }
    target.isNamed = target.prefix == target.condaRoot || std::ranges::any_of(condaFolders, [&](const QString& folder) {
                         return QDir(folder) == QDir(parent);
                     });
    const bool isOursToName = !target.condaRoot.isEmpty() && !target.isNamed && !target.exists;
    target.couldBeNamed = isOursToName && parent == environmentsFolder() + "/envs";
    target.addsEnvsFolder = isOursToName && asked.addEnvsDir;
    target.cacheFolder = cacheFolderFor(target.prefix);
    return target;
}

Result<> checkTarget(const Target& target, qint64 neededBytes) {

    if (isTaken(target.prefix) || (target.installsMiniforge && QFile::exists(target.condaRoot))) {
        return folderNotEmpty(isTaken(target.prefix) ? target.prefix : target.condaRoot);
    }
    const auto instead = [] {
        return Text::tr("Use a plain folder, such as %1")
            .arg(nativePath(environmentsFolder() + '/' + freeName("pytorch", {environmentsFolder()}, {})));
    };
    // cmd, and with it every activation script, reads % and ^ even inside quotes.
    // On Linux, conda pastes the path between single quotes in Python's own source.
    const char* onLinux = target.kind == EnvironmentKind::Conda ? "[:']" : ":";
    const QRegularExpression forbidden(hostOs == Os::Windows ? R"([<>"|?*;%^]|(?<!^.):)" : onLinux);
    if (const auto match = forbidden.match(target.prefix); match.hasMatch()) {
        return fail("bad-folder-name",
                    Text::tr("An environment's folder cannot have %1 in its path.").arg(match.captured()), instead());
    }
    if (target.installsMiniforge && !suitsMiniforge(target.condaRoot)) {
        return fail(
            "bad-folder-name",
            Text::tr("Miniforge cannot be installed under a long path, or one with spaces, Chinese or unusual signs."),
            instead());
    }
    using enum QStandardPaths::StandardLocation;
    for (const auto place : {DesktopLocation, DocumentsLocation, DownloadLocation}) {
        if (QDir(target.prefix) == QDir(QStandardPaths::writableLocation(place))) {
            const QString inside = nativePath(target.prefix + "/pytorch");
            return suggesting(fail("bad-folder-name",
                                   Text::tr("An environment has thousands of files, so it needs a folder of its own."),
                                   {}),
                              {Text::tr("Put it into %1.").arg(inside), "prefix", inside});
        }
    }
    if (!canCreateIn(target.prefix)) {
        return cannotWrite(target.prefix, {});
    }
    if (isWsl() && volumeOf(target.prefix).isOfWindows()) {
        return fail(
            "bad-folder-name",
            Text::tr("%1 is on a drive of Windows, where an environment is very slow in WSL.").arg(target.prefix),
            instead());
    }
    return checkRoom(target.prefix, neededBytes);
}

} // namespace torchsetup
