#pragma once

#include "base/task.h"
#include "download/network_fault.h"
#include "packaging/index_page.h"
#include "sources/source_list.h"

#include <QHash>

#include <mutex>

namespace torchsetup {

// Why sources could not be reached.
struct SourceErrors {
    QStringList reasons; // one for each source
    WorstFault worst;
};

// What one source lists of one project, source packages too. Each page is fetched once, and a source that is out of
// reach is tried once.
class IndexCache {
public:
    // Nothing when the source could not be reached. May be called from several threads.
    std::optional<std::vector<WheelLink>> wheelsOf(const Source& source, const IndexFolder& folder,
                                                   const QString& project, const Task& task);
    // The same for one page, with all of its wheels.
    std::optional<std::vector<WheelLink>> page(const QUrl& url, const Source& source, const Task& task);

    SourceErrors errors();

    // A missing page and a ban can look alike, as can an empty page and a login page. This takes a source that has
    // answered every address alike, and never with a wheel, as out of reach. False when any source has listed a wheel.
    bool strikeOffEmptySources();

private:
    std::mutex mutex_;
    QHash<QUrl, std::vector<WheelLink>> pages_;
    QHash<QString, QString> unreachable_;
    QHash<QString, NetworkFault> suspected_; // None once its answers differ
    WorstFault worst_;
    bool sawWheel_ = false;
};

} // namespace torchsetup
