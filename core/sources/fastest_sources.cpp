#include "sources/fastest_sources.h"

#include "base/credentials.h"
#include "base/task_group.h"
#include "download/downloader.h"
#include "download/http.h"
#include "packaging/index_page.h"
#include "sources/pip_index.h"
#include "sources/ranking.h"

#include <atomic>
#include <ranges>

#include <QRegularExpression>

namespace torchsetup {
namespace {

// The mirrors of PyPI keep its layout below such a folder.
const QRegularExpression& pypisFilesFolder() {
    static const QRegularExpression folder("/(?:pypi-)?packages/");
    return folder;
}

} // namespace

std::vector<RemoteFile> rankedFiles(std::vector<RemoteFile> files, const QString& folder, const Task& task) {
    if (!files.empty() && (!files.front().size || Downloader::bytesMissing(files.front(), folder) > 0)) {
        const auto ranked = rankBySpeed(files.front().mirrors, task);
        for (RemoteFile& file : files) {
            applyRanking(ranked, file.mirrors);
        }
    }
    return files;
}

std::vector<Mirror> rankIndexes(const std::vector<Source>& indexes, const Task& task) {
    std::vector<Mirror> mirrors;
    for (const Source& source : indexes) {
        mirrors.push_back({source.name, QUrl(source.address + "/numpy/"), source.connections, 0, source.filesPath});
    }
    return rankBySpeed(mirrors, task, "numpy-", usersIndexName);
}

std::vector<Mirror> indexesToAsk(const std::vector<Source>& sources, const Task& task) {
    std::vector<Mirror> ranked = rankIndexes(sources, task);
    std::ranges::stable_partition(
        ranked, [](const Mirror& index) { return index.name == usersIndexName && index.bytesPerSecond > 0; });
    return ranked;
}

QUrl fastestToTellDates(const QList<QUrl>& indexes, const Task& task) {
    std::atomic<qsizetype> first = -1;
    std::ignore = forEachInParallel(indexes.size(), indexes.size(), task, [&](size_t each, const Task& shared) {
        const auto index = static_cast<qsizetype>(each);
        if (httpGet(fileUrlIn(indexes[index], "filelock/"), shared, {}, indexPageTypes).body.contains("upload-time")) {
            qsizetype none = -1;
            first.compare_exchange_strong(none, index);
        }
        return first < 0 ? Result<>() : cancelled(); // which stops the others
    });
    return indexes.value(first);
}

QUrl indexUrlOf(const Mirror& ranked) {
    return ranked.url.resolved(QUrl(".."));
}

bool isInPypisLayout(const QUrl& file) {
    return file.path().contains(pypisFilesFolder());
}

std::vector<Mirror> mirrorsOnIndexes(const QUrl& file, const std::vector<Mirror>& indexes, size_t asked) {
    // It may come from an index or an address that the project names.
    if (indexes.empty()) {
        return {{file.host(), file}};
    }
    std::vector<Mirror> mirrors{indexes[asked]};
    mirrors.front().url = withCredentialsOf(file, indexes[asked].url);
    if (!isInPypisLayout(file)) {
        return mirrors;
    }
    const QString path = file.path(QUrl::FullyEncoded).section(pypisFilesFolder(), -1);
    for (const Mirror& index : indexes | std::views::drop(asked + 1)) {
        const QString files = index.filesPath.isEmpty() ? "../../packages/" : index.filesPath;
        mirrors.emplace_back(index).url = withCredentialsOf(index.url.resolved(QUrl(files + path)), index.url);
    }
    return mirrors;
}

} // namespace torchsetup
