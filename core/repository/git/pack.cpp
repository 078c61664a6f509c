#include "repository/git/pack.h"

#include "base/platform.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QtEndian>

#define ZLIB_CONST
#include <zlib.h>

namespace torchsetup {
namespace {

constexpr qint64 largestGitObject = gibibyte;
constexpr qsizetype gitIdBytes = 20;
constexpr int offsetDelta = 6;
constexpr int idDelta = 7;

// Past the end it gives zeros, and is then no longer whole.
struct ByteCursor {
    QByteArrayView bytes;
    qsizetype at = 0;

    bool isWhole() const { return at <= bytes.size(); }
    quint64 next() { return at++ < bytes.size() ? static_cast<quint8>(bytes[at - 1]) : 0; }
    QByteArrayView take(qsizetype count) {
        at += count;
        return isWhole() ? bytes.sliced(at - count, count) : QByteArrayView();
    }
    // Seven bits from each byte, the lowest first.
    quint64 number() {
        quint64 value = 0;
        quint64 byte = 0x80;
        for (unsigned shift = 0; (byte & 0x80U) != 0 && shift < 56; shift += 7) {
            byte = next();
            value |= (byte & 0x7fU) << shift;
        }
        return value;
    }
    // The highest bits first, with one added at each further byte.
    quint64 distance() {
        quint64 byte = next();
        quint64 value = byte & 0x7fU;
        for (int count = 0; (byte & 0x80U) != 0 && count < 6; ++count) {
            byte = next();
            value = ((value + 1) << 7U) | (byte & 0x7fU);
        }
        return value;
    }
    // Only the bytes whose bits are set in `present` are stored.
    qsizetype sparseNumber(quint64 present, unsigned count) {
        quint64 value = 0;
        for (unsigned index = 0; index < count; ++index) {
            value |= ((present >> index) & 1U) != 0 ? next() << (8 * index) : 0;
        }
        return static_cast<qsizetype>(value);
    }
};

std::optional<QByteArray> inflateAt(ByteCursor& cursor, qsizetype size) {
    QByteArray data(size + 1, Qt::Uninitialized);
    z_stream stream{};
    stream.next_in = static_cast<const Bytef*>(static_cast<const void*>(cursor.bytes.data() + cursor.at));
    stream.avail_in = static_cast<uInt>(std::min<qint64>(cursor.bytes.size() - cursor.at, 2 * largestGitObject));
    stream.next_out = static_cast<Bytef*>(static_cast<void*>(data.data()));
    stream.avail_out = static_cast<uInt>(data.size());
    const bool isWhole = inflateInit(&stream) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END &&
                         std::cmp_equal(stream.total_out, size);
    cursor.at += static_cast<qsizetype>(stream.total_in);
    inflateEnd(&stream);
    data.chop(1);
    return isWhole ? std::optional(data) : std::nullopt;
}

std::optional<QByteArray> applyDelta(const QByteArray& base, const QByteArray& delta) {
    ByteCursor cursor{delta};
    const quint64 baseSize = cursor.number();
    const auto size = static_cast<qsizetype>(cursor.number());
    if (std::cmp_not_equal(baseSize, base.size()) || size > largestGitObject) {
        return std::nullopt;
    }
    QByteArray result;
    while (cursor.at < delta.size() && result.size() <= size) {
        const quint64 command = cursor.next();
        if ((command & 0x80U) == 0) {
            result += cursor.take(static_cast<qsizetype>(command));
            continue;
        }
        const qsizetype offset = cursor.sparseNumber(command, 4);
        const qsizetype count = cursor.sparseNumber(command >> 4U, 3);
        result += ByteCursor{base, offset}.take(count == 0 ? 0x10000 : count);
    }
    return result.size() == size ? std::optional(result) : std::nullopt;
}

QByteArray idOfObject(const GitObject& object) {
    static const QByteArrayList names{"", "commit", "tree", "blob", "tag"};
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(
        QByteArray(names.at(static_cast<int>(object.type)) + ' ' + QByteArray::number(object.content.size()) + '\0'));
    hash.addData(object.content);
    return hash.result().toHex();
}

} // namespace

std::optional<GitPack::Stored> GitPack::storedAt(qsizetype offset) const {
    ByteCursor cursor{bytes_, offset};
    const quint64 first = cursor.next();
    const quint64 size = (first & 0xfU) | ((first & 0x80U) != 0 ? cursor.number() << 4U : 0);
    Stored stored{static_cast<int>((first >> 4U) & 7U)};
    if (stored.type == offsetDelta) {
        stored.baseOffset = offset - static_cast<qsizetype>(cursor.distance());
    } else if (stored.type == idDelta) {
        stored.baseId = cursor.take(gitIdBytes).toByteArray().toHex();
    }
    const bool isKnownType = stored.type != 0 && stored.type != 5;
    const auto data = isKnownType && cursor.isWhole() && size <= largestGitObject
                          ? inflateAt(cursor, static_cast<qsizetype>(size))
                          : std::nullopt;
    if (!data) {
        return std::nullopt;
    }
    stored.data = *data;
    stored.end = cursor.at;
    return stored;
}

std::optional<GitObject> GitPack::objectAt(qsizetype offset) {
    constexpr size_t longestChain = 4096; // git's own limit
    std::vector<std::pair<qsizetype, QByteArray>> deltas;
    std::optional<GitObject> object;
    while (!object) {
        if (const GitObject* known = recent_.object(offset)) {
            object = *known;
            break;
        }
        const auto stored = offset >= 0 && deltas.size() < longestChain ? storedAt(offset) : std::nullopt;
        if (!stored) {
            return std::nullopt;
        }
        if (stored->type < offsetDelta) {
            object = {static_cast<GitObject::Type>(stored->type), stored->data};
        } else {
            deltas.emplace_back(offset, stored->data);
            offset = offsets_.value(stored->baseId, stored->baseOffset);
        }
    }
    for (; !deltas.empty(); deltas.pop_back()) {
        const auto content = applyDelta(object->content, deltas.back().second);
        if (!content) {
            return std::nullopt;
        }
        object->content = *content;
        recent_.insert(deltas.back().first, new GitObject(*object), content->size());
    }
    return object;
}

bool GitPack::addToIndex(qsizetype offset) {
    const auto object = objectAt(offset);
    if (object) {
        offsets_.insert(idOfObject(*object), offset);
    }
    return object.has_value();
}

bool GitPack::readIndex(const Task& task) {
    constexpr qsizetype headerBytes = 12;
    if (bytes_.size() < headerBytes || !bytes_.startsWith("PACK")) {
        return false;
    }
    std::vector<qsizetype> deltas;
    qsizetype offset = headerBytes;
    for (auto left = qFromBigEndian<quint32>(bytes_.data() + 8); left > 0; --left) {
        const auto stored = storedAt(offset);
        if (!stored || task.isCancelled()) {
            return false;
        }
        if (stored->type < offsetDelta) {
            offsets_.insert(idOfObject({static_cast<GitObject::Type>(stored->type), stored->data}), offset);
        } else {
            deltas.push_back(offset);
        }
        offset = stored->end;
    }
    // A delta may come before its base.
    while (std::erase_if(deltas, [&](qsizetype each) { return !task.isCancelled() && addToIndex(each); }) > 0) {
    }
    return deltas.empty();
}

std::optional<GitObject> GitPack::find(const QByteArray& id) {
    return objectAt(offsets_.value(id, -1));
}

std::optional<GitCommit> GitPack::findCommit(const QByteArray& id) {
    static const QRegularExpression head(R"(\Atree (\w{40})\n(?:parent (\w{40})\n)?(?:.*\n)*?committer .*> (\d+))");
    auto object = find(id);
    while (object && object->type == GitObject::Type::Tag) {
        object = find(object->content.mid(qsizetype(sizeof("object")), 2 * gitIdBytes));
    }
    const auto parts = head.match(
        object && object->type == GitObject::Type::Commit ? QString::fromLatin1(object->content) : QString());
    if (!parts.hasMatch()) {
        return std::nullopt;
    }
    return GitCommit{parts.captured(1).toLatin1(), parts.captured(2).toLatin1(),
                     QDateTime::fromSecsSinceEpoch(parts.captured(3).toLongLong())};
}

std::optional<GitTree> GitPack::findTree(const QByteArray& id) {
    using enum GitTreeEntry::Kind;
    static const QHash<QByteArray, GitTreeEntry::Kind> kinds{
        {"100755", Executable}, {"40000", Folder}, {"040000", Folder}, {"120000", Link}, {"160000", Submodule}};
    const auto object = find(id);
    if (!object || object->type != GitObject::Type::Tree) {
        return std::nullopt;
    }
    const QByteArray& content = object->content;
    GitTree tree;
    for (qsizetype at = 0; at < content.size();) {
        const qsizetype space = content.indexOf(' ', at);
        const qsizetype end = content.indexOf('\0', at);
        if (space < 0 || end < space) {
            return std::nullopt;
        }
        tree.insert(QString::fromUtf8(content.mid(space + 1, end - space - 1)),
                    {kinds.value(content.mid(at, space - at), File), content.mid(end + 1, gitIdBytes).toHex()});
        at = end + 1 + gitIdBytes;
    }
    return tree;
}

} // namespace torchsetup
