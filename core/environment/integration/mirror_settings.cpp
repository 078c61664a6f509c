#include "environment/integration/mirror_settings.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/try.h"
#include "environment/integration/activation.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {

QString MirrorRecord::pathIn(const QString& prefix) {
    return ownFolderIn(prefix) + "/mirrors.json";
}

MirrorRecord MirrorRecord::of(const QString& prefix) {
    const Json json = jsonWithoutCredentials(objectInFile(pathIn(prefix)));
    const QString index = textOrEmpty(json, "index");
    // 0.1.0 did not note whether the host was trusted before.
    const QString host = json.contains("trusted_host") ? textOrEmpty(json, "trusted_host") : QUrl(index).host();
    return {{index, host}, textOrEmpty(json, "channel")};
}

Result<> MirrorRecord::saveIn(const QString& root) const {
    const Json json{{"format", 1},
                    {"index", orNull(index.address)},
                    {"trusted_host", orNull(index.trustedHost)},
                    {"channel", orNull(channel)}};
    return writeFileAndFolders(pathIn(root), jsonBytes(jsonWithoutCredentials(json)));
}

bool MirrorRecord::matchesCondarc(const QString& prefix) const {
    const auto content = readFile(prefix + "/.condarc", mebibyte);
    return content && withoutCredentials(*content) == condarcFor(channel);
}

bool hasKeptMirrors(const QString& prefix) {
    return QFile::exists(MirrorRecord::pathIn(prefix));
}

Result<> takeBackMirrors(const QString& prefix) {
    const MirrorRecord record = MirrorRecord::of(prefix);
    if (record.matchesCondarc(prefix)) {
        deleteFile(prefix + "/.condarc");
    }
    TRY(PipSettings(prefix, prefix).unsetIndex(record.index));
    deleteFile(MirrorRecord::pathIn(prefix));
    QDir().rmdir(ownFolderIn(prefix));
    return {};
}

// JSON is YAML too, and quotes the address for us.
QByteArray condarcFor(const QString& channel) {
    return "channels:\n  - " + jsonBytes(channel);
}

} // namespace torchsetup
