#include "environment/copy/copy.h"

#include "base/files.h"
#include "base/task_group.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/cache/store.h"
#include "environment/change/lock.h"
#include "environment/change/own_files.h"
#include "environment/integration/activation.h"
#include "environment/inventory/installed.h"
#include "system/disks.h"
#include "system/file_tree.h"

#include <QDir>

#include <QUrl>
#include <filesystem>

namespace torchsetup {
namespace {

bool staysBehind(const QString& file, const QString& prefix) {
    static const QStringList ofThisFolder{"environment.json", "files.json", "registration.json"};
    const QString own = ownFolderIn(prefix);
    return file == lockPathIn(prefix) ||
           (isAtOrBelow(file, own) && (parentOf(file) != own || ofThisFolder.contains(QFileInfo(file).fileName())));
}

// What venv and conda write, and list nowhere.
bool isSkeleton(const QString& path) {
    static const QRegularExpression skeleton(
        R"(\A(pyvenv\.cfg|lib64|conda-meta/history|(bin|Scripts)/(python[\d.]*|pythonw?\.exe|[Aa]ctivate(\.\w+)?|deactivate\.bat))\z)");
    return path.contains(skeleton);
}

Result<> copyLink(const QString& from, const QString& to, const QString& prefix, const QString& target) {
    std::error_code error;
    QString leadsTo =
        QString::fromStdU16String(std::filesystem::read_symlink(from.toStdU16String(), error).u16string());
    if (isAtOrBelow(leadsTo, prefix)) {
        leadsTo = target + leadsTo.sliced(prefix.size());
    }
    if (!error) {
        std::filesystem::create_symlink(leadsTo.toStdU16String(), to.toStdU16String(), error);
    }
    return error ? cannotWrite(to, QString::fromStdString(error.message())) : Result<>();
}

// It keeps its time, by which it is known to be unedited and its bytecode to be current.
Result<> copyWithTime(const QString& from, const QString& to) {
    std::error_code error;
    const auto time = std::filesystem::last_write_time(from.toStdU16String(), error);
    if (error || !std::filesystem::copy_file(from.toStdU16String(), to.toStdU16String(), error)) {
        return QFile::exists(from)
                   ? cannotWrite(to, QString::fromStdString(error.message()))
                   : fail("environment-changed", Text::tr("%1 is not on this computer.").arg(nativePath(from)),
                          Text::tr(
                              "Start again, so that the plan fits what is there now. What was downloaded is kept."));
    }
    std::filesystem::last_write_time(to.toStdU16String(), time, error);
    return {};
}

Result<> rewrite(const QString& file, const QByteArray& before, const QByteArray& after) {
    const QFile::Permissions permissions = QFile::permissions(file);
    const bool isWritten =
        after == before || (QFile::setPermissions(file, permissions | QFile::WriteOwner) &&
                            writeScratchFile(file, after) && QFile::setPermissions(file, permissions));
    return isWritten ? Result<>() : cannotWrite(file, {});
}

Result<> relocate(const QString& file, const QString& prefix, const QString& target) {
    const auto before = readFile(file, gibibyte);
    TRY(before);
    // A first line cannot name a Python whose path has a space. The launchers are written afresh later.
    const qsizetype kept = before->startsWith("#!") && target.contains(' ') ? before->indexOf('\n') + 1 : 0;
    auto after = withPrefixReplaced(before->sliced(kept), prefix.toUtf8(), target.toUtf8());
    if (after && hostOs == Os::Windows) {
        after = withPrefixReplaced(*after, nativePath(prefix).toUtf8(), nativePath(target).toUtf8());
    }
    if (!after) {
        return fail("path-too-long",
                    Text::tr("The new folder's path does not fit into %1.").arg(QFileInfo(file).fileName()),
                    Text::tr("Choose a folder with a shorter path."));
    }
    after->prepend(before->first(kept));
    return rewrite(file, *before, *after);
}

// Scripts, and the files that lead Python to an editable package, which may lie inside the environment.
bool mayLeadToOriginal(const QString& path, const QFileInfo& file) {
    static const QRegularExpression leading(
        R"(\A(bin|Scripts)/(?![Aa]ctivate)[^/]+(?<!\.exe|\.dll)\z|site-packages/([^/]+\.(pth|egg-link)|__editable__[^/]+\.py|[^/]+/direct_url\.json)\z)");
    return path.contains(leading) && !isLink(file) && file.size() < mebibyte;
}

Result<> pointAtCopy(const QString& file, const QString& prefix, const QString& target) {
    const auto before = readFile(file, mebibyte);
    TRY(before);
    if (before->contains('\0')) {
        return {};
    }
    QByteArray after = *before;
    const auto replace = [&](const std::function<QString(const QString&)>& form) {
        after.replace(form(prefix + '/').toUtf8(), form(target + '/').toUtf8());
    };
    if (file.endsWith(".json")) {
        replace([](const QString& path) { return QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded); });
    } else {
        replace(std::identity());
    }
    if (hostOs == Os::Windows) {
        replace(nativePath);
        replace([](const QString& path) { return nativePath(path).replace('\\', "\\\\"); });
    } else if (const QByteArray first = after.left(after.indexOf('\n'));
               first.startsWith("#!" + target.toUtf8()) && target.contains(' ')) {
        // A first line cannot name a Python whose path has a space.
        const QByteArray python = first.sliced(2).replace("'", "'\"'\"'");
        after.replace(0, first.size(), "#!/bin/sh\n'''exec' '" + python + "' \"$0\" \"$@\"\n' '''");
    }
    return rewrite(file, *before, after);
}

} // namespace

