#include "environment/change/swap.h"

#include "environment/change/kept_files.h"
#include "environment/change/stored_change.h"
#include "packaging/requirement.h"
#include "system/disks.h"
#include "system/file_tree.h"

#include "base/held_files.h"
#include "base/try.h"
#include "catalog/companions.h"
#include <QDir>
#include <QSet>

namespace torchsetup {
namespace {

QStringList leavingRecords(const QStringList& present, const QStringList& staged, const SwapOptions& options) {
    QStringList condaNames = options.replacedCondaPackages;
    QStringList pipNames;
    for (const QString& record : staged) {
        (record.endsWith(".json") ? condaNames : pipNames) << packageOfRecord(record);
    }
    QStringList leaving;
    for (const QString& record : present) {
        const QString name = packageOfRecord(record);
        const auto replacesIt = [&](const QString& coming) {
            return coming == name || haveSameFiles(options.sameFiles, coming, name);
        };
        if (!record.endsWith(".json") && options.removedPackages.contains(name)) {
            leaving << record;
        } else if (!record.endsWith(".json") && std::ranges::any_of(pipNames, replacesIt)) {
            leaving << record;
            condaNames << name; // only then is conda's package of that name the same project
        }
    }
    for (const QString& name : std::as_const(pipNames)) {
        condaNames += options.condaParts.value(name);
    }
    for (QString& name : condaNames) {
        name = normalisedProject(name);
    }
    for (const QString& record : present) {
        if (record.endsWith(".json") && condaNames.contains(packageOfRecord(record))) {
            leaving << record;
        }
    }
    return leaving;
}

class SwapPlanner {
public:
    SwapPlanner(QString prefix, SwapOptions options)
        : prefix_(std::move(prefix)), staging_(stagingFolderIn(prefix_)), options_(std::move(options)),
          present_(packageRecordsIn(prefix_)), sites_(sitePackagesIn(prefix_)) {}

    Result<JournalFile> plan() {
        const OwnFiles staged = OwnFiles::staged(staging_);
        leaving_ = leavingRecords(present_, staged.packages, options_);
        for (const QString& folder : takeOutLeavingPackages()) {
            TRY(checkNotInUse(folder));
        }
        JournalFile change{.packages = staged.packages, .files = staged.files};
        for (const QString& record : std::as_const(present_)) {
            if (!leaving_.contains(record)) {
                change.packages << record.sliced(prefix_.size() + 1);
            }
        }
        for (const QString& record : staged.packages) {
            change.added.insert(record, hashOfRecord(staging_ + '/' + record));
        }
        QStringList incoming;
        moveIn(staging_, incoming);
        // After a kill, a record then stands only for files that are there.
        putRecordsLast(incoming);
        change.renames = renames_;
        for (const QString& entry : std::as_const(incoming)) {
            change.renames.push_back({entry, placeOf(entry)});
        }
        return change;
    }

private:
    QString placeOf(const QString& staged) const { return prefix_ + staged.sliced(staging_.size()); }

    // Of the packages that stay, and our own files. Reading every record takes a while, and often is not needed.
    const Ownership& staying() {
        if (!staying_) {
            staying_ = ownershipOfOwnFiles(prefix_);
            for (const QString& record : std::as_const(present_)) {
                if (!leaving_.contains(record)) {
                    staying_->addRecord(record);
                }
            }
        }
        return *staying_;
    }

    bool isVacated(QString path) const {
        for (; path.size() > prefix_.size(); path = parentOf(path)) {
            if (vacated_.contains(hostOs == Os::Windows ? path.toLower() : path)) {
                return true;
            }
        }
        return false;
    }

    void vacate(const Rename& rename) {
        if (!isVacated(rename.from)) {
            vacated_ << (hostOs == Os::Windows ? rename.from.toLower() : rename.from);
            renames_.push_back(rename);
        }
    }

    // Numbered, not nested, so that the paths are no longer than the originals.
    void setAside(const QString& path) {
        QStringList files = filesAt(QFileInfo(path));
        files.removeIf([this](const QString& file) { return isVacated(file); });
        vacate({path, oldFilesFolderIn(prefix_) + '/' + QString::number(renames_.size()), files.size()});
    }

    void keep(const QString& path) { vacate({path, keptPathFor(path, prefix_)}); }

