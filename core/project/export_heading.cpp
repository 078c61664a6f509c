#include "project/export_heading.h"

#include "base/files.h"
#include "packaging/wheel_name.h"

#include <QRegularExpression>

namespace torchsetup {

QString exportHeading(const Version& python, const QString& torch, Os os) {
    return QString("# Exported by Torch Setup from Python %1%2 on %3.")
        .arg(python.firstTwoParts().text(), torch.isEmpty() ? QString() : " with torch " + torch,
             os == Os::Windows ? "Windows" : "Linux");
}

void readExportHeading(Project& project, const QString& path) {
    static const QRegularExpression heading(
        R"(\A# Exported by Torch Setup from Python (3\.\d+)(?: with torch (\S+))?)");
    const auto match = heading.match(readText(path, 4 * mebibyte).value_or(QString()));
    if (!match.hasMatch()) {
        return;
    }
    project.isExport = true;
    const Specifier python = Specifier::parse("==" + match.captured(1) + ".*").value_or(Specifier());
    project.python.narrow(project.python.overlaps(python) ? python : Specifier());
    project.variant = project.variant.isEmpty() ? localTag(match.captured(2)) : project.variant;
}

} // namespace torchsetup
