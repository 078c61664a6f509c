#include "packaging/archive.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"

#include <QDir>
#include <QSaveFile>

#include <archive.h>
#include <archive_entry.h>

#include <memory>

namespace torchsetup {
namespace {

class ArchiveReader {
public:
    explicit ArchiveReader(const QString& path) : file_(path) {
        archive_read_set_seek_callback(handle(), [](archive*, void* self, la_int64_t offset, int whence) -> la_int64_t {
            QFile& file = static_cast<ArchiveReader*>(self)->file_;
            const qint64 place = offset + (whence == SEEK_END ? file.size() : whence == SEEK_CUR ? file.pos() : 0);
            return place >= 0 && file.seek(place) ? place : ARCHIVE_FATAL;
        });
        // By the directory at the end, so that a zip that is cut short is refused at once.
        archive_read_support_format_zip_seekable(handle());
        file_.open(QIODevice::ReadOnly);
        open([this](QByteArray& block) { return file_.read(block.data(), block.size()); });
    }

    // Of the file at which another reader stands.
    explicit ArchiveReader(ArchiveReader* outer) {
        open([outer](QByteArray& block) { return outer->read(block); });
    }

    // Moves to the next regular file; false at the end and on an error.
    bool next() {
        for (archive_entry* entry = nullptr; status_ >= ARCHIVE_WARN;) {
            status_ = archive_read_next_header(handle(), &entry);
            if (status_ == ARCHIVE_EOF) {
                break;
            }
            if (status_ >= ARCHIVE_WARN && archive_entry_filetype(entry) == AE_IFREG) {
                path_ = QString::fromUtf8(archive_entry_pathname(entry)).replace('\\', '/');
                return true;
            }
        }
        return false;
    }

    const QString& path() const { return path_; }

    // False on an error, or when `take` refuses a block.
    bool readAll(const std::function<bool(QByteArrayView)>& take) {
        QByteArray block(blockBytes, 0);
        qint64 count = 0;
        while ((count = read(block)) > 0 && take(QByteArrayView(block).first(count))) {
        }
        status_ = count < 0 ? ARCHIVE_FATAL : status_;
        return count == 0;
    }

    bool isDamaged() const { return status_ < ARCHIVE_WARN; }

private:
    static constexpr qint64 blockBytes = 256 * kibibyte;

    archive* handle() const { return archive_.get(); }
    qint64 read(QByteArray& block) const { return archive_read_data(handle(), block.data(), block.size()); }

    void open(std::function<qint64(QByteArray&)> fill) {
        fill_ = std::move(fill);
        archive_read_support_format_tar(handle());
        archive_read_support_filter_bzip2(handle());
        archive_read_support_filter_zstd(handle());
        const auto supply = [](archive*, void* self, const void** bytes) -> la_ssize_t {
            auto* reader = static_cast<ArchiveReader*>(self);
            *bytes = reader->input_.data();
            return reader->fill_(reader->input_);
        };
        status_ = archive_read_open(handle(), this, nullptr, supply, nullptr);
    }

    QFile file_;
    QByteArray input_ = QByteArray(blockBytes, 0);
    std::function<qint64(QByteArray&)> fill_;
    std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
    int status_ = ARCHIVE_OK;
    QString path_;
};

Failed archiveDamaged(const QString& path) {
    return fail("archive-damaged", Text::tr("%1 is incomplete or damaged.").arg(nativePath(path)),
                Text::tr("Download that file again."));
}

// Nothing when the archive is damaged or the member passes the limit.
std::optional<QByteArray> contentAt(ArchiveReader& reader, qint64 limit) {
    QByteArray content;
    return reader.readAll([&](QByteArrayView block) { return content.append(block).size() <= limit; })
               ? std::optional(content)
               : std::nullopt;
}

std::optional<QByteArray> findMember(ArchiveReader& reader, const QRegularExpression& path, qint64 limit) {
    while (reader.next()) {
        if (reader.path().contains(path)) {
            return contentAt(reader, limit);
        }
        if (reader.path().endsWith(".tar.zst") && !reader.path().contains('/')) {
            for (ArchiveReader inner(&reader); inner.next();) {
                if (inner.path().contains(path)) {
                    return contentAt(inner, limit);
                }
            }
        }
    }
    return reader.isDamaged() ? std::nullopt : std::optional(QByteArray());
}

} // namespace

Result<QByteArray> readArchiveMember(const QString& archive, const QRegularExpression& path, qint64 limit) {
    ArchiveReader reader(archive);
    const auto content = findMember(reader, path, limit);
    return content ? Result<QByteArray>(*content) : archiveDamaged(archive);
}

Result<QStringList> extractArchive(const QString& archive, const std::function<QString(const QString& path)>& placeOf) {
    QStringList written;
    ArchiveReader reader(archive);
    while (reader.next()) {
        const QString place = placeOf(reader.path());
        if (place.isEmpty()) {
            continue;
        }
        QDir().mkpath(QFileInfo(place).path());
        QSaveFile file(place);
        const bool isWhole = file.open(QIODevice::WriteOnly) && reader.readAll([&](QByteArrayView block) {
            return file.write(block.data(), block.size()) == block.size();
        });
        if (!isWhole || !file.flush() || !file.commit()) {
            return reader.isDamaged() ? archiveDamaged(archive) : cannotWrite(place, file.errorString());
        }
        written << place;
    }
    return reader.isDamaged() ? Result<QStringList>(archiveDamaged(archive)) : written;
}

} // namespace torchsetup
