#include "environment/inventory/overview.h"

#include "base/task_group.h"
#include "base/text.h"
#include "system/file_tree.h"

#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {
namespace {

qint64 bytesAt(const QFileInfo& entry, const Task& task) {
    if (!isFolder(entry)) {
        return entry.isSymLink() ? 0 : entry.size();
    }
    qint64 bytes = 0;
    for (const QFileInfo& child : task.isCancelled() ? QFileInfoList() : entriesOf(entry.filePath())) {
        bytes += bytesAt(child, task);
    }
    return bytes;
}

} // namespace

QString EnvironmentOverview::describeLastResult(const Catalog& catalog) const {
    if (!last) {
        return Text::tr("Not checked yet.");
    }
    const QString day = last->time.toLocalTime().date().toString(Qt::ISODate);
    if (last->ok) {
        return Text::tr("It worked on %1, on %2.").arg(day, last->devices.join(", "));
    }
    const auto cause = std::ranges::find(catalog.causes, last->cause, &KnownCause::code);
    return QString(Text::tr("It failed its check on %1.").arg(day) + Text::gap() +
                   (cause != catalog.causes.end() ? cause->message.text() : QString()))
        .trimmed();
}

std::vector<EnvironmentOverview> listEnvironments(const QStringList& morePrefixes) {
    std::vector<EnvironmentOverview> all;
    for (const FoundPython& python : locatePythons(morePrefixes + knownEnvironments())) {
        all.push_back({python, readRecord(python.prefix).value_or(EnvironmentRecord()).madeHere,
                       projectOf(python.prefix), lastResultOf(python.prefix)});
    }
    return all;
}

std::optional<qint64> measureEnvironment(const FoundPython& python, const Task& task) {
    if (!python.isEnvironment()) {
        return std::nullopt;
    }
    qint64 bytes = 0;
    for (const QFileInfo& entry : entriesOf(python.prefix)) {
        const bool isOfOthers =
            python.kind == FoundPython::Kind::CondaBase && (entry.fileName() == "envs" || entry.fileName() == "pkgs");
        bytes += isOfOthers ? 0 : bytesAt(entry, task);
    }
    return bytes;
}

std::vector<EnvironmentOverview> examineEnvironments(bool withSizes, const Task& task) {
    constexpr size_t atOnce = 6;
    return parallelMap(listEnvironments(), atOnce, [&](EnvironmentOverview each) {
        each.python = examinePython(each.python, task);
        each.bytes = withSizes ? measureEnvironment(each.python, task) : std::nullopt;
        return each;
    });
}

Result<QString> findEnvironmentNamed(const QString& name) {
    QStringList names;
    QStringList folders;
    for (const FoundPython& python : locatePythons(knownEnvironments())) {
        if (!python.isEnvironment()) {
            continue;
        }
        names << python.name();
        if (python.name().compare(name.trimmed(), hostOs == Os::Windows ? Qt::CaseInsensitive : Qt::CaseSensitive) ==
            0) {
            folders << python.prefix;
        }
    }
    names.removeDuplicates();
    if (folders.isEmpty()) {
        return suggesting(fail("no-such-environment", Text::tr("No environment is named \"%1\".").arg(name),
                               names.isEmpty() ? QString() : Text::tr("Choose one of these: %1").arg(names.join(", "))),
                          {Text::tr("Give the environment's folder."), "prefix"});
    }
    if (folders.size() > 1) {
        return suggesting(
            wrongUsage("ambiguous-name",
                       Text::tr("Several environments are named \"%1\": %2").arg(name, nativePath(folders.join(", "))),
                       {}),
            {Text::tr("Give the environment's folder."), "prefix"});
    }
    return folders.first();
}

Result<QString> findEnvironmentFor(const QString& path) {
    QStringList ours;
    QString nearest; // projects can lie inside each other
    qsizetype depth = 0;
    for (const QString& prefix : knownEnvironments()) {
        const QFileInfo project(projectOf(prefix));
        const QString folder = project.isDir() ? project.canonicalFilePath() : project.canonicalPath();
        if (project.exists() && folder.size() > depth && isAtOrBelow(QFileInfo(path).canonicalFilePath(), folder)) {
            nearest = prefix;
            depth = folder.size();
        }
        if (readRecord(prefix)) {
            ours << prefix;
        }
    }
    if (!nearest.isEmpty()) {
        return nearest;
    }
    // conda's base is active in every terminal, whether the user means it or not.
    const bool isInBase = qEnvironmentVariable("CONDA_DEFAULT_ENV") == "base";
    const QString active =
        qEnvironmentVariable("VIRTUAL_ENV", isInBase ? QString() : qEnvironmentVariable("CONDA_PREFIX"));
    if (!active.isEmpty() || ours.size() == 1) {
        return active.isEmpty() ? ours.first() : QDir::cleanPath(active);
    }
    return wrongUsage("which-environment", Text::tr("No environment was set up for this folder, and none is active."),
                      Text::tr("Give the environment with either --prefix or --name."));
}

} // namespace torchsetup
