#pragma once

#include "base/task.h"
#include "download/remote_file.h"
#include "sources/source_list.h"

namespace torchsetup {

// Puts the fastest mirror of each file first, measured on the first one, unless nothing is left to download.
std::vector<RemoteFile> rankedFiles(std::vector<RemoteFile> files, const QString& folder, const Task& task);

// Each index as a mirror of its page for NumPy, which is large enough to measure, fastest first.
std::vector<Mirror> rankIndexes(const std::vector<Source>& indexes, const Task& task);
// The same, but the mirror in the user's pip settings comes first if it answers.
std::vector<Mirror> indexesToAsk(const std::vector<Source>& sources, const Task& task);
QUrl indexUrlOf(const Mirror& ranked);
// A file that the index at `asked` lists, there and on each later index that is laid out as PyPI is.
std::vector<Mirror> mirrorsOnIndexes(const QUrl& file, const std::vector<Mirror>& indexes, size_t asked);
bool isInPypisLayout(const QUrl& file);
// An index that says when its files were uploaded, which many mirrors do not. Empty when none does.
QUrl fastestToTellDates(const QList<QUrl>& indexes, const Task& task);

} // namespace torchsetup
