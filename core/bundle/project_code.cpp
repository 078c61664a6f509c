#include "bundle/project_code.h"

#include "project/read/project_files.h"
#include "repository/tree_writer.h"
#include "system/disks.h"
#include "system/file_tree.h"

#include <QDir>
#include <QRegularExpression>

namespace torchsetup {
namespace {

void collectCode(const QString& folder, const QString& bundleFolder, ProjectCode& code) {
    static const QRegularExpression leftOut(
        R"(\A(\.git|\.env(\.(?!example\z|sample\z|template\z).+)?|__pycache__|\.torch-setup.*)\z)");
    for (const QFileInfo& entry : entriesOf(folder)) {
        const QString path = entry.filePath();
        if (code.files.size() > mostProjectFiles || entry.fileName().contains(leftOut) || isLink(entry)) {
            continue;
        }
        if (entry.isFile()) {
            code.files << QDir(code.folder).relativeFilePath(path);
            code.bytes += entry.size();
        } else if (path != bundleFolder && !isThere(path + "/pyvenv.cfg") && !isThere(path + "/conda-meta")) {
            collectCode(path, bundleFolder, code);
        }
    }
}

} // namespace

Result<ProjectCode> ProjectCode::of(const QString& project, const QString& bundleFolder) {
    const QString folder = sourceRootOf(project);
    if (const QFileInfo file(folder); file.isFile()) {
        return ProjectCode{parentOf(folder), {file.fileName()}, file.size(), true};
    }
    ProjectCode code{folder};
    collectCode(folder, bundleFolder, code);
    if (code.files.size() > mostProjectFiles || code.bytes > largestProjectBytes) {
        return projectTooLarge();
    }
    return code;
}

QString bundlePathOfProject(const QString& name) {
    static const QRegularExpression plain(R"(\A\w[\w.-]{0,60}\z)");
    return "project/" + (name.contains(plain) ? name : "project") + ".zip";
}

} // namespace torchsetup