    // The package's own folder in site-packages. Elsewhere folders are shared, and a file moves by itself.
    QString topEntryOf(const QString& file) const {
        for (const QString& site : sites_) {
            if (isAtOrBelow(parentOf(file), site)) {
                return site + '/' + file.sliced(site.size() + 1).section('/', 0, 0);
            }
        }
        return file;
    }

    QStringList takeOutLeavingPackages() {
        Ownership leaving;
        QStringList entries = leaving_;
        for (const QString& record : std::as_const(leaving_)) {
            for (const RecordedFile& file : filesInRecord(record)) {
                leaving.add(file);
                entries << topEntryOf(file.path);
                if (sites_.contains(parentOf(file.path))) {
                    entries << parentOf(file.path) + "/__pycache__";
                }
            }
        }
        entries.removeDuplicates();
        // A RECORD may name anything; only what is inside the environment is ours to move.
        entries.removeIf([this](const QString& entry) {
            return entry.size() <= prefix_.size() || isOutOfReach(entry, prefix_) ||
                   (isFolder(QFileInfo(entry)) && !sites_.contains(parentOf(entry)));
        });
        for (const QString& entry : std::as_const(entries)) {
            takeOut(entry, leaving);
        }
        return entries;
    }

    void takeOut(const QString& entry, Ownership& leaving) {
        const bool isRecord = leaving_.contains(entry);
        for (const QString& file : filesAt(QFileInfo(entry))) {
            if (!isRecord && staying().lists(file)) {
                leaving.remove(file);
            } else if (!leaving.owns(QFileInfo(file), file) &&
                       (isRecord || leaving.lists(file) || (options_.movesStrayLibraries && isLibrary(file)))) {
                keep(file);
            }
        }
        // A record's folder must go whole, or pip would still see the package.
        for (const QString& whole : isRecord ? QStringList{entry} : leaving.wholeEntriesAt(QFileInfo(entry))) {
            setAside(whole);
        }
    }

    // Mixing a new package into a copy whose record is lost would leave old modules in it.
    bool isUnrecordedPackage(const QString& staged, const QString& place) {
        const QString marker = "/__init__.py";
        return sites_.contains(parentOf(place)) && QFile::exists(staged + marker) &&
               (isLink(QFileInfo(place)) ||
                (QFile::exists(place + marker) && !isVacated(place + marker) && !staying().lists(place + marker)));
    }

    void moveIn(const QString& folder, QStringList& incoming) {
        for (const QFileInfo& staged : entriesOf(folder)) {
            const QString place = placeOf(staged.filePath());
            const QFileInfo present(place);
            if (!isThere(place) || isVacated(place)) {
                incoming << staged.filePath();
            } else if (isFolder(staged) && present.isDir() && !isUnrecordedPackage(staged.filePath(), place)) {
                moveIn(staged.filePath(), incoming);
            } else {
                const bool isContinued = isEditedInPlace(place.sliced(prefix_.size() + 1)) && !isLink(present);
                if (!isFolder(present) && !isOutOfReach(place, prefix_) &&
                    (isContinued || staying().owns(present, place))) {
                    setAside(place);
                } else {
                    keep(place);
                }
                incoming << staged.filePath();
            }
        }
    }

    QString prefix_;
    QString staging_;
    SwapOptions options_;
    QStringList present_;
    QStringList sites_;
    QStringList leaving_;
    std::optional<Ownership> staying_;
    QSet<QString> vacated_;
    std::vector<Rename> renames_;
};

} // namespace

Result<JournalFile> planSwap(const QString& prefix, const SwapOptions& options) {
    return SwapPlanner(prefix, options).plan();
}

Result<> checkNotInUse(const QString& folder) {
    for (const QString& path : filesAt(QFileInfo(folder))) {
        QFile library(path);
        const auto opens = [&] { return library.open(QIODevice::ReadWrite | QIODevice::ExistingOnly); };
        if (!(path.endsWith(".dll") || path.endsWith(".pyd")) || isLink(QFileInfo(path)) ||
            !library.permissions().testFlag(QFile::WriteOwner) || opens()) {
            continue;
        }
        if (isLoadedByName(path) || (hardLinkCount(path) < 2 && !retryWhileHeld(path, opens))) {
            return filesInUse(path, library.errorString());
        }
    }
    return {};
}

SwapOptions swapOptionsOf(const Catalog& catalog) {
    return {.condaParts = catalog.packages.condaParts, .sameFiles = catalog.companions.sameFiles};
}

} // namespace torchsetup
