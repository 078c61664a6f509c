#include "bundle/completeness.h"

#include "base/text.h"
#include "packaging/archive.h"
#include "packaging/requirement.h"
#include "packaging/wheel_name.h"

#include <QFileInfo>
#include <QSet>

namespace torchsetup {

Result<> checkComplete(const QStringList& wheelPaths, const Build& build) {
    const auto incomplete = [](const QString& message) {
        return fail("bundle-incomplete", message,
                    Text::tr("Choose another version of that package, or another source."));
    };
    QSet<QString> present{"pip"}; // Python itself brings that
    for (const QString& path : wheelPaths) {
        const auto wheel = WheelName::parse(QFileInfo(path).fileName());
        if (!wheel || !wheel->fits(build.os, build.python, build.glibc)) {
            return incomplete(
                Text::tr("%1 does not fit the computer that the bundle is for.").arg(QFileInfo(path).fileName()));
        }
        present << wheel->project;
    }
    for (const QString& path : wheelPaths) {
        const auto metadata = readArchiveMember(path, QRegularExpression(wheelMetadataPath), 16 * mebibyte);
        if (!metadata) {
            return failureOf(metadata);
        }
        for (const Requirement& need : requirementsIn(decodeText(*metadata))) {
            if (need.appliesTo(build.os, build.python) && !present.contains(need.name)) {
                return incomplete(
                    Text::tr("%1 needs %2, which the bundle lacks.").arg(QFileInfo(path).fileName(), need.text()));
            }
        }
    }
    return {};
}

} // namespace torchsetup
