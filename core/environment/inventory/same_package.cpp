#include "environment/inventory/same_package.h"

#include "base/files.h"
#include "packaging/wheel_file.h"
#include "sources/wheel_metadata.h"
#include "system/host.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

// Without what an installer adds, moves or rewrites.
QSet<QString> hashedFilesIn(const QString& record) {
    static const QRegularExpression byInstaller(R"(\A(\.\./|[^/]+\.(dist-info|data)/)|\.pyc\z)");
    QSet<QString> files;
    for (const QString& line : record.split('\n')) {
        if (const auto file = RecordLine::parse(line); file && !file->path.contains(byInstaller)) {
            files << file->path + ' ' + file->sha256;
        }
    }
    return files;
}

} // namespace

std::optional<bool> isAmong(const Distribution& package, const std::vector<WheelLink>& files, const Version& python,
                            const Task& task) {
    const auto record = readText(package.infoFolder + "/RECORD", 64 * mebibyte);
    bool hasSource = false;
    bool hasWheel = false;
    for (const WheelLink& link : files) {
        if (PackageVersion::parse(link.wheel.version) != PackageVersion::parse(package.version)) {
            continue;
        }
        hasSource = hasSource || link.isSourcePackage();
        if (!link.wheel.fits(hostOs, python, hostGlibc())) {
            continue;
        }
        hasWheel = true;
        const RemoteFile wheel{link.fileName, {{link.url.host(), link.url}}, {}, link.size, link.url.toLocalFile()};
        const auto listed = WheelPeek(wheel, task).info("RECORD");
        if (!record || !listed) {
            return std::nullopt;
        }
        if (hashedFilesIn(*record).contains(hashedFilesIn(*listed))) {
            return true;
        }
    }
    return hasSource && !hasWheel;
}

} // namespace torchsetup
