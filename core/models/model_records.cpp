#include "models/model_records.h"

#include "base/try.h"
#include "environment/paths.h"
#include "system/disks.h"
#include "system/file_tree.h"
#include "system/sha256.h"

#include <QDateTime>
#include <QDir>

namespace torchsetup {
namespace {

QString modelRecordsFolder() {
    return stateFolder() + "/models";
}

QString stampOf(const QString& path) {
    const QFileInfo file(path);
    return file.isFile() && !isLink(file)
               ? QString("%1-%2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch())
               : QString();
}

QStringList plainPathsAt(const Json& record, const char* key) {
    QStringList paths;
    for (const Json& path : record.value(key, Json::array())) {
        if (path.is_string() && isPlainPath(path.get<QString>())) {
            paths << path.get<QString>();
        }
    }
    return paths;
}

} // namespace

ModelRecord::ModelRecord(QString id, QString folder) : id_(std::move(id)), folder_(std::move(folder)) {
    const Json record = objectInFile(path(), 16 * mebibyte);
    unfinished_ = plainPathsAt(record, "unfinished");
    refs_ = plainPathsAt(record, "refs");
    for (const Json& each : record.value("earlier_refs", Json::array())) {
        if (const QString ref = textOrEmpty(each, "ref"); isPlainPath(ref)) {
            earlierCommits_.insert(ref, textOrEmpty(each, "commit"));
        }
    }
    const Json files = record.value("files", Json::object());
    for (const auto& entry : files.items()) {
        if (const QString name = QString::fromStdString(entry.key()); entry.value().is_string() && isPlainPath(name)) {
            stamps_.insert(name, entry.value().get<QString>());
        }
    }
}

std::vector<ModelRecord> ModelRecord::all() {
    std::vector<ModelRecord> records;
    for (const QFileInfo& file : QDir(modelRecordsFolder()).entryInfoList({"*.json"}, QDir::Files)) {
        const Json record = objectInFile(file.filePath(), 16 * mebibyte);
        records.emplace_back(textOrEmpty(record, "id"), textOrEmpty(record, "folder"));
    }
    std::erase_if(records, [](const ModelRecord& each) { return each.files().isEmpty(); });
    std::ranges::sort(records, {}, &ModelRecord::id);
    return records;
}

QString ModelRecord::path() const {
    Sha256 hash;
    hash.add(QString(folder_ + '\n' + id_).toUtf8());
    return modelRecordsFolder() + '/' + hash.finish().left(16) + ".json";
}

Result<> ModelRecord::save() const {
    Json files = Json::object();
    for (const auto& [name, stamp] : stamps_.asKeyValueRange()) {
        files[name.toStdString()] = stamp;
    }
    const auto earlier = [this](const QString& ref) {
        return Json{{"ref", ref}, {"commit", earlierCommits_.value(ref)}};
    };
    return writeFileAndFolders(path(), jsonBytes({{"format", 1},
                                                  {"id", id_},
                                                  {"folder", folder_},
                                                  {"files", files},
                                                  {"unfinished", jsonArray(unfinished_, std::identity())},
                                                  {"refs", jsonArray(refs_, std::identity())},
                                                  {"earlier_refs", jsonArray(earlierCommits_.keys(), earlier)}}));
}

Result<> ModelRecord::addUnfinished(const QStringList& paths) {
    unfinished_ << paths;
    unfinished_.removeDuplicates();
    return save();
}

Result<> ModelRecord::addFile(const QString& path, const QString& presentPath) {
    stamps_.insert(path, stampOf(presentPath));
    return save();
}

Result<> ModelRecord::addRef(const QString& path) {
    if (refs_.contains(path)) {
        return {};
    }
    if (const auto commit = readText(folder_ + '/' + path, kibibyte)) {
        earlierCommits_.insert(path, *commit);
    }
    refs_ << path;
    return save();
}

QStringList ModelRecord::files() const {
    QStringList found;
    for (const QString& name : unfinished_) {
        for (const char* suffix : {"", ".part", ".part.json"}) {
            found << folder_ + '/' + name + suffix;
        }
    }
    for (const auto& [name, stamp] : stamps_.asKeyValueRange()) {
        if (stampOf(folder_ + '/' + name) == stamp) {
            found << folder_ + '/' + name;
        }
    }
    found.removeIf([&](const QString& file) { return stampOf(file).isEmpty() || isBehindLink(file, folder_); });
    return found;
}

Result<> ModelRecord::remove() const {
    for (const QString& file : files()) {
        if (!deleteFile(file)) {
            return cannotWrite(file, {});
        }
    }
    // A ref stays for the files that a script has fetched into the same commit since.
    for (const QString& ref : refs_) {
        const QString snapshot = folder_ + "/snapshots/" + readText(folder_ + '/' + ref, kibibyte).value_or(QString());
        if (!filesAt(QFileInfo(snapshot)).isEmpty()) {
            continue;
        }
        if (earlierCommits_.contains(ref)) {
            TRY(writeFileAndFolders(folder_ + '/' + ref, earlierCommits_.value(ref).toLatin1()));
        } else {
            deleteFile(folder_ + '/' + ref);
        }
    }
    deleteEmptyFolders(folder_);
    return deleteFile(path()) ? Result<>() : cannotWrite(path(), {});
}

std::vector<ListedModel> modelsOfOthers(const std::vector<ModelCaches>& caches) {
    QSet<QString> seen;
    for (const ModelRecord& record : ModelRecord::all()) {
        seen << record.folder();
        std::ranges::for_each(record.files(), [&](const QString& file) { seen << file; });
    }
    std::vector<ListedModel> models;
    for (const ModelCaches& each : caches) {
        for (const QFileInfo& entry :
             QDir(each.hub).entryInfoList({"models--*"}, QDir::Dirs) +
                 QDir(each.folderOf({.folder = checkpointsFolder})).entryInfoList(QDir::Files)) {
            qint64 bytes = 0;
            for (const QString& file : seen.contains(entry.filePath()) ? QStringList() : filesAt(entry)) {
                bytes += isLink(QFileInfo(file)) ? 0 : QFileInfo(file).size();
            }
            seen << entry.filePath();
            if (bytes > 0) {
                const QString id =
                    entry.isDir() ? entry.fileName().section("--", 1).replace("--", "/") : entry.fileName();
                models.push_back({.id = id, .from = nativePath(entry.path()), .bytes = bytes, .canBeChosen = false});
            }
        }
    }
    return models;
}

} // namespace torchsetup
