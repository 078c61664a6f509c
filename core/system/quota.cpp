#include "system/quota.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/try.h"
#include "system/disks.h"
#include "system/process.h"

#include <QRegularExpression>
#include <QStandardPaths>

namespace torchsetup {
namespace {

// These programs also know the limits on a network's drives, which the kernel's own call does not.
QString askForQuotas(const Volume& volume) {
    const bool isLustre = volume.fileSystem == "lustre";
    const QString program = QStandardPaths::findExecutable(isLustre ? "lfs" : "quota");
    if (program.isEmpty()) {
        return {};
    }
    const QStringList arguments = isLustre ? QStringList{"quota", "-q", "-u", qEnvironmentVariable("USER"), volume.root}
                                           : QStringList{"--verbose", "--no-wrap", "--show-mntpoint", "--hide-device"};
    const auto answer =
        runProcess({.program = program, .arguments = arguments, .timeout = std::chrono::seconds(5)}, {});
    return answer ? answer->output : QString();
}

} // namespace

QMap<QString, qint64> parseQuotas(const QString& output) {
    // Used, the soft limit and the hard one, in kibibytes. A long mount point has a line to itself.
    static const QRegularExpression row(R"(^\s*(/\S*)\s+(\d+)\*?\s+(\d+)\s+(\d+)\s)",
                                        QRegularExpression::MultilineOption);
    QMap<QString, qint64> room;
    for (const QRegularExpressionMatch& match : row.globalMatch(output)) {
        const qint64 soft = match.captured(3).toLongLong();
        if (const qint64 limit = soft > 0 ? soft : match.captured(4).toLongLong(); limit > 0) {
            room.insert(match.captured(1), std::max<qint64>(limit - match.captured(2).toLongLong(), 0) * kibibyte);
        }
    }
    return room;
}

qint64 roomIn(const QString& path) {
    const qint64 free = freeSpace(path);
    if (hostOs != Os::Linux) {
        return free;
    }
    const Volume volume = volumeOf(path);
    return std::min(free, parseQuotas(askForQuotas(volume)).value(volume.root, free));
}

Result<> checkRoom(const QString& path, qint64 neededBytes) {
    TRY(checkSpace(path, neededBytes));
    if (const qint64 room = roomIn(path); room >= 0 && room < neededBytes) {
        return fail(codes::diskFull,
                    Text::tr("%1 needs %2 of space, and your quota there has only %3 left.")
                        .arg(nativePath(path), formatBytes(neededBytes), formatBytes(room)),
                    Text::tr("Free some space, or choose a folder on another drive."));
    }
    return {};
}

} // namespace torchsetup
