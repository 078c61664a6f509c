#include "remote/file_receiver.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "download/file_hash.h"
#include "environment/cache/cache.h"
#include "repository/tree_writer.h"
#include "system/disks.h"
#include "system/file_tree.h"
#include "system/quota.h"

#include <QCryptographicHash>
#include <QDateTime>

namespace torchsetup {

FileReceiver::FileReceiver(const Json& offer)
    : project_(copiedProjectIn(tidyPath(offer.at("folder")))), cache_(textField(offer, "cache")),
      isExact_(offer.at("exact")) {
    project_.source = textField(offer, "source");
    for (const Json& each : offer.at("files")) {
        files_.push_back(
            {each.at("path"), each.at("size"), each.at("changed"), each.at("sha256"), each.at("executable")});
        if (!staysInside(files_.back().path)) {
            throw std::invalid_argument("a path leads out of its folder");
        }
    }
}

bool FileReceiver::isThereAlready(const Offered& file) const {
    const QFileInfo here(placeOf(file));
    if (!here.isFile() || here.size() != file.size) {
        return false;
    }
    return file.sha256.isEmpty() ? here.lastModified().toSecsSinceEpoch() == file.changed
                                 : sha256OfFile(here.filePath(), {}) == file.sha256;
}

bool FileReceiver::wasChangedHere(const Offered& file) const {
    return isProject() && isThere(placeOf(file)) &&
           QFileInfo(placeOf(file)).lastModified().toSecsSinceEpoch() != project_.changed.value(file.path, -1);
}

// Named by what it is the start of, so that another version of the file is never added to it.
QString FileReceiver::partOf(const Offered& file) const {
    const QString version = file.sha256.isEmpty() ? QString("%1 %2").arg(file.size).arg(file.changed) : file.sha256;
    const QByteArray name = QCryptographicHash::hash(QString(file.path + version).toUtf8(), QCryptographicHash::Sha1);
    return parentOf(placeOf(file)) + "/.torch-setup-" + name.toHex() + ".part";
}

Json FileReceiver::compare() {
    Json offsets = Json::array();
    Json kept = Json::array();
    qint64 bytes = 0;
    for (size_t index = 0; index < files_.size(); ++index) {
        const Offered& file = files_[index];
        const QFileInfo here(placeOf(file));
        if (isThereAlready(file)) {
            project_.changed.insert(file.path, file.changed);
        } else if (wasChangedHere(file) &&
                   (here.lastModified().toSecsSinceEpoch() >= file.changed || !here.isFile() || isLink(here))) {
            kept.push_back(file.path);
        } else {
            const qint64 offset = std::min(QFileInfo(partOf(file)).size(), file.size);
            offsets.push_back({index, offset});
            bytes += file.size - offset;
        }
    }
    return {{"offsets", offsets}, {"size", bytes}, {"kept", kept}};
}

Result<Json> FileReceiver::accept() {
    if (!cache_.isEmpty()) {
        TRY(Cache::openTransitIn(cache_));
    }
    if (isExact_ && !cache_.isEmpty() && isAtOrBelow(project_.folder, Cache::transitIn(cache_))) {
        QSet<QString> wanted;
        for (const Offered& file : files_) {
            wanted << placeOf(file) << partOf(file);
        }
        for (const QString& path : filesAt(QFileInfo(project_.folder))) {
            if (!wanted.contains(path)) {
                deleteFile(path);
            }
        }
    }
    const Json lacking = compare();
    TRY(checkRoom(project_.folder, lacking.at("size")));
    TRY(makeWritableFolder(project_.folder));
    // At once, so that a copy that is cut off goes on in this folder.
    TRY(isProject() ? rememberCopiedProject(project_) : Result<>());
    return lacking;
}

void FileReceiver::take(const Message& message) {
    if (const auto received = error_ ? Result<>() : receive(message); !received) {
        error_ = received.error();
    }
}

Result<> FileReceiver::receive(const Message& message) {
    if (message.type() == "file-end") {
        return complete(message.json.at("sha256"));
    }
    bool isWritten = false;
    if (message.type() == "file") {
        current_ = message.json.at("index");
        part_.close();
        part_.setFileName(partOf(files_.at(current_)));
        isWritten = makeFolder(parentOf(part_.fileName())) && part_.open(QIODevice::Append | QIODevice::Unbuffered) &&
                    part_.resize(message.json.at("offset"));
    } else {
        isWritten = part_.write(message.payload) == message.payload.size();
    }
    return isWritten ? Result<>() : cannotWrite(placeOf(files_.at(current_)), part_.errorString());
}

Result<> FileReceiver::complete(const QString& sha256) {
    const Offered& file = files_.at(current_);
    const QString part = part_.fileName();
    const QString place = placeOf(file);
    part_.setFileTime(QDateTime::fromSecsSinceEpoch(file.changed), QFile::FileModificationTime);
    part_.close();
    if (sha256OfFile(part, {}) != sha256) {
        deleteFile(part);
        return fail("copy-damaged", Text::tr("%1 changed or was damaged while it was copied.").arg(file.path),
                    Text::tr("Try again."));
    }
    if (wasChangedHere(file) && sha256OfFile(place, {}) != sha256) {
        const auto aside = setAside(place);
        TRY(aside);
        setAside_ << aside->sliced(project_.folder.size() + 1);
    }
    if (file.isExecutable) {
        makeExecutable(part);
    }
    project_.changed.insert(file.path, file.changed);
    return renameOnce(part, place) ? Result<>() : cannotWrite(place, {});
}

Result<Json> FileReceiver::finish() {
    const auto remembered = isProject() ? rememberCopiedProject(project_) : Result<>();
    if (error_) {
        return Failed(*error_);
    }
    TRY(remembered);
    return Json{{"set_aside", jsonArray(setAside_, std::identity())}};
}

} // namespace torchsetup
