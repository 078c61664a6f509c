#include "packages/tools/carried_tools.h"

#include "base/files.h"
#include "base/platform.h"
#include "environment/paths.h"
#include "packaging/archive.h"
#include "system/process.h"

#include <QCoreApplication>
#include <QFile>
#include <QtEndian>

#include <QHash>
#include <mutex>

namespace torchsetup {
namespace {

// Read from the zip's last record, which has the place and the size of its directory. 0 when there is none.
qint64 sizeOfTrailingZip(QFile& file) {
    constexpr qint64 recordBytes = 22;
    const QByteArray record =
        file.seek(std::max<qint64>(file.size() - recordBytes, 0)) ? file.read(recordBytes) : QByteArray();
    if (record.size() < recordBytes || !record.startsWith("PK\x05\x06")) {
        return 0;
    }
    return recordBytes + qFromLittleEndian<quint32>(record.constData() + 12) +
           qFromLittleEndian<quint32>(record.constData() + 16);
}

QString unpackTool(const QString& name) {
    const QString own = commandLineProgram();
    QFile file(carriesTools(own) ? own : QCoreApplication::applicationDirPath() + '/' + toolsZipName);
    const qint64 size = hostOs == Os::Linux && file.open(QIODevice::ReadOnly) ? sizeOfTrailingZip(file) : 0;
    if (size == 0) {
        return {};
    }
    // Not in a temporary folder, which may forbid programs.
    const QString path = stateFolder() + "/tools/" TORCH_SETUP_VERSION "/" + name;
    if (!QFile::exists(path) && file.seek(file.size() - size)) {
        const QByteArray program = readWholeArchive(file.read(size), 400 * mebibyte).value_or(ZipMembers()).value(name);
        if (program.isEmpty() || !writeFileAndFolders(path, program)) {
            return {};
        }
    }
    return makeExecutable(path) ? path : QString();
}

} // namespace

bool carriesTools(const QString& program) {
    QFile file(program);
    return file.open(QIODevice::ReadOnly) && sizeOfTrailingZip(file) > 0;
}

QString carriedTool(const QString& name) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    static QHash<QString, QString> paths;
    if (!paths.contains(name)) {
        paths.insert(name, unpackTool(name));
    }
    return paths.value(name);
}

} // namespace torchsetup
