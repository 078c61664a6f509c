#include "setup/place.h"

#include "base/files.h"
#include "base/text.h"
#include "python/base_python.h"
#include "python/environment.h"
#include "python/installed.h"
#include "python/micromamba.h"
#include "python/miniforge.h"
#include "python/user_conda.h"
#include "setup/environment_lock.h"
#include "setup/locations.h"
#include "setup/own_program.h"
#include "setup/path_limit.h"
#include "setup/records.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {
namespace {

constexpr const char* miniforgeEnvs = "/miniforge3/envs";

// Whatever its record says.
bool hasWorkingTorch(const QString& prefix) {
    const auto environment = Environment::open(prefix);
    const auto hasTorch = [](const QString& site) { return QFile::exists(site + "/torch/__init__.py"); };
    return environment && std::ranges::any_of(sitePackagesIn(prefix), hasTorch) &&
           importsTorch(environment->python(), {});
}

bool isTaken(const QString& prefix) {
    // What a killed install left is ours to take up again.
    const auto isOurs = [&](const QFileInfo& entry) {
        return entry.filePath() == lockPathIn(prefix) ||
               (entry.filePath() == ownFolderIn(prefix) && filesAt(entry).isEmpty());
    };
    return QFileInfo(prefix).isFile() ||
           (!std::ranges::all_of(entriesOf(prefix), isOurs) && (!isHalfMade(prefix) || hasWorkingTorch(prefix)));
}

QString freeName(const QStringList& folders) {
    QString name = "pytorch";
    const auto holdsIt = [&](const QString& folder) { return isTaken(folder + '/' + name); };
    for (int number = 2; std::ranges::any_of(folders, holdsIt); ++number) {
        name = "pytorch-" + QString::number(number);
    }
    return name;
}

bool isInOneDrive(const QString& path) {
    static const QRegularExpression synced(R"(/OneDrive( - [^/]*)?(/|\z))", QRegularExpression::CaseInsensitiveOption);
    return path.contains(synced);
}

QString bestEnvsFolder(const QStringList& condaFolders) {
    constexpr qint64 roomForTorch = 12 * gibibyte;
    const QString ours = environmentsFolder();
    for (const QString& folder : condaFolders) {
        const bool isRoomy = freeSpace(folder) >= std::min(roomForTorch, freeSpace(ours) - gibibyte);
        if (isAscii(folder) && !isInOneDrive(folder) && isRoomy && hasRoomForNames(folder + "/pytorch-99") &&
            canCreateIn(folder)) {
            return folder;
        }
    }
    return condaFolders.isEmpty() ? ours : ours + "/envs";
}

QString proposePrefix(const Wishes& wishes, const QStringList& condaFolders, bool installsMiniforge) {
    if (wishes.allUsers) {
        return sharedProgramFolder() + "/envs/" + (wishes.name.isEmpty() ? "pytorch" : wishes.name);
    }
    // A lab runs the same command again, and must then meet the same environment.
    for (const QString& prefix :
         wishes.bundle.isEmpty() || !wishes.name.isEmpty() ? QStringList() : knownEnvironments()) {
        if (readRecord(prefix).value_or(EnvironmentRecord()).isFromBundle) {
            return prefix;
        }
    }
    const QString folder = installsMiniforge ? environmentsFolder() + miniforgeEnvs : bestEnvsFolder(condaFolders);
    const QStringList folders = condaFolders + QStringList{folder};
    for (const QString& each : wishes.name.isEmpty() ? QStringList() : folders) {
        if (isTaken(each + '/' + wishes.name)) {
            return each + '/' + wishes.name;
        }
    }
    return folder + '/' + (wishes.name.isEmpty() ? freeName(folders) : wishes.name);
}

EnvironmentKind kindOfNew(const Wishes& wishes, Os target) {
    const bool prefersVenv =
        !wishes.basePython.isEmpty() || (hostOs == Os::Linux && target == Os::Linux && Micromamba::locate().isEmpty());
    return wishes.environmentKind.value_or(prefersVenv && !wishes.viaConda ? EnvironmentKind::Venv
                                                                           : EnvironmentKind::Conda);
}

} // namespace

QString Place::name() const {
    return isCondaRoot(prefix) ? "base" : QFileInfo(prefix).fileName();
}

QString Place::cacheFolder() const {
    // Miniforge's installer needs its own folder to be empty.
    return exists ? cacheFolderForExisting(prefix) : cacheFolderFor(installsMiniforge ? condaRoot : prefix);
}

