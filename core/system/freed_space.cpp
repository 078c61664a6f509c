#include "system/freed_space.h"

#include "system/disks.h"
#include "system/file_tree.h"

namespace torchsetup {

qint64 FreedSpace::add(const QStringList& files) {
    qint64 bytes = 0;
    for (const QString& path : files) {
        const QFileInfo file(path);
        const qint64 size = isLink(file) ? 0 : file.size();
        const int names = size > 0 ? hardLinkCount(path) : 1;
        const auto [first, last] = linked_.equal_range(size);
        if (names <= 1 || std::count_if(first, last, std::bind_front(isSameFile, path)) + 1 == names) {
            bytes += size;
        } else {
            linked_.insert(size, path);
        }
    }
    return bytes;
}

} // namespace torchsetup
