#pragma once

#include "base/task.h"
#include "formats/index_page.h"
#include "sources/source_list.h"

#include <QHash>

#include <mutex>

namespace torchsetup {

// What one source lists of one project. Each page is fetched once, and a source that is out of reach is tried once.
class Listings {
public:
    // Nothing when the source could not be reached. May be called from several threads.
    std::optional<std::vector<WheelLink>> wheelsOf(const Source& source, const QString& variant, const QString& project,
                                                   const Task& task);

    // One line for each source that could not be reached, with the reason.
    QStringList complaints();

private:
    std::optional<std::vector<WheelLink>> page(const QUrl& url, const Source& source, const Task& task);

    std::mutex mutex_;
    QHash<QUrl, std::vector<WheelLink>> pages_;
    QHash<QString, QString> unreachable_;
};

} // namespace torchsetup
