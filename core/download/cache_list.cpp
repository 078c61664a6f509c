#include "download/cache_list.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "system/file_tree.h"

#include <QDir>

#include <mutex>

namespace torchsetup {

CacheList::CacheList(QString cacheFolder) : cache_(std::move(cacheFolder)) {}

std::optional<CacheList> CacheList::above(const QString& folder) {
    // Downloads lie one or two levels down, as in wheels and conda/win-64.
    for (const QString& candidate : {parentOf(folder), parentOf(parentOf(folder))}) {
        if (const CacheList list(candidate); QFile::exists(list.path())) {
            return list;
        }
    }
    return std::nullopt;
}

QString CacheList::path() const {
    return cache_ + "/torch-setup-files.txt";
}

Result<> CacheList::create() const {
    QFile file(path());
    return file.open(QIODevice::Append) ? Result<>() : cannotWrite(cache_, file.errorString());
}

QStringList CacheList::lines() const {
    QStringList all = readText(path(), 64 * mebibyte).value_or(QString()).split('\n', Qt::SkipEmptyParts);
    all.removeIf(
        [this](const QString& line) { return !QDir::cleanPath(cache_ + '/' + line).startsWith(cache_ + '/'); });
    all.removeDuplicates();
    return all;
}

Result<> CacheList::claim(const QString& entry, const QString& line) const {
    static std::mutex appending; // on Windows, appending is a seek and then a write
    const std::scoped_lock lock(appending);
    if (isThere(entry) || lines().contains(line)) {
        return {};
    }
    QFile file(path());
    const QByteArray bytes = line.toUtf8() + '\n';
    return file.open(QIODevice::Append) && file.write(bytes) == bytes.size() && file.flush()
               ? Result<>()
               : cannotWrite(path(), file.errorString());
}

Result<> CacheList::claimFile(const QString& file) const {
    return claim(file, file.sliced(cache_.size() + 1));
}

Result<> CacheList::claimFolder(const QString& folder) const {
    return claim(folder, folder.sliced(cache_.size() + 1) + '/');
}

Result<> CacheList::keepOnlyFolder(const QString& folder) const {
    return writeFile(path(), folder.sliced(cache_.size() + 1).toUtf8() + "/\n");
}

QStringList CacheList::files() const {
    QStringList paths;
    for (const QString& line : lines()) {
        if (!line.endsWith('/')) {
            paths << cache_ + '/' + line;
        }
    }
    return paths;
}

QStringList CacheList::folders() const {
    QStringList paths;
    for (const QString& line : lines()) {
        if (line.endsWith('/')) {
            paths << cache_ + '/' + line.chopped(1);
        }
    }
    return paths;
}

} // namespace torchsetup
