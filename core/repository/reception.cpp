#include "repository/reception.h"

#include "base/text.h"
#include "base/try.h"
#include "project/read/project_files.h"
#include "repository/project_zip.h"

#include <QRegularExpression>

#include <mutex>

namespace torchsetup {
namespace {

// A ZIP file or an address.
struct ProjectSource {
    QString zip;
    std::optional<RepositoryAddress> address;

    QString identity() const {
        const QFileInfo file(zip);
        return address ? address->shown()
                       : QString("%1|%2|%3").arg(zip).arg(file.size()).arg(file.lastModified().toSecsSinceEpoch());
    }

    QString folderName() const {
        static const QRegularExpression unusable(R"([<>:"|?*\\/\x00-\x1f]|\A[. ]+|[. ]+\z)");
        const QString name = (address ? address->name() : QFileInfo(zip).completeBaseName()).remove(unusable);
        return name.isEmpty() ? "project" : name;
    }
};

bool isFreePlace(const QString& folder) {
    return !isThere(folder) || (QFileInfo(folder).isDir() && entriesOf(folder).isEmpty());
}

bool wasFilledFrom(const QString& folder, const ProjectSource& source) {
    return readProjectMark(folder).value_or(ProjectMark()).source == source.identity();
}

// The `taken` folders are for the other projects of this request.
QString firstPlaceIn(const QString& parent, const ProjectSource& source, const QStringList& taken = {}) {
    QString folder = parent + '/' + source.folderName();
    for (int number = 2; taken.contains(folder) || (!isFreePlace(folder) && !wasFilledFrom(folder, source)); ++number) {
        folder = parent + '/' + source.folderName() + '-' + QString::number(number);
    }
    return folder;
}

Result<QString> choosePlace(const ProjectSource& source, const ReceptionSettings& settings, bool isOnlyOne,
                            const QStringList& taken) {
    if (settings.into.isEmpty()) {
        return firstPlaceIn(settings.usualParent(), source, taken);
    }
    const QString into = tidyPath(settings.into);
    if (!isOnlyOne) {
        return firstPlaceIn(into, source, taken);
    }
    if (isFreePlace(into) || wasFilledFrom(into, source)) {
        return into;
    }
    const QString inside = nativePath(firstPlaceIn(QFileInfo(into).isDir() ? into : parentOf(into), source));
    return suggesting(
        fail("folder-not-empty",
             Text::tr("%1 is not empty, and your files there are never overwritten.").arg(nativePath(into)), {}),
        {Text::tr("Put the project into %1.").arg(inside), "into", inside});
}

Result<> fillPreview(const ProjectSource& source, const QString& preview, bool isOffline, const Task& task) {
    ProjectMark mark{source.identity()};
    if (!source.address) {
        task.announceWork(Text::tr("Unpacking the project..."));
        const auto leftOut = unpackProjectZip(source.zip, preview, task);
        TRY(leftOut);
        mark.checkout.leftOut = *leftOut;
        return writeProjectMark(preview, mark);
    }
    if (isOffline) {
        return cannotBeMet("project-needs-network",
                           Text::tr("%1 cannot be downloaded without a network.").arg(mark.source),
                           Text::tr("Give the project's ZIP or its folder."));
    }
    task.announceWork(Text::tr("Fetching the project..."));
    const auto checkout = checkOut(*source.address, preview, task);
    TRY(checkout);
    mark.checkout = *checkout;
    return writeProjectMark(preview, mark);
}

// The wizard plans again at each edit, so a preview is kept until the program ends or it is moved to its place.
Result<Placement> placementOf(const ProjectSource& source, const QString& folder, bool isOffline, const Task& task) {
    static std::mutex mutex;
    static QHash<QString, std::shared_ptr<ScratchFolder>> kept;
    const std::scoped_lock lock(mutex);
    const QString key = source.identity() + '\n' + driveRootOf(folder);
    if (const Placement earlier{kept.value(key), folder}; earlier.scratch && wasFilledFrom(earlier.preview(), source)) {
        return earlier;
    }
    const QString parent = nearestExistingFolder(parentOf(folder));
    const Placement placement{std::make_shared<ScratchFolder>(parent + "/.torch-setup-XXXXXX"), folder};
    if (!placement.scratch->isValid()) {
        return cannotWrite(parent, placement.scratch->errorString());
    }
    TRY(fillPreview(source, placement.preview(), isOffline, task));
    kept.insert(key, placement.scratch);
    return placement;
}

void addSubmodules(Reception& reception, const QString& readable, const QString& lasting, bool isOffline) {
    QStringList unpinned;
    QStringList unfetched;
    for (const Submodule& submodule : missingSubmodules(readable)) {
        if (isOffline) {
            unfetched << submodule.path;
            continue;
        }
        reception.submodules.emplace_back(lasting, submodule);
        if (!submodule.isCommitKnown) {
            unpinned << submodule.path;
        }
    }
    if (!unfetched.isEmpty()) {
        reception.notes.push_back(
            {"submodules-missing", Note::Level::Warning,
             Text::tr("These submodules of the project are empty, and cannot be downloaded without a network: %1")
                 .arg(unfetched.join(", "))});
    }
    if (!unpinned.isEmpty()) {
        reception.notes.push_back(
            {"submodules-newest", Note::Level::Info,
             Text::tr("A ZIP does not say which commits of its submodules it needs, so the newest are downloaded: %1")
                 .arg(unpinned.join(", "))});
    }
}

Result<> receiveSource(Reception& reception, const ProjectSource& source, const QString& folder, bool isOffline,
                       const Task& task) {
    constexpr qsizetype mostNames = 6;
    QString readable = folder;
    if (!wasFilledFrom(folder, source)) {
        const auto placement = placementOf(source, folder, isOffline, task);
        TRY(placement);
        reception.placements.push_back(*placement);
        readable = placement->preview();
    }
    const Checkout checkout = readProjectMark(readable).value_or(ProjectMark()).checkout;
    const QString inner = checkout.inner.isEmpty() || !staysInside(checkout.inner) ? QString() : '/' + checkout.inner;
    reception.paths << readable + inner;
    reception.lastingPaths << folder + inner;
    reception.notes.push_back(
        {"project-folder", Note::Level::Info, Text::tr("The project's folder is %1").arg(nativePath(folder))});
    if (!checkout.leftOut.isEmpty()) {
        reception.notes.push_back({"files-left-out", Note::Level::Warning,
                                   Text::tr("Some of the project's files are left out, since they are links or have "
                                            "names that cannot be used here: %1")
                                       .arg(someOf(checkout.leftOut, mostNames))});
    }
    addSubmodules(reception, readable, folder, isOffline);
    return {};
}

} // namespace