std::optional<QByteArray> withPrefixReplaced(QByteArray content, const QByteArray& before, const QByteArray& after) {
    if (!content.contains('\0')) {
        return content.replace(before, after);
    }
    for (qsizetype start = content.indexOf(before); start >= 0; start = content.indexOf(before, start)) {
        const qsizetype end = content.indexOf('\0', start);
        if (end < 0) {
            break;
        }
        const QByteArray text = content.sliced(start, end - start).replace(before, after);
        const qsizetype length = std::max(text.size(), end - start) + 1;
        if (start + length > content.size() ||
            content.sliced(end, start + length - end).count('\0') < start + length - end) {
            return std::nullopt;
        }
        content.replace(start, length, text.leftJustified(length, '\0'));
        start += length;
    }
    return content;
}

EnvironmentCopy::EnvironmentCopy(QString prefix, const std::optional<SharedFiles>& shared)
    : prefix_(std::move(prefix)) {
    Ownership installers = ownershipOfOwnFiles(prefix_);
    QSet<QString> withPrefix;
    for (const QString& record : packageRecordsIn(prefix_)) {
        for (const RecordedFile& file : filesInRecord(record)) {
            installers.add(file);
            // conda's record has no size for a file into which it has written the path. On Windows that is only text.
            if (record.endsWith(".json") && file.size < 0 && !file.sha256.isEmpty() && !file.isLink &&
                !file.path.endsWith(".pyc") && !file.path.endsWith(".exe")) {
                withPrefix << file.path;
            }
        }
    }
    for (const QFileInfo& top : entriesOf(prefix_)) {
        for (const QString& path : filesAt(top)) {
            const QFileInfo file(path);
            // On Windows, making a link takes rights that a student does not have.
            if (staysBehind(path, prefix_) || (hostOs == Os::Windows && isLink(file) && !file.isFile())) {
                continue;
            }
            Entry entry{path.sliced(prefix_.size() + 1), isLink(file) ? 0 : file.size()};
            entry.isUsers = !installers.owns(file, path) && !isSkeleton(entry.path);
            entry.namesPrefix = withPrefix.contains(path);
            entry.isShared = shared && shared->include(path, entry.size) && !entry.isUsers && !entry.namesPrefix;
            entries_.push_back(entry);
        }
    }
}

qint64 EnvironmentCopy::bytesIn(const QString& folder) const {
    const bool mayLink = driveRootOf(folder) == driveRootOf(prefix_);
    qint64 bytes = 0;
    for (const Entry& entry : entries_) {
        bytes += entry.isShared && mayLink ? 0 : entry.size;
    }
    return bytes;
}

Result<> EnvironmentCopy::copy(const Entry& entry, const QString& to, const QString& target) const {
    const QString from = prefix_ + '/' + entry.path;
    if (!makeFolder(parentOf(to))) {
        return cannotWrite(to, {});
    }
    if (hostOs == Os::Linux && isLink(QFileInfo(from))) {
        return copyLink(from, to, prefix_, target);
    }
    if (entry.isShared && linkFile(from, to)) {
        makeReadOnly(to);
        return {};
    }
    TRY(copyWithTime(from, to));
    if (entry.namesPrefix) {
        return relocate(to, prefix_, target);
    }
    return mayLeadToOriginal(entry.path, QFileInfo(to)) ? pointAtCopy(to, prefix_, target) : Result<>();
}

Result<> EnvironmentCopy::stage(const QString& staging, const QString& target, const Task& task) const {
    constexpr size_t atOnce = 4; // a virus scanner's wait for one file need not hold up the others
    return forEachInParallel(entries_.size(), atOnce, task, [&](size_t index, const Task& shared) -> Result<> {
        return shared.isCancelled() ? cancelled() : copy(entries_[index], staging + '/' + entries_[index].path, target);
    });
}

Result<> EnvironmentCopy::disownUsersFiles(const QString& target) const {
    OwnFiles own = OwnFiles::of(target);
    for (const Entry& entry : entries_) {
        if (entry.isUsers) {
            own.files.remove(entry.path);
        }
    }
    return own.saveIn(target);
}

} // namespace torchsetup