std::vector<Note> Place::notes() const {
    std::vector<Note> all;
    if (exists && isCondaRoot(prefix)) {
        all.push_back({"base-environment", Note::Level::Warning,
                       Text::tr("This is conda's base environment. PyTorch here can break conda itself and clash with "
                                "its NumPy; a new environment is safer.")});
    }
    if (couldBeNamed && !addsEnvsFolder) {
        all.push_back(
            {"not-in-envs-dirs", Note::Level::Info,
             Text::tr("conda's own envs folder is short of space, or its path is too long or not ASCII, so the "
                      "environment goes into %1. "
                      "For \"conda activate %2\" to find it, add that folder to conda's envs_dirs (--add-envs-dir).")
                 .arg(nativePath(QFileInfo(prefix).path()), name())});
    }
    if (isInOneDrive(prefix)) {
        all.push_back(
            {"onedrive", Note::Level::Warning,
             Text::tr("This folder is in OneDrive, which would upload gigabytes and lock files. Choose another.")});
    }
    return all;
}

Result<Place> choosePlace(const Wishes& wishes, Os target) {
    static const QRegularExpression plainName(R"(\A(\w[\w.-]*)?\z)");
    if (!wishes.name.contains(plainName) || (!wishes.name.isEmpty() && !wishes.prefix.isEmpty())) {
        return wrongUsage("bad-name", Text::tr("\"%1\" cannot be the environment's name.").arg(wishes.name),
                          Text::tr("Use English letters, digits and hyphens, and give either a name or a folder."));
    }
    Place place{.kind = kindOfNew(wishes, target)};
    const bool isOurConda = place.kind == EnvironmentKind::Conda && target == hostOs && !wishes.allUsers;
    place.condaRoot = isOurConda ? findCondaRoots().value(0) : QString();
    place.installsMiniforge = isOurConda && wishes.miniforge && place.condaRoot.isEmpty();
    QStringList condaFolders = place.condaRoot.isEmpty() ? QStringList() : envsFoldersOf(place.condaRoot);
    place.prefix = !wishes.prefix.isEmpty() ? tidyPath(wishes.prefix)
                   : wishes.name == "base" && !place.condaRoot.isEmpty()
                       ? place.condaRoot
                       : proposePrefix(wishes, condaFolders, place.installsMiniforge);
    place.isHalfMade = target == hostOs && isHalfMade(place.prefix) && !hasWorkingTorch(place.prefix);
    if (const auto there = Environment::open(place.prefix); there && target == hostOs && !place.isHalfMade) {
        place.prefix = there->prefix;
        place.kind = there->kind;
        place.exists = true;
        place.installsMiniforge = false;
    }
    const QString parent = QFileInfo(place.prefix).path();
    if (place.installsMiniforge) {
        place.condaRoot =
            parent.endsWith(miniforgeEnvs) ? QFileInfo(parent).path() : QDir(parent).filePath("miniforge3");
        condaFolders = {place.condaRoot + "/envs"};
    }
    place.isNamed = place.prefix == place.condaRoot || std::ranges::any_of(condaFolders, [&](const QString& folder) {
                        return QDir(folder) == QDir(parent);
                    });
    const bool isOursToName = !place.condaRoot.isEmpty() && !place.isNamed && !place.exists;
    place.couldBeNamed = isOursToName && parent == environmentsFolder() + "/envs";
    place.addsEnvsFolder = isOursToName && wishes.addEnvsDir;
    return place;
}

Result<> checkPlace(const Place& place, qint64 neededBytes) {

    if (isTaken(place.prefix) || (place.installsMiniforge && QFile::exists(place.condaRoot))) {
        return folderNotEmpty(isTaken(place.prefix) ? place.prefix : place.condaRoot);
    }
    const auto instead = [] {
        return Text::tr("Use a plain folder, such as %1")
            .arg(nativePath(environmentsFolder() + '/' + freeName({environmentsFolder()})));
    };
    // cmd, and with it every activation script, reads % and ^ even inside quotes.
    static const QRegularExpression forbidden(hostOs == Os::Windows ? R"([<>"|?*;%^]|(?<!^.):)" : ":");
    if (const auto match = forbidden.match(place.prefix); match.hasMatch()) {
        return fail("bad-folder-name",
                    Text::tr("An environment's folder cannot have %1 in its path.").arg(match.captured()), instead());
    }
    if (place.installsMiniforge && !suitsMiniforge(place.condaRoot)) {
        return fail("bad-folder-name",
                    Text::tr("Miniforge cannot be installed under a path with spaces, Chinese or unusual signs."),
                    instead());
    }
    if (!canCreateIn(place.prefix)) {
        return cannotWrite(place.prefix, {});
    }
    return checkSpace(place.prefix, neededBytes);
}

} // namespace torchsetup
