#include "doctor/selftest/disk_tests.h"

#include "base/files.h"
#include "base/held_files.h"
#include "environment/default_drive.h"
#include "environment/paths.h"
#include "system/file_tree.h"
#include "system/host.h"

#include <QDir>

#include <thread>

namespace torchsetup {
namespace {

Check describeDrive(const QString& root) {
    const Volume volume = volumeOf(root);
    QStringList facts{volume.fileSystem, Text::tr("%1 free").arg(formatBytes(std::max<qint64>(freeSpace(root), 0)))};
    if (hostOs == Os::Windows) {
        facts << QStringList{Text::tr("built in"), Text::tr("portable"), Text::tr("on no known bus")}.at(
            static_cast<int>(volume.bus));
        facts << (volume.isRotating ? Text::tr("rotating") : QString())
              << (suitsEnvironments(volume) ? QString() : Text::tr("never proposed for an environment"));
    }
    facts.removeAll(QString());
    // A mount point on Linux may hold a name.
    return {"drive", Check::Status::Pass,
            (hostOs == Os::Windows ? nativePath(root) + ' ' : QString()) + facts.join(", ")};
}

Check testLongPaths(const QString& folder) {
    const QString deep = folder + QString('/' + QString(60, 'd')).repeated(5) + "/file";
    if (!writeFileAndFolders(deep, "x") || readFile(deep, kibibyte) != QByteArray("x") || !deleteFile(deep)) {
        return {"long-paths", Check::Status::Fail, Text::tr("A path of over 300 characters could not be used.")};
    }
    return {"long-paths", Check::Status::Pass,
            longPathsEnabled() == false
                ? Text::tr("Torch Setup can use long paths. Windows keeps other programs to 259 characters.")
                : Text::tr("Long paths work.")};
}

// Holds the file open for a moment, as a virus scanner does. Gives whether that refused the change.
template <class Change>
bool isRefusedWhileHeld(const QString& file, const Change& change, std::jthread& releaser) {
    auto held = std::make_unique<QFile>(file);
    held->open(QIODevice::ReadOnly);
    const bool isRefused = !change();
    releaser = std::jthread([held = std::move(held)] {
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
        held->close();
    });
    return isRefused;
}

Check testRenameOfHeld(const QString& id, const QString& what, const QString& from, const QString& file) {
    const QString to = from + "-renamed";
    std::jthread releaser;
    if (!writeFileAndFolders(file, "x")) {
        return {id, Check::Status::Fail, Text::tr("%1 could not be made.").arg(what)};
    }
    if (!isRefusedWhileHeld(file, [&] { return renameOnce(from, to); }, releaser)) {
        return {id, Check::Status::Pass, Text::tr("%1 was renamed at once.").arg(what)};
    }
    if (renameEntry(from, to)) {
        return {id, Check::Status::Pass, Text::tr("%1 was renamed once it was let go.").arg(what)};
    }
    return {id, Check::Status::Fail, Text::tr("%1 could not be renamed, even after it was let go.").arg(what)};
}

Check testHardLinks(const QString& folder) {
    const QString first = folder + "/first";
    const QString second = folder + "/second";
    if (!writeFile(first, "x") || !linkFile(first, second)) {
        return {"hard-links", Check::Status::Warn,
                Text::tr("The drive has no hard links, so environments cannot share files.")};
    }
    const bool works = hardLinkCount(first) == 2 && isSameFile(first, second) && deleteFile(first) &&
                       readFile(second, kibibyte) == QByteArray("x");
    return {"hard-links", works ? Check::Status::Pass : Check::Status::Fail,
            works ? Text::tr("Hard links work.") : Text::tr("A hard link was made, but does not behave as one.")};
}

Check testFolderLinks(const QString& folder, const Task& task) {
    const QString kept = folder + "/target/file";
    makeFolder(folder + "/outer");
    if (writeFileAndFolders(kept, "x") && hostOs == Os::Windows) {
        std::ignore = runProcess({.program = systemLibraryFolder() + "/cmd.exe",
                                  .workingFolder = folder,
                                  .timeout = std::chrono::seconds(30),
                                  .unquotedTail = R"(/d /c mklink /J outer\link target)"},
                                 task);
    } else {
        QFile::link(folder + "/target", folder + "/outer/link");
    }
    if (!QFile::exists(folder + "/outer/link/file")) {
        return {"folder-links", Check::Status::Skip, Text::tr("No link to a folder could be made.")};
    }
    const bool isSafe = deleteScratchFolder(folder + "/outer") && QFile::exists(kept);
    return {"folder-links", isSafe ? Check::Status::Pass : Check::Status::Fail,
            isSafe ? Text::tr("Deleting a link to a folder leaves that folder alone.")
                   : Text::tr("A link to a folder was not deleted as a link.")};
}

} // namespace

std::vector<Check> testDisks(const Task& task) {
    const CancellableRetries retries(task.stop);
    std::vector<Check> checks;
    std::ranges::transform(fixedDrives(), std::back_inserter(checks), describeDrive);
    const ScratchFolder scratch(QDir(nearestExistingFolder(environmentsFolder())).filePath(".torch-setup-XXXXXX"));
    if (!scratch.isValid()) {
        checks.push_back(
            {"scratch-folder", Check::Status::Fail, Text::tr("No folder can be made where environments would go.")});
        return checks;
    }
    const QString folder = scratch.path();
    checks.insert(checks.end(),
                  {testLongPaths(folder),
                   testRenameOfHeld("held-file", Text::tr("An open file"), folder + "/open", folder + "/open"),
                   testRenameOfHeld("held-folder", Text::tr("A folder with an open file"), folder + "/busy",
                                    folder + "/busy/open"),
                   testHardLinks(folder), testFolderLinks(folder, task)});
    return checks;
}

} // namespace torchsetup
