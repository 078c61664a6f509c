#include "repository/project_zip.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "packaging/archive.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

bool isLitterOfMacOs(const QString& path) {
    return path.startsWith("__MACOSX/") || path == ".DS_Store";
}

// Reads only the zip's directory, so that one which cannot be unpacked is refused at once.
Result<QStringList> checkedPaths(const QString& zip, const QString& folder) {
    QStringList paths;
    qint64 bytes = 0;
    TRY(visitZip(zip, [&](const ZipEntry& entry) -> Result<> {
        const QString hint = Text::tr("Unpack it yourself, and give the folder.");
        if (entry.isEncrypted) {
            return fail("zip-encrypted", Text::tr("%1 is locked with a password.").arg(nativePath(zip)), hint);
        }
        if (entry.path.isNull()) {
            return fail("zip-names", Text::tr("The names in %1 are not in UTF-8.").arg(nativePath(zip)), hint);
        }
        bytes += std::clamp<qint64>(entry.size, 0, largestProjectBytes + 1);
        if (!isLitterOfMacOs(entry.path)) {
            paths << entry.path;
        }
        return bytes > largestProjectBytes || paths.size() > mostProjectFiles ? projectTooLarge() : Result<>();
    }));
    TRY(checkSpace(folder, bytes));
    return paths;
}

// The one top folder that holds all entries, with its slash. Empty if there is none, or if it is a Python package.
QString wrapperOf(const QStringList& paths) {
    const QString top = paths.value(0).section('/', 0, 0) + '/';
    const bool holdsAll = std::ranges::all_of(paths, [&](const QString& path) { return path.startsWith(top); });
    return holdsAll && staysInside(top) && !paths.contains(top + "__init__.py") ? top : QString();
}

} // namespace

bool isProjectZip(const QString& path) {
    return path.endsWith(".zip", Qt::CaseInsensitive) && QFileInfo(path).isFile();
}

Result<QStringList> unpackProjectZip(const QString& zip, const QString& folder, const Task& task) {
    const auto paths = checkedPaths(zip, folder);
    TRY(paths);
    const QString wrapper = wrapperOf(*paths);
    TreeWriter writer(folder);
    TRY(visitZip(zip, [&](const ZipEntry& entry) -> Result<> {
        if (task.isCancelled()) {
            return cancelled();
        }
        const QString path = entry.path.mid(wrapper.size());
        if (isLitterOfMacOs(entry.path) || path.isEmpty()) {
            return {};
        }
        if (entry.kind == ZipEntry::Kind::Folder) {
            return writer.addFolder(path);
        }
        if (entry.kind == ZipEntry::Kind::Link) {
            return writer.addLink(path, entry.linkTarget);
        }
        return writer.addFile(path, entry.read, entry.changed, entry.isExecutable);
    }));
    return writer.finish();
}

} // namespace torchsetup
