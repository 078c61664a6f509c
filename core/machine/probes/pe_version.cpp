#include "machine/probes/pe_version.h"

#include "base/text.h"

#include <QFile>
#include <QtEndian>

#include <stdexcept>
#include <vector>

namespace torchsetup {
namespace {

// Every read is checked, and throws std::out_of_range past the end.
class Bytes {
public:
    explicit Bytes(QByteArrayView bytes) : bytes_(bytes) {}

    Bytes slice(qint64 offset, qint64 length) const {
        if (offset < 0 || length < 0 || offset + length > size()) {
            throw std::out_of_range("past the end");
        }
        return Bytes(bytes_.sliced(offset, length));
    }
    Bytes from(qint64 offset) const { return slice(offset, size() - offset); }
    qint64 size() const { return bytes_.size(); }
    qint64 word(qint64 offset) const { return qFromLittleEndian<quint16>(slice(offset, 2).bytes_.data()); }
    qint64 dword(qint64 offset) const { return qFromLittleEndian<quint32>(slice(offset, 4).bytes_.data()); }
    QString text(qint64 offset) const {
        QString text;
        for (; offset + 2 <= size() && word(offset) != 0; offset += 2) {
            text += QChar(static_cast<char16_t>(word(offset)));
        }
        return text;
    }

private:
    QByteArrayView bytes_;
};

// The headers that lead to the resources, as in Microsoft's "PE Format".
class Image {
public:
    explicit Image(Bytes file) : file_(file) {
        const Bytes header = file.from(file.dword(0x3c));
        if (header.dword(0) != 0x4550) {
            throw std::out_of_range("no PE signature");
        }
        const Bytes optionalHeader = header.slice(24, header.word(20));
        const bool is64Bit = optionalHeader.word(0) == 0x20b;
        resourcesAddress_ = optionalHeader.dword((is64Bit ? 112 : 96) + 2 * 8);
        for (qint64 index = 0; index < header.word(6); ++index) {
            const Bytes entry = header.slice(24 + optionalHeader.size() + index * 40, 40);
            sections_.push_back({entry.dword(12), file_.slice(entry.dword(20), entry.dword(16))});
        }
    }

    std::optional<Bytes> versionResource() const {
        constexpr qint64 versionType = 16;
        constexpr qint64 offsetBits = 0x7fffffff;
        if (resourcesAddress_ == 0) {
            return std::nullopt;
        }
        const Bytes tree = at(resourcesAddress_);
        for (qint64 index = 0; index < tree.word(12) + tree.word(14); ++index) {
            if (tree.dword(16 + index * 8) == versionType) {
                // Below the type: its first name, then that name's first language.
                const qint64 names = tree.dword(20 + index * 8) & offsetBits;
                const qint64 languages = tree.dword(names + 20) & offsetBits;
                const Bytes leaf = tree.from(tree.dword(languages + 20));
                return at(leaf.dword(0)).slice(0, leaf.dword(4));
            }
        }
        return std::nullopt;
    }

private:
    struct Section {
        qint64 address;
        Bytes content;
    };

    Bytes at(qint64 address) const {
        for (const Section& section : sections_) {
            if (address >= section.address && address < section.address + section.content.size()) {
                return section.content.from(address - section.address);
            }
        }
        throw std::out_of_range("address outside every section");
    }

    Bytes file_;
    qint64 resourcesAddress_ = 0;
    std::vector<Section> sections_;
};

qint64 aligned(qint64 offset) {
    return (offset + 3) / 4 * 4;
}

// One node of VS_VERSIONINFO: length, value length, type, key, value, children.
struct Block {
    Bytes bytes;

    QString key() const { return bytes.text(6); }
    qint64 valueOffset() const { return aligned(6 + 2 * (key().size() + 1)); }
    std::vector<Block> children() const {
        std::vector<Block> blocks;
        for (qint64 offset = aligned(valueOffset() + bytes.word(2));
             offset + 6 < bytes.size() && bytes.word(offset) > 0; offset = aligned(offset + bytes.word(offset))) {
            blocks.push_back({bytes.slice(offset, bytes.word(offset))});
        }
        return blocks;
    }
};

PeVersion parseVersionResource(Bytes resource) {
    const Block root{resource.slice(0, resource.word(0))};
    const Bytes fixed = root.bytes.from(root.valueOffset());
    const QString number =
        QString("%1.%2.%3.%4").arg(fixed.word(10)).arg(fixed.word(8)).arg(fixed.word(14)).arg(fixed.word(12));
    PeVersion version{Version::parse(number).value_or(Version()), {}};
    for (const Block& section : root.children()) {
        if (section.key() == "StringFileInfo") {
            for (const Block& language : section.children()) {
                for (const Block& entry : language.children()) {
                    version.strings.insert(entry.key(), entry.bytes.text(entry.valueOffset()));
                }
            }
        }
    }
    return version;
}

} // namespace

bool isPeFile(const QString& path) {
    QFile file(path);
    // Only a regular file: looking into a pipe would use up its start.
    return file.size() > 0 && file.open(QIODevice::ReadOnly) && file.read(2) == "MZ";
}

bool is32BitProgram(const QString& path) {
    constexpr qint64 intel386 = 0x14c;
    QFile file(path);
    const QByteArray start = file.open(QIODevice::ReadOnly) ? file.read(4096) : QByteArray();
    try {
        const Bytes bytes(start);
        return start.startsWith("MZ") && bytes.word(bytes.dword(0x3c) + 4) == intel386;
    } catch (const std::out_of_range&) {
        return false;
    }
}

Result<PeVersion> readPeVersion(const QString& path) {
    const QString next = Text::tr("Copy the file again, or give the saved output of nvidia-smi.");
    QFile file(path);
    const uchar* mapped = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    try {
        const Image image(Bytes(QByteArrayView(mapped, mapped != nullptr ? file.size() : 0)));
        if (const auto resource = image.versionResource()) {
            return parseVersionResource(*resource);
        }
        return fail("dll-unrecognised", Text::tr("%1 holds no version information.").arg(nativePath(path)), next);
    } catch (const std::out_of_range& error) {
        return fail("dll-damaged", Text::tr("%1 is cut off or damaged.").arg(nativePath(path)), next, error.what());
    }
}

} // namespace torchsetup
