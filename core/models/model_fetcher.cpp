#include "models/model_fetcher.h"

#include "base/try.h"
#include "download/downloader.h"
#include "download/file_hash.h"
#include "models/model_records.h"
#include "sources/ranking.h"
#include "system/file_tree.h"

namespace torchsetup {
namespace {

class ModelFetcher {
public:
    ModelFetcher(const Model& model, const ModelDestination& destination, DownloadMeter& meter, const Task& task)
        : model_(model), destination_(destination), meter_(meter), task_(task),
          folder_(destination.caches.folderOf(model)), waitingRoom_(model.isOfHub() ? "blobs" : "unfinished") {
        if (destination.isRecorded) {
            record_.emplace(model.id, folder_);
        }
    }

    Result<> run() {
        std::vector<RemoteFile> missing = model_.files;
        std::erase_if(missing, [&](const RemoteFile& file) { return destination_.caches.holds(model_, file); });
        QStringList unfinished;
        std::ranges::transform(missing, std::back_inserter(unfinished),
                               std::bind_front(&ModelFetcher::waitingPathOf, this));
        TRY(record_ && !missing.empty() ? record_->addUnfinished(unfinished) : Result<>());
        std::vector<RemoteFile> toDownload;
        for (const RemoteFile& file : missing) {
            const auto taken = takeFromDisk(file);
            TRY(taken);
            if (!*taken) {
                toDownload.push_back(file);
            }
        }
        TRY(download(toDownload));
        deleteEmptyFolders(folder_ + '/' + waitingRoom_);
        return writeRef();
    }

private:
    // One flat folder takes the files of all the model's folders, so the start of a hash keeps their names apart.
    QString waitingPathOf(const RemoteFile& file) const {
        Sha256 hash;
        hash.add(QString(file.name.section('/', 2) + file.sha256 + file.gitSha1).toUtf8());
        return waitingRoom_ + '/' + hash.finish().left(8) + '-' + file.name.section('/', -1);
    }

    // The same file may be in a bundle, in another commit, or in the cache that the user has had so far.
    QStringList placesToLookFor(const RemoteFile& file) const {
        QStringList places{file.localCopy};
        for (const QString& folder : {folder_, destination_.others.folderOf(model_)}) {
            places << folder + '/' + file.name << folder + "/blobs/" + file.sha256 + file.gitSha1;
            for (const QFileInfo& snapshot : entriesOf(folder + "/snapshots")) {
                places << snapshot.filePath() + '/' + file.name.section('/', 2);
            }
        }
        return places;
    }

    Result<bool> takeFromDisk(const RemoteFile& file) {
        const QString waiting = folder_ + '/' + waitingPathOf(file);
        if (file.size == 0) {
            return writeFileAndFolders(waiting, {}).and_then([&] { return moveIn(file); }).map([] { return true; });
        }
        for (const QString& place : file.hasHash() ? placesToLookFor(file) : QStringList()) {
            const QFileInfo found(QFileInfo(place).canonicalFilePath());
            if (!found.isFile() || found.size() != file.size.value_or(found.size()) ||
                !hasHashOf(file, found.filePath(), task_).value_or(false)) {
                continue;
            }
            deleteFile(waiting);
            if (!linkFile(found.filePath(), waiting)) {
                TRY(copyFile(found.filePath(), waiting));
            }
            meter_.countPresent(waiting, found.size());
            return moveIn(file).map([] { return true; });
        }
        return false;
    }

    Result<> download(const std::vector<RemoteFile>& files) {
        if (files.empty()) {
            return {};
        }
        const std::vector<Mirror> ranked = rankBySpeed(std::ranges::max(files, {}, &RemoteFile::size).mirrors, task_);
        std::vector<RemoteFile> waiting = files;
        for (RemoteFile& file : waiting) {
            file.name = waitingPathOf(file).section('/', 1);
            applyRanking(ranked, file.mirrors);
        }
        // The largest first, so that the small ones come meanwhile.
        std::ranges::stable_sort(waiting, std::greater(), &RemoteFile::size);
        TRY(Downloader(folder_ + '/' + waitingRoom_, Downloader::Destination::Complete, meter_)
                .fetchAll(waiting, task_));
        for (const RemoteFile& file : files) {
            TRY(moveIn(file));
        }
        return {};
    }

    Result<> moveIn(const RemoteFile& file) {
        const QString waiting = folder_ + '/' + waitingPathOf(file);
        const QString target = folder_ + '/' + file.name;
        const auto aside = setAside(target);
        TRY(aside);
        if (!aside->isEmpty()) {
            task_.notify(setAsideNote(file.name, *aside));
        }
        TRY(record_ ? record_->addFile(file.name, waiting) : Result<>());
        return renameEntry(waiting, target) ? Result<>() : cannotWrite(target, {});
    }

    // The clients take a line break for a part of the commit.
    Result<> writeRef() {
        if (model_.ref.isEmpty()) {
            return {};
        }
        const QString path = folder_ + '/' + model_.ref;
        TRY(record_ ? record_->addRef(model_.ref) : Result<>());
        return writeFileAndFolders(path, model_.commit.toLatin1());
    }

    const Model& model_;
    const ModelDestination& destination_;
    DownloadMeter& meter_;
    const Task& task_;
    QString folder_;
    QString waitingRoom_;
    std::optional<ModelRecord> record_;
};

} // namespace

Result<> fetchModel(const Model& model, const ModelDestination& destination, DownloadMeter& meter, const Task& task) {
    return ModelFetcher(model, destination, meter, task).run();
}

} // namespace torchsetup
