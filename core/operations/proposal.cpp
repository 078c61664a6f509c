#include "operations/proposal.h"

#include "base/credentials.h"

namespace torchsetup {

QStringList Proposal::links() const {
    QStringList all;
    for (const RemoteFile& wheel : available.wheels) {
        if (!wheel.mirrors.empty() && wheel.localCopy.isEmpty()) {
            all << withoutCredentials(wheel.mirrors.front().url.toString(QUrl::FullyEncoded));
        }
    }
    return all;
}

std::optional<qint64> sizeOf(const std::vector<RemoteFile>& files) {
    qint64 bytes = 0;
    for (const RemoteFile& file : files) {
        if (!file.size) {
            return std::nullopt;
        }
        bytes += *file.size;
    }
    return files.empty() ? std::nullopt : std::optional(bytes);
}

} // namespace torchsetup
