#include "packaging/archive.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"

#include <QDir>
#include <QSaveFile>
#include <QtEndian>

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

    // Of an archive in memory. Of a zip file, its part from the header of any member on will do.
    explicit ArchiveReader(QByteArrayView members) {
        archive_read_support_format_zip_streamable(handle());
        open([members](QByteArray& block) mutable {
            const qsizetype count = std::min(members.size(), block.size());
            std::copy_n(members.data(), count, block.data());
            members = members.sliced(count);
            return count;
        });
    }

    // Of the file at which another reader stands.
    explicit ArchiveReader(ArchiveReader* outer) {
        open([outer](QByteArray& block) { return outer->read(block); });
    }

    // Null at the end and on an error.
    archive_entry* nextEntry() {
        archive_entry* entry = nullptr;
        if (status_ >= ARCHIVE_WARN) {
            status_ = archive_read_next_header(handle(), &entry);
        }
        return status_ == ARCHIVE_EOF || status_ < ARCHIVE_WARN ? nullptr : entry;
    }

    // Moves to the next regular file; false at the end and on an error.
    bool next() {
        while (archive_entry* entry = nextEntry()) {
            if (archive_entry_filetype(entry) == AE_IFREG) {
                path_ = QString::fromUtf8(archive_entry_pathname(entry)).replace('\\', '/');
                size_ = archive_entry_size(entry);
                permissions_ = archive_entry_perm(entry);
                return true;
            }
        }
        return false;
    }

    const QString& path() const { return path_; }
    qint64 size() const { return size_; }
    unsigned permissions() const { return permissions_; }

    // False on an error, or when `take` refuses a block.
    bool readAll(const std::function<bool(QByteArrayView)>& take) {
        qint64 count = 0;
        while ((count = read(output_)) > 0 && take(QByteArrayView(output_).first(count))) {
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
        archive_read_support_filter_gzip(handle());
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
    QByteArray output_ = QByteArray(blockBytes, 0);
    std::function<qint64(QByteArray&)> fill_;
    std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
    int status_ = ARCHIVE_OK;
    QString path_;
    qint64 size_ = 0;
    unsigned permissions_ = 0;
};

class ZipWriter {
public:
    enum class Packing { Stored, Deflated };

    // Without `marksUtf8`, a reader on Windows may take the names for those of its code page.
    ZipWriter(const QString& path, Packing packing, bool marksUtf8 = false) : file_(path), marksUtf8_(marksUtf8) {
        makeFolder(QFileInfo(path).path());
        archive_write_set_format_zip(handle());
        if (marksUtf8) {
            archive_write_set_options(handle(), "hdrcharset=UTF-8");
        }
        if (packing == Packing::Stored) {
            archive_write_zip_set_compression_store(handle());
        } else {
            archive_write_zip_set_compression_deflate(handle());
        }
        archive_write_set_bytes_in_last_block(handle(), 1); // or it pads the end, which uv refuses
        const auto write = [](archive*, void* file, const void* bytes, size_t count) -> la_ssize_t {
            return static_cast<QFile*>(file)->write(static_cast<const char*>(bytes), static_cast<qint64>(count));
        };
        file_.open(QIODevice::WriteOnly);
        archive_write_open(handle(), &file_, nullptr, write, nullptr);
    }

    bool begin(const QString& path, qint64 size, unsigned permissions = 0644, const QDateTime& changed = {}) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
        if (marksUtf8_ && hostOs == Os::Windows) {
            archive_entry_copy_pathname_w(entry.get(), path.toStdWString().c_str());
        } else {
            archive_entry_set_pathname(entry.get(), path.toUtf8().constData());
        }
        archive_entry_set_mode(entry.get(), static_cast<unsigned short>(AE_IFREG | permissions));
        archive_entry_set_size(entry.get(), size);
        if (changed.isValid()) {
            archive_entry_set_mtime(entry.get(), changed.toSecsSinceEpoch(), 0);
        }
        return archive_write_header(handle(), entry.get()) == ARCHIVE_OK;
    }
    bool write(QByteArrayView bytes) {
        return archive_write_data(handle(), bytes.data(), bytes.size()) == bytes.size();
    }
    bool add(const QString& path, const QByteArray& content) { return begin(path, content.size()) && write(content); }
    bool finish() { return archive_write_close(handle()) == ARCHIVE_OK && file_.flush(); }

private:
    archive* handle() const { return archive_.get(); }

    QFile file_;
    bool marksUtf8_;
    std::unique_ptr<archive, int (*)(archive*)> archive_{archive_write_new(), archive_write_free};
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
        makeFolder(QFileInfo(place).path());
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

Result<> visitZip(const QString& zip, const std::function<Result<>(const ZipEntry&)>& visit) {
    ArchiveReader reader(zip);
    while (archive_entry* entry = reader.nextEntry()) {
        const wchar_t* name = archive_entry_pathname_w(entry);
        ZipEntry each{.path = name != nullptr ? QString::fromWCharArray(name).replace('\\', '/') : QString(),
                      .size = archive_entry_size(entry),
                      .changed = QDateTime::fromSecsSinceEpoch(archive_entry_mtime(entry)),
                      .isExecutable = (archive_entry_perm(entry) & 0100U) != 0,
                      .isEncrypted = archive_entry_is_encrypted(entry) != 0,
                      .linkTarget = QString::fromUtf8(archive_entry_symlink(entry)),
                      .read = std::bind_front(&ArchiveReader::readAll, &reader)};
        if (archive_entry_filetype(entry) == AE_IFDIR) {
            each.kind = ZipEntry::Kind::Folder;
        } else if (archive_entry_filetype(entry) != AE_IFREG) {
            each.kind = ZipEntry::Kind::Link;
        }
        if (const auto visited = visit(each); !visited && !reader.isDamaged()) {
            return visited;
        }
    }
    return reader.isDamaged() ? archiveDamaged(zip) : Result<>();
}

std::optional<QByteArray> readZipMemberInTail(const QByteArray& tail, const QRegularExpression& path, qint64 limit) {
    const QByteArray signature("PK\x03\x04");
    constexpr qsizetype nameLengthAt = 26;
    constexpr qsizetype nameAt = 30;
    for (qsizetype at = 0; (at = tail.indexOf(signature, at)) >= 0 && at + nameAt <= tail.size(); ++at) {
        const auto nameLength = qFromLittleEndian<quint16>(tail.constData() + at + nameLengthAt);
        if (QString::fromUtf8(tail.mid(at + nameAt, nameLength)).contains(path)) {
            ArchiveReader reader(QByteArrayView(tail).sliced(at));
            return reader.next() ? contentAt(reader, limit) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<ZipMembers> readWholeArchive(const QByteArray& archive, qint64 limit) {
    ZipMembers members;
    ArchiveReader reader{QByteArrayView(archive)};
    while (reader.next()) {
        const auto content = contentAt(reader, limit);
        if (!content) {
            return std::nullopt;
        }
        limit -= content->size();
        members.insert(reader.path(), *content);
    }
    return reader.isDamaged() ? std::nullopt : std::optional(members);
}

Result<> writeZip(const QString& zip, const ZipMembers& members) {
    // uv cannot read a stored member of unknown length from a stream.
    ZipWriter writer(zip, ZipWriter::Packing::Deflated);
    for (const auto& [path, content] : members.asKeyValueRange()) {
        if (!writer.add(path, content)) {
            return cannotWrite(zip, {});
        }
    }
    return writer.finish() ? Result<>() : cannotWrite(zip, {});
}

Result<> zipFiles(const QString& zip, const QString& top, const QString& folder, const QStringList& files,
                  const Task& task) {
    ZipWriter writer(zip, ZipWriter::Packing::Deflated, true);
    for (const QString& name : files) {
        QFile file(folder + '/' + name);
        const QFileInfo info(file);
        if (!file.open(QIODevice::ReadOnly)) {
            return fileUnreadable(file.fileName(), file.errorString());
        }
        bool isWhole =
            writer.begin(top + '/' + name, file.size(), info.isExecutable() ? 0755 : 0644, info.lastModified());
        while (isWhole && !file.atEnd() && !task.isCancelled()) {
            const QByteArray block = file.read(mebibyte);
            isWhole = !block.isEmpty() && writer.write(block);
        }
        if (task.isCancelled()) {
            return cancelled();
        }
        if (!isWhole) {
            return cannotWrite(zip, name);
        }
    }
    return writer.finish() ? Result<>() : cannotWrite(zip, {});
}

Result<> copyZip(const QString& from, const QString& to, const QSet<QString>& leftOut, const ZipMembers& replaced,
                 const Task& task) {
    ArchiveReader reader(from);
    ZipWriter writer(to, ZipWriter::Packing::Stored);
    bool isWhole = true;
    while (isWhole && reader.next()) {
        if (task.isCancelled()) {
            return cancelled();
        }
        if (replaced.contains(reader.path())) {
            isWhole = writer.add(reader.path(), replaced.value(reader.path()));
        } else if (!leftOut.contains(reader.path())) {
            isWhole = writer.begin(reader.path(), reader.size(), reader.permissions()) &&
                      reader.readAll([&](QByteArrayView block) { return writer.write(block); });
        }
    }
    if (reader.isDamaged()) {
        return archiveDamaged(from);
    }
    return isWhole && writer.finish() ? Result<>() : cannotWrite(to, {});
}

Result<> checkZip(const QString& zip, const Task& task) {
    constexpr qsizetype endRecordBytes = 22;
    QFile file(zip);
    const QByteArray tail =
        file.open(QIODevice::ReadOnly) && file.seek(std::max<qint64>(file.size() - 128 * kibibyte, 0)) ? file.readAll()
                                                                                                       : QByteArray();
    const qsizetype end = tail.lastIndexOf("PK\x05\x06") + endRecordBytes;
    if (end < endRecordBytes || end > tail.size() ||
        end + qFromLittleEndian<quint16>(tail.constData() + end - 2) != tail.size()) {
        return archiveDamaged(zip);
    }
    ArchiveReader reader(zip);
    while (reader.next() && reader.readAll([&](QByteArrayView) { return !task.isCancelled(); })) {
    }
    if (task.isCancelled()) {
        return cancelled();
    }
    return reader.isDamaged() ? archiveDamaged(zip) : Result<>();
}

} // namespace torchsetup
