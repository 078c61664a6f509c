#include "packages/thin_wheel.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/inventory/installed.h"
#include "packaging/wheel_file.h"
#include "packaging/wheel_name.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {
namespace {

// Straight below site-packages. The installer decides where the files of a .data folder go.
bool hasPlainPlace(const QString& member) {
    static const QRegularExpression unusual(R"(\A/|[:\\]|(\A|/)\.\.?/|\A[^/]+\.data/)");
    return !member.contains(unusual);
}

} // namespace

ThinWheel ThinWheel::of(const QString& wheel, const Setting& setting, const Task& task) {
    const QString name = QFileInfo(wheel).fileName();
    ThinWheel thin(setting.temporaryFolder + "/thin/" + name);
    QStringList otherLines;
    QSet<QString> leftOut;
    QString recordPath;
    for (const QString& line :
         decodeText(readWheelInfo(wheel, "RECORD").value_or(QByteArray())).remove('\r').split('\n')) {
        const RecordLine file = RecordLine::parse(line).value_or(RecordLine());
        if (file.path.endsWith(".dist-info/RECORD") && file.path.count('/') == 1) {
            recordPath = file.path;
        }
        if (file.sha256.size() == 64 && setting.shared.include(file.path, file.size) && hasPlainPlace(file.path)) {
            const QString link =
                setting.staging + '/' + name.section('-', 0, 0) + '.' + QString::number(leftOut.size());
            if (setting.store.linkTo(file.sha256, file.size, link, setting.proof, task)) {
                thin.libraries_.push_back({file.path, line, link});
                leftOut << file.path;
                continue;
            }
        }
        otherLines << line;
    }
    if (!leftOut.isEmpty() && !recordPath.isEmpty() &&
        copyZip(wheel, thin.path_, leftOut, {{recordPath, otherLines.join('\n').toUtf8()}}, task)) {
        return thin;
    }
    for (const Library& library : thin.libraries_) {
        deleteFile(library.link);
    }
    return ThinWheel(wheel);
}

Result<> ThinWheel::completeIn(const QString& staging) const {
    if (libraries_.empty()) {
        return {};
    }
    deleteFile(path_);
    const QString project = WheelName::parse(QFileInfo(path_).fileName()).value_or(WheelName()).project;
    const QStringList records = packageRecordsIn(staging).filter(".dist-info");
    const auto record = std::ranges::find(records, project, packageOfRecord);
    if (record == records.end()) {
        throw std::runtime_error("unpacking left no record of " + project.toStdString());
    }
    auto lines = readFile(*record + "/RECORD", 64 * mebibyte);
    TRY(lines);
    for (const Library& library : libraries_) {
        if (const QString place = parentOf(*record) + '/' + library.member; !renameEntry(library.link, place)) {
            return cannotWrite(place, {});
        }
        *lines += library.recordLine.toUtf8() + '\n';
    }
    return writeFile(*record + "/RECORD", *lines);
}

} // namespace torchsetup
