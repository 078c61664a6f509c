#include "repository/tree_writer.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"

#include <QDir>
#include <QRegularExpression>

namespace torchsetup {
namespace {

bool canBeFileName(const QString& path) {
    static const QRegularExpression notOnWindows(
        R"([<>:"|?*\x00-\x1f]|[. ](/|\z)|(\A|/)(con|prn|aux|nul|com\d|lpt\d)(\.[^/]*)?(/|\z))",
        QRegularExpression::CaseInsensitiveOption);
    return hostOs != Os::Windows || !path.contains(notOnWindows);
}

} // namespace

Failed projectTooLarge() {
    return fail("project-too-large",
                Text::tr("The project has more than %1 or %2 files, which is more than Torch Setup unpacks.")
                    .arg(formatBytes(largestProjectBytes))
                    .arg(mostProjectFiles),
                Text::tr("Unpack or clone it yourself, and give its folder."));
}

bool staysInside(const QString& path) {
    static const QRegularExpression escapes(R"(\A([/\\]|[A-Za-z]:)|(\A|[/\\])\.\.[. ]*([/\\]|\z)|\x00)");
    return !path.contains(escapes);
}

Result<bool> TreeWriter::admit(const QString& path) {
    if (!staysInside(path)) {
        return fail("project-unsafe",
                    Text::tr("The project has a file whose name leads out of its folder, so nothing was unpacked: %1")
                        .arg(path),
                    Text::tr("Get the project from its authors' own page."));
    }
    if (++entries_ > mostProjectFiles) {
        return projectTooLarge();
    }
    if (!canBeFileName(QDir::cleanPath(path))) {
        leftOut_ << path;
        return false;
    }
    return true;
}

Result<> TreeWriter::addFile(const QString& path, const Content& content, const QDateTime& changed, bool isExecutable) {
    const auto isAdmitted = admit(path);
    TRY(isAdmitted);
    if (!*isAdmitted) {
        return {};
    }
    QFile file(folder_ + '/' + path);
    // On Windows, a name that differs from an earlier one only in its case.
    if (file.exists()) {
        leftOut_ << path;
        return {};
    }
    makeFolder(QFileInfo(file).path());
    const auto write = [&](QByteArrayView block) {
        bytes_ += block.size();
        return bytes_ <= largestProjectBytes && file.write(block.data(), block.size()) == block.size();
    };
    if (!file.open(QIODevice::NewOnly) || !content(write) || !file.flush()) {
        return bytes_ > largestProjectBytes ? projectTooLarge() : cannotWrite(file.fileName(), file.errorString());
    }
    file.setFileTime(changed, QFileDevice::FileModificationTime);
    if (isExecutable) {
        file.setPermissions(file.permissions() | QFileDevice::ExeOwner);
    }
    return {};
}

Result<> TreeWriter::addFolder(const QString& path) {
    const auto isAdmitted = admit(path);
    TRY(isAdmitted);
    if (*isAdmitted && !makeFolder(folder_ + '/' + path)) {
        return cannotWrite(folder_ + '/' + path, {});
    }
    return {};
}

Result<> TreeWriter::addLink(const QString& path, const QString& target) {
    const auto isAdmitted = admit(path);
    TRY(isAdmitted);
    if (*isAdmitted) {
        links_.insert(path, target);
    }
    return {};
}

Result<QStringList> TreeWriter::finish() {
    for (const auto& [path, target] : links_.asKeyValueRange()) {
        const QString inside = QDir::cleanPath(QFileInfo(path).path() + '/' + target);
        const QFileInfo original(folder_ + '/' + inside);
        if (QDir::isAbsolutePath(target) || !staysInside(inside) || !original.isFile()) {
            leftOut_ << path;
            continue;
        }
        const auto copy = [&](const std::function<bool(QByteArrayView)>& write) {
            const auto bytes = readFile(original.filePath(), gibibyte);
            return bytes && write(*bytes);
        };
        TRY(addFile(path, copy, original.lastModified(), original.isExecutable()));
    }
    return makeFolder(folder_) ? Result<QStringList>(leftOut_) : cannotWrite(folder_, {});
}

} // namespace torchsetup
