#include "remote/file_sender.h"

#include "base/text.h"
#include "base/try.h"
#include "download/file_hash.h"

#include <QDateTime>
#include <QFileInfo>

namespace torchsetup {
namespace {

Json offerOf(const Delivery& delivery, const char* type) {
    const auto describe = [](const Parcel& parcel) {
        const QFileInfo file(parcel.localPath);
        return Json{{"path", parcel.path},
                    {"size", file.size()},
                    {"changed", file.lastModified().toSecsSinceEpoch()},
                    {"sha256", parcel.sha256},
                    {"executable", file.suffix() == "sh" || (hostOs == Os::Linux && file.isExecutable())}};
    };
    return {{"type", type},
            {"folder", delivery.folder},
            {"cache", delivery.cacheFolder},
            {"source", delivery.projectSource},
            {"exact", delivery.isExact},
            {"files", jsonArray(delivery.parcels, describe)}};
}

WantedFiles wantedIn(const Json& reply) {
    return {reply.at("offsets").get<decltype(WantedFiles::offsets)>(), textsField(reply, "kept")};
}

Result<> sendParcel(Connection& connection, const Parcel& parcel, size_t index, qint64 offset, DownloadMeter& meter,
                    const Task& task) {
    const auto hash = parcel.sha256.isEmpty() ? sha256OfFile(parcel.localPath, task) : parcel.sha256;
    TRY(hash);
    QFile file(parcel.localPath);
    if (!file.open(QIODevice::ReadOnly) || !file.seek(offset)) {
        return fileUnreadable(parcel.localPath, file.errorString());
    }
    TRY(connection.send({{{"type", "file"}, {"index", index}, {"offset", offset}}}));
    for (QByteArray piece; !(piece = file.read(256 * kibibyte)).isEmpty();) {
        while (task.isPaused() && task.sleep(std::chrono::milliseconds(100))) {
        }
        if (task.isCancelled()) {
            return cancelled();
        }
        TRY(connection.send({{{"type", "piece"}}, piece}));
        meter.update("sent/" + parcel.path, file.pos(), file.size(), Text::tr("this computer"));
        meter.countReceived(piece.size());
    }
    return connection.send({{{"type", "file-end"}, {"sha256", *hash}}});
}

Result<> deliverOnce(Connection& connection, const Delivery& delivery, DownloadMeter& meter, const Task& task) {
    const auto wanted = connection.call(offerOf(delivery, "offer"), task).map(wantedIn);
    TRY(wanted);
    for (const auto& [index, offset] : wanted->offsets) {
        const Parcel& parcel = delivery.parcels.at(index);
        task.announceDownload("sent/" + parcel.path);
        meter.update("sent/" + parcel.path, offset, QFileInfo(parcel.localPath).size());
    }
    for (const auto& [index, offset] : wanted->offsets) {
        TRY(sendParcel(connection, delivery.parcels.at(index), index, offset, meter, task));
    }
    const auto done = connection.call({{"type", "flush"}}, task);
    TRY(done);
    if (!wanted->kept.isEmpty()) {
        task.notify({"newer-files-kept", Note::Level::Info,
                     Text::tr("Files that are newer there were left as they are: %1").arg(someOf(wanted->kept))});
    }
    if (const QStringList moved = textsField(*done, "set_aside"); !moved.isEmpty()) {
        task.notify({"files-set-aside", Note::Level::Warning,
                     Text::tr("Some files were changed on both computers. The older ones there are kept as: %1")
                         .arg(someOf(moved))});
    }
    return {};
}

} // namespace

Result<WantedFiles> compareFiles(Connection& connection, const Delivery& delivery, const Task& task) {
    return connection.call(offerOf(delivery, "compare"), task).map(wantedIn);
}

Result<> deliver(Connection& connection, const Delivery& delivery, DownloadMeter& meter, const Task& task) {
    const auto delivered = deliverOnce(connection, delivery, meter, task);
    // The start of a resumed file may have been damaged. It is gone now.
    if (!delivered && delivered.error().code == "copy-damaged") {
        return deliverOnce(connection, delivery, meter, task);
    }
    return delivered;
}

} // namespace torchsetup
