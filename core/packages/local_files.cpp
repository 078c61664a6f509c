#include "packages/local_files.h"

#include "base/files.h"
#include "base/text.h"
#include "download/http.h"
#include "packages/conda/micromamba.h"
#include "packaging/archive.h"
#include "packaging/saved_name.h"
#include "packaging/wheel_name.h"
#include "project/read/entries.h"

#include <QDir>

namespace torchsetup {
namespace {

Failed notAPackage(const QString& path) {
    return fail("wrong-file", Text::tr("%1 is not a wheel or a conda package.").arg(nativePath(path)),
                Text::tr("Give a .whl, .conda or .tar.bz2 file under the name that it was downloaded with."));
}

Result<LocalFile> inspectWheel(LocalFile file, const WheelName& wheel, const MachineProfile& machine) {
    return readArchiveMember(file.path, QRegularExpression(wheelMetadataPath), 16 * mebibyte)
        .and_then([&](const QByteArray& metadata) -> Result<LocalFile> {
            file.project = wheel.project;
            file.version = wheel.version;
            file.variant = localTag(wheel.version);
            file.pythons = pythonsWhere(
                [&](const Version& python) { return wheel.fits(machine.targetOs(), python, machine.glibc); });
            file.needs = requirementsIn(decodeText(metadata));
            return metadata.isEmpty() ? Result<LocalFile>(notAPackage(file.path)) : file;
        });
}

Result<LocalFile> inspectCondaPackage(LocalFile file, Os os, const Catalog& catalog) {
    return readArchiveMember(file.path, QRegularExpression(R"(\Ainfo/index\.json\z)"), mebibyte)
        .and_then([&](const QByteArray& index) -> Result<LocalFile> {
            try {
                file.condaIndex = parseJson(index);
                const QString name = file.condaIndex.at("name");
                file.project = name == "pytorch" ? "torch" : name;
                file.version = file.condaIndex.at("version").get<QString>();
                Project asked;
                addCondaSpec(asked, {catalog, os},
                             name + '=' + file.version + '=' + textField(file.condaIndex, "build"));
                file.variant = asked.variant;
                for (const QString& dependency : textsField(file.condaIndex, "depends")) {
                    addCondaSpec(asked, {catalog, os}, dependency);
                }
                const QString subdir = file.condaIndex.at("subdir");
                file.pythons = pythonsWhere([&](const Version& python) {
                    return (subdir == "noarch" || subdir == condaSubdir(os)) && asked.python.allowsSeries(python);
                });
                return file;
            } catch (const std::exception&) {
                return notAPackage(file.path);
            }
        });
}

} // namespace

Result<LocalFile> inspectLocalFile(const QString& path, const MachineProfile& machine, const Catalog& catalog) {
    QFile content(path);
    if (!content.open(QIODevice::ReadOnly)) {
        return failureOf(readFile(path, 0));
    }
    if (const QByteArray start = content.read(512); startsLikeHtml(start) || start.startsWith("<Error")) {
        return fail("saved-error-page",
                    Text::tr("%1 is a web page that was saved in place of the package.").arg(nativePath(path)),
                    Text::tr("Download that file again."));
    }
    const LocalFile file{path, realPackageName(QFileInfo(path).fileName())};
    if (const auto wheel = WheelName::parse(file.name)) {
        return inspectWheel(file, *wheel, machine);
    }
    return isCondaPackageName(file.name) ? inspectCondaPackage(file, machine.targetOs(), catalog) : notAPackage(path);
}

QStringList packageFilesIn(const QString& folder) {
    QStringList paths;
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files)) {
        if (const QString name = realPackageName(file.fileName()); WheelName::parse(name) || isCondaPackageName(name)) {
            paths << file.absoluteFilePath();
        }
    }
    return paths;
}

} // namespace torchsetup
