#include "environment/python/own_runtime.h"

#include "base/files.h"
#include "machine/probes/pe_version.h"

#include <QDir>

namespace torchsetup {

QStringList outdatedRuntimeFiles(const Environment& environment, const Catalog& catalog) {
    static const QRegularExpression homeLine(R"(^home\s*=\s*(.*\S))", QRegularExpression::MultilineOption);
    const QString settings = readText(environment.prefix + "/pyvenv.cfg", mebibyte).value_or(QString());
    const QString home = QDir::cleanPath(homeLine.match(settings).captured(1));
    const QString base = home.isEmpty() ? environment.prefix : home;
    QStringList files;
    for (const QString& folder : {base, QString(base + "/Library/bin")}) {
        if (const auto runtime = readPeVersion(folder + "/msvcp140.dll");
            runtime && runtime->fileVersion < catalog.vcRuntimeNeeded) {
            for (const QFileInfo& file : QDir(folder).entryInfoList(catalog.vcRuntimeFiles, QDir::Files, QDir::Name)) {
                files << file.filePath();
            }
        }
    }
    return files;
}

} // namespace torchsetup
