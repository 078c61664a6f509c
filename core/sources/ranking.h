#pragma once

#include "base/task.h"
#include "download/remote_file.h"

namespace torchsetup {

// Races a short sample from each mirror, and puts the fastest first. Those that did not answer go last.
// For a page, `mark` is text that the real one has near its start, and a login page has not.
// The mirror named `awaited` gets the race's whole time to begin its answer, however quick the others are.
std::vector<Mirror> rankBySpeed(std::vector<Mirror> mirrors, const Task& task, const QByteArray& mark = {},
                                const QString& awaited = {});

// Gives the mirrors of another file the order and speeds of those that were ranked, matching them by name.
void applyRanking(const std::vector<Mirror>& ranked, std::vector<Mirror>& mirrors);

struct Presence {
    std::optional<qint64> size;
    bool isAbsent = false; // every mirror answered that it has no such file
    QStringList holders;   // the mirrors that have it
};

// Asks for one byte: an index can list a file that is not there, and gives no size.
Presence checkPresence(const std::vector<Mirror>& mirrors, const Task& task);

} // namespace torchsetup