bool isZipOrAddress(const QString& typed) {
    return parseRepositoryAddress(typed) || isProjectZip(tidyPath(typed));
}

QString shownProject(const QString& typed) {
    const auto address = parseRepositoryAddress(typed);
    return address ? address->shown() : nativePath(typed);
}

Result<Reception> receiveProjects(const QStringList& typed, const ReceptionSettings& settings, const Task& task) {
    const auto sources = std::ranges::count_if(typed, isZipOrAddress);
    if (sources == 0 && !settings.into.isEmpty()) {
        return wrongUsage("wrong-usage",
                          Text::tr("A folder to put the project into is only for a ZIP file or an address."), {});
    }
    Reception reception;
    QStringList taken;
    for (const QString& each : typed) {
        const QString path = tidyPath(each);
        if (isZipOrAddress(each)) {
            const ProjectSource source{path, parseRepositoryAddress(each)};
            const auto folder = choosePlace(source, settings, sources == 1, taken);
            TRY(folder);
            taken << *folder;
            TRY(receiveSource(reception, source, *folder, settings.isOffline, task));
            continue;
        }
        reception.paths << path;
        reception.lastingPaths << path;
        if (const QString folder = innerFolderOf(path); QFileInfo(folder).isDir()) {
            addSubmodules(reception, folder, folder, settings.isOffline);
        }
    }
    return reception;
}

} // namespace torchsetup
