#include "environment/change/ownership.h"

#include "base/platform.h"
#include "download/file_hash.h"
#include "system/disks.h"
#include "system/file_tree.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace torchsetup {
namespace {

// On Windows, scripts is Scripts.
QString pathKey(const QString& path) {
    return hostOs == Os::Windows ? path.toLower() : path;
}

// a/b.py for a/__pycache__/b.cpython-312.pyc, and for what a killed Python leaves of it. Empty for any other file.
QString sourceOfBytecode(const QString& path) {
    static const QRegularExpression bytecode(R"(\A(.*)/__pycache__/([^/]+)\.cpython-[^/]*\.pyc(\.\d+)?\z)");
    const auto match = path.contains("/__pycache__/") ? bytecode.match(path) : QRegularExpressionMatch();
    return match.hasMatch() ? match.captured(1) + '/' + match.captured(2) + ".py" : QString();
}

bool isAsRecorded(const QFileInfo& file, const RecordedFile& recorded) {
    if (isLink(file)) {
        return recorded.isLink;
    }
    if (recorded.size >= 0 && recorded.size != file.size()) {
        return false;
    }
    // Hashing gigabytes is needed only where the times say that something may have happened.
    return file.lastModified().toMSecsSinceEpoch() <= recorded.recordedAt ||
           (!recorded.sha256.isEmpty() && sha256OfFile(file.filePath(), {}) == recorded.sha256);
}

QString deleteCollected(QStringList files, const QStringList& folders) {
    putRecordsLast(files);
    if (const auto held = std::ranges::find_if_not(files, deleteFile); held != files.end()) {
        return *held;
    }
    std::ranges::for_each(folders, deleteEmptyFolders);
    return {};
}

} // namespace

bool isLibrary(const QString& path) {
    static const QRegularExpression library(R"(\.(dll|pyd|so(\.\d+)*)\z)", QRegularExpression::CaseInsensitiveOption);
    return path.contains(library);
}

void Ownership::add(const RecordedFile& file) {
    files_.insert(pathKey(file.path), file);
    addFolder(parentOf(file.path));
}

void Ownership::addRecord(const QString& record, const QString& storedAt) {
    for (const RecordedFile& file : filesInRecord(record, storedAt)) {
        add(file);
    }
}

void Ownership::addFolder(const QString& folder) {
    for (QString key = pathKey(folder); !key.isEmpty() && !folders_.contains(key); key = parentOf(key)) {
        folders_ << key;
    }
}

void Ownership::remove(const QString& path) {
    files_.remove(pathKey(path));
}

bool Ownership::lists(const QString& path) const {
    return files_.contains(pathKey(path)) || files_.contains(pathKey(sourceOfBytecode(path)));
}

bool Ownership::owns(const QFileInfo& file, const QString& listedAs) const {
    if (files_.contains(pathKey(sourceOfBytecode(listedAs)))) {
        return true;
    }
    const auto [first, last] = files_.equal_range(pathKey(listedAs));
    return std::any_of(first, last, [&](const RecordedFile& recorded) {
        return (isLibrary(listedAs) && !isLink(file)) || isAsRecorded(file, recorded);
    });
}

bool Ownership::hasFilesBelow(const QString& folder) const {
    return folders_.contains(pathKey(folder.endsWith("/__pycache__") ? parentOf(folder) : folder));
}

bool Ownership::collectWholeEntries(const QFileInfo& entry, QStringList& entries) const {
    const QString path = entry.filePath();
    const qsizetype before = entries.size();
    bool isWhole = isFolder(entry) ? hasFilesBelow(path) : owns(entry, path);
    if (isWhole && isFolder(entry)) {
        for (const QFileInfo& child : entriesOf(path)) {
            isWhole = collectWholeEntries(child, entries) && isWhole;
        }
    }
    if (isWhole) {
        entries.resize(before);
        entries << path;
    }
    return isWhole;
}

QStringList Ownership::wholeEntriesAt(const QFileInfo& entry) const {
    QStringList entries;
    if (isThere(entry.filePath())) {
        collectWholeEntries(entry, entries);
    }
    return entries;
}

void Ownership::collectForDeletion(const QFileInfo& entry, const QString& listedAs, QStringList& files,
                                   QStringList& folders) const {
    if (!isFolder(entry)) {
        if (owns(entry, listedAs)) {
            files << entry.filePath();
        }
    } else if (hasFilesBelow(listedAs)) {
        for (const QFileInfo& child : entriesOf(entry.filePath())) {
            collectForDeletion(child, listedAs + '/' + child.fileName(), files, folders);
        }
        folders << entry.filePath();
    }
}

QString Ownership::deleteAt(const QFileInfo& entry, const QString& listedAs) const {
    QStringList files;
    QStringList folders;
    collectForDeletion(entry, listedAs, files, folders);
    return deleteCollected(files, folders);
}

QString Ownership::deleteIn(const QString& prefix) const {
    QStringList files;
    QStringList folders;
    for (const QFileInfo& entry : entriesOf(prefix)) {
        collectForDeletion(entry, entry.filePath(), files, folders);
    }
    return deleteCollected(files, folders);
}

void putRecordsLast(QStringList& paths) {
    // conda's records list pip's, and our own list is needed to find either.
    const auto rank = [](const QString& path) {
        return path.contains("/.torch-setup/files.json")                 ? 3
               : path.contains("/conda-meta")                            ? 2
               : path.endsWith("-info") || path.endsWith("-info/RECORD") ? 1
                                                                         : 0;
    };
    for (const int last : {1, 2, 3}) {
        std::ranges::stable_partition(paths, [&](const QString& path) { return rank(path) != last; });
    }
}

} // namespace torchsetup
