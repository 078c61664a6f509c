#include "project/project_date.h"

#include "catalog/library_names.h"
#include "system/process.h"

#include <QDateTime>
#include <QFile>
#include <QStandardPaths>

namespace torchsetup {
namespace {

bool isFixed(const Specifier& range) {
    return range.lowerBound() && range.hasUpperBound();
}

// One pin among many free names is no sign of the project's time, unless it is torch's.
bool pinsTellDate(const Project& project) {
    QSet<QString> listed = project.names();
    listed.removeIf([&](const QString& name) { return project.guesses.contains(name); });
    const auto fixed =
        std::ranges::count_if(listed, [&](const QString& name) { return isFixed(project.rangeOf(name)); });
    return !project.rangeOf("torch").pinned().isEmpty() || 2 * fixed > listed.size();
}

} // namespace

QDate dateToGoBackTo(const Project& project, const QDate& today) {
    constexpr int monthsOfPatches = 6;
    QDate newestPin;
    QDate earliest; // at which all that the project uses existed
    for (const QString& name : project.names()) {
        const Specifier range = project.rangeOf(name);
        if (const auto lowest = range.lowerBound(); lowest && hasTableOfNames(name)) {
            const QDate known = dateOfSeries(name, *lowest);
            const QDate date = known.isValid() ? known : today;
            earliest = std::max(earliest, date);
            newestPin = range.pinned().isEmpty() ? newestPin : std::max(newestPin, date);
        }
    }
    for (const VersionNeed& name : project.source.newNames) {
        earliest = name.when <= When::Likely ? std::max(earliest, name.since) : earliest;
    }
    // Some tools give every file in a ZIP the year 1980.
    constexpr int firstYearOfTorch = 2017;
    QDate date = project.source.lastChange.year() >= firstYearOfTorch ? project.source.lastChange : QDate();
    if (newestPin.isValid() && pinsTellDate(project)) {
        const QDate latest = newestPin.addMonths(monthsOfPatches);
        date = date.isValid() ? std::min(date, latest) : latest;
    }
    if (date.isNull()) {
        return {};
    }
    // A month, since the tables know the first day of a series and its first patch is soon out.
    date = std::max(date, earliest.addMonths(1));
    return date.addYears(1) < today ? date : QDate();
}

QDate dateOfLastCodeCommit(const QString& folder, const Task& task) {
    Command git{QStandardPaths::findExecutable("git"),
                {"rev-list", "--max-count=1", "--timestamp", "HEAD", "--", "*.py", "*.ipynb"}};
    git.workingFolder = folder;
    git.timeout = std::chrono::seconds(10);
    git.environment.insert("GIT_ALLOW_PROTOCOL", "none"); // a partial clone would fetch, by a command of its choice
    if (git.program.isEmpty() || !QFile::exists(folder + "/.git")) {
        return {};
    }
    const qint64 seconds = runProcess(git, task).value_or(ProcessOutcome()).output.section(' ', 0, 0).toLongLong();
    return seconds > 0 ? QDateTime::fromSecsSinceEpoch(seconds).date() : QDate();
}

} // namespace torchsetup
