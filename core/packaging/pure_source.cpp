#include "packaging/pure_source.h"

#include "base/files.h"
#include "base/text.h"
#include "packaging/wheel_file.h"

#include <QTemporaryDir>

namespace torchsetup {

QByteArray wheelOfPureSource(const QByteArray& sourcePackage, const QString& wheelName) {
    constexpr qint64 largest = 16 * mebibyte;
    static const QRegularExpression compiled(R"(\.(c|cc|cpp|cu|hip|pyx|rs)\z)");
    static const QRegularExpression plainPython(R"(\A(\w+/)*\w+\.py\z)");
    const ZipMembers files = readWholeArchive(sourcePackage, largest).value_or(ZipMembers());
    const QStringList paths = files.keys();
    // setuptools leaves this folder beside the packages that it names.
    const QString info =
        paths.filter(QRegularExpression(R"(\.egg-info/top_level\.txt\z)")).value(0).section('/', 0, -2);
    if (info.isEmpty() || !paths.filter(compiled).isEmpty()) {
        return {};
    }
    const QString root = info.section('/', 0, -2) + '/';
    const QStringList packages = decodeText(files.value(info + "/top_level.txt")).simplified().split(' ');
    ZipMembers code;
    for (const QString& path : paths) {
        const QString inside = path.startsWith(root) ? path.sliced(root.size()) : QString();
        if (inside.contains(plainPython) && packages.contains(inside.section(QRegularExpression("[/.]"), 0, 0))) {
            code.insert(inside, files.value(path));
        }
    }
    ZipMembers records{{"METADATA", files.value(info + "/PKG-INFO")}};
    if (files.contains(info + "/entry_points.txt")) {
        records.insert("entry_points.txt", files.value(info + "/entry_points.txt"));
    }
    const QTemporaryDir folder;
    const QString wheel = folder.filePath(wheelName);
    if (code.isEmpty() || records.value("METADATA").isEmpty() || !folder.isValid() ||
        !writeWheel(wheel, records, code)) {
        return {};
    }
    return readFile(wheel, 2 * largest).value_or(QByteArray());
}

} // namespace torchsetup
