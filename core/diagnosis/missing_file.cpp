#include "diagnosis/missing_file.h"

#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {

std::optional<Finding> findMissingFile(const PythonError& error, const Scene& scene, const Catalog& catalog) {
    QString named;
    for (const QRegularExpression& form : catalog.fixes.missingFiles) {
        if (named.isEmpty()) {
            named = form.match(error.lastLine()).captured("path").replace("\\\\", "/").replace('\\', '/');
        }
    }
    const Frame* frame = error.lastFrameOfUser();
    if (named.isEmpty() || !Frame{named}.library().isEmpty()) {
        return std::nullopt;
    }
    if (!error.frames.empty() && error.frames.back().file.endsWith("/subprocess.py")) {
        return Finding{causeWithCode(catalog, "program-missing-for-script",
                                     Text::tr("The program is %1.").arg(nativePath(named)))};
    }
    const bool isPlaced = !scene.workingFolder.isEmpty() && !named.startsWith("//");
    const QString path = isPlaced ? QDir::cleanPath(QDir(scene.workingFolder).filePath(named)) : named;
    static const QRegularExpression writes(R"(\bopen\(.*['"][wa][bt+]*['"]|\.(save\w*|to_csv|mkdir)\(|FileHandler)");
    if (error.message.startsWith("Parent directory") || (frame != nullptr && frame->code.contains(writes))) {
        const QString folder = error.message.startsWith("Parent directory") ? path : QFileInfo(path).path();
        return Finding{
            causeWithCode(catalog, "output-folder-missing", Text::tr("The folder is %1").arg(nativePath(folder)))};
    }
    Finding finding{
        causeWithCode(catalog, "data-file-missing", Text::tr("It is expected at %1").arg(nativePath(path)))};
    const QString script = frame != nullptr ? scene.fileOf(*frame) : QString();
    // A shell script or `python -m` finds its Python files from the folder that it is started in.
    const bool namesScript =
        !error.frames.empty() && scene.command.contains(QFileInfo(error.frames.front().file).fileName());
    for (const QString& folder : {scene.projectFolder, script.isEmpty() ? QString() : parentOf(script)}) {
        if (isPlaced && !folder.isEmpty() && QFile::exists(QDir(folder).filePath(named))) {
            finding.cause.fix = Text::tr("Start the script from the folder %1, where that path leads to a file.")
                                    .arg(nativePath(folder));
            if (namesScript) {
                finding.fixes = {{.kind = Fix::Kind::Folder, .summary = finding.cause.fix, .folder = folder}};
            }
        }
    }
    return finding;
}

} // namespace torchsetup
