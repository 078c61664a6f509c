#pragma once

#include <QFile>
#include <QStringList>

#include <mutex>

namespace torchsetup {

// The lines of one run. Any thread may add to it.
class Log {
public:
    // From now on the lines also go to a new file in that folder. Returns its path, or nothing if it cannot.
    QString keepInFile(const QString& folder);
    void add(const QString& line);

    QStringList linesFrom(qsizetype first = 0) const;
    QString text() const { return linesFrom().join('\n'); }

private:
    mutable std::mutex mutex_;
    QStringList lines_;
    QFile file_;
};

} // namespace torchsetup
