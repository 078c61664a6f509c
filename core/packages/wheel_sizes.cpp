#include "packages/wheel_sizes.h"

#include "base/task_group.h"
#include "sources/ranking.h"

#include <QFileInfo>

namespace torchsetup {

void learnSizes(const std::vector<RemoteFile*>& wheels, const QString& folder, const Task& task) {
    constexpr size_t atOnce = 2; // the fewest connections that any mirror allows
    std::ignore = forEachInParallel(wheels.size(), atOnce, task, [&](size_t index, const Task& shared) {
        RemoteFile& file = *wheels[index];
        if (!file.size && !file.mirrors.empty() && !file.name.endsWith("-any.whl") &&
            !QFileInfo::exists(folder + '/' + file.name)) {
            file.size = checkPresence({file.mirrors.front()}, shared).size;
        }
        return Result<>();
    });
}

} // namespace torchsetup
