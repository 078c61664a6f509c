#include "solve/attempt.h"

#include "base/codes.h"
#include "base/text.h"
#include "base/try.h"
#include "project/read/folder_package.h"
#include "project/read/setup_files.h"

#include <deque>

namespace torchsetup {
namespace {

// Names the package that is missing, has no wheel or conflicts, where the solver's output tells.
Error withReason(Error error, const InstallerMessages& messages) {
    constexpr qsizetype longestExplanation = 400;
    const auto find = [&](const QRegularExpression& pattern) {
        return pattern.match(error.detail).capturedTexts().mid(1).join(QString()).simplified();
    };
    if (const QString absent = find(messages.notFound); !absent.isEmpty()) {
        error.message = Text::tr("%1 was not found on the package index, in any version that fits.").arg(absent);
    } else if (const QString noWheel = find(messages.noWheel); !noWheel.isEmpty()) {
        error.message = Text::tr("%1 has no wheel for this Python and this system.").arg(noWheel);
    } else if (const QString why = find(messages.conflict); !why.isEmpty()) {
        error.message = Text::tr("The packages need versions that cannot be installed together: %1")
                            .arg(why.left(longestExplanation));
    } else {
        error.message += ' ' + error.detail.section("error: ", -1, -1, QString::SectionCaseInsensitiveSeps)
                                   .simplified()
                                   .left(longestExplanation);
        return error;
    }
    error.hint = Text::tr("Check the package's name and version, or choose another index.");
    return error;
}

// uv leaves a source package packed when it has read a wheel for another computer, which shows that it is compiled.
QStringList needsToBuild(const QString& name, const QString& version, const SolveContext& context) {
    const QString folder = context.solver.unpackedSourceOf(name, version);
    return context.catalog.projects.sourceOnly.value(name,
                                                     folder.isEmpty() ? QStringList{"compiler"} : buildNeedsOf(folder));
}

// The solver has unpacked the package and may not run it, so it is given an outline with what the files say.
Result<> describeSource(Outline source, Attempt& attempt, const SolveContext& context) {
    const QString pin = source.name + "==" + source.version;
    const auto isIt = [&](const Outline& each) { return each.name == source.name && each.version == source.version; };
    if (std::ranges::any_of(attempt.query.offered, isIt)) {
        return refusal(Text::tr("%1 has no wheel for this Python and this system.").arg(pin));
    }
    attempt.buildNeeds.insert(pin, needsToBuild(source.name, source.version, context));
    if (const QString folder = context.solver.unpackedSourceOf(source.name, source.version); !folder.isEmpty()) {
        source.needs = dependenciesOfSource(folder, {context.catalog, context.needs.build.os, folder});
    }
    attempt.query.offered.push_back(source);
    return {};
}

// An outline is a wheel, which the solver would pass over for a package that must be built.
SolverQuery withDescribedSources(SolverQuery query) {
    for (const Outline& source : query.offered) {
        if (query.kinds.onlySources.removeAll(source.name) > 0) {
            query.fixed.push_back(source);
        }
    }
    return query;
}

// Half a year at a time, so that a package is no newer than it has to be. False when no date is in the way.
bool allowLaterDates(const QString& output, Attempt& attempt, const PackageFacts& facts) {
    const InstallerMessages& messages = facts.installerMessages;
    QMap<QString, QDate>& dates = attempt.query.laterDates;
    for (const QRegularExpression* pattern : {&messages.undated, &messages.tooNew, &messages.noWheel}) {
        bool isChanged = false;
        for (const auto& match : pattern->globalMatch(output)) {
            const QString name = normalisedProject(match.capturedTexts().mid(1).join(QString()));
            const QDate date = dates.value(name, attempt.query.asOf);
            if (date.isNull()) {
                continue;
            }
            const bool takesAny = pattern == &messages.undated || name.contains(facts.comesWithTorch) ||
                                  date.addMonths(6) >= QDate::currentDate();
            dates.insert(name, takesAny ? QDate() : date.addMonths(6));
            attempt.newer << name;
            isChanged = true;
        }
        if (isChanged) {
            return true;
        }
    }
    return false;
}

} // namespace

const ResolvedPackage* Attempt::find(const QString& name) const {
    const auto found = std::ranges::find(packages, name, &ResolvedPackage::name);
    return found == packages.end() ? nullptr : &*found;
}

Result<> askSolver(Attempt& attempt, const SolveContext& context) {
    const PackageFacts& facts = context.catalog.packages;
    constexpr int stepsBeforeDoubt = 2;
    int dateSteps = 0;
    while (true) {
        const auto answer = context.solver.solve(withDescribedSources(attempt.query), context.task);
        if (answer && answer->unreadSource) {
            TRY(describeSource(*answer->unreadSource, attempt, context));
        } else if (answer) {
            attempt.answer = answer->packages;
            break;
        } else if (!isRefusal(answer.error())) {
            return failureOf(answer);
        } else if (attempt.query.asOf.isNull() || !allowLaterDates(answer.error().detail, attempt, facts)) {
            return Failed(withReason(answer.error(), facts.installerMessages));
        } else if (++dateSteps == stepsBeforeDoubt) {
            // Where no date would do, that is better learnt at once than half a year at a time.
            Attempt undated = attempt;
            undated.query.asOf = {};
            TRY(askSolver(undated, context));
        }
    }
    for (const SolvedPackage& package : attempt.answer) {
        if (!package.file.isEmpty() && !package.file.path().endsWith(".whl")) {
            attempt.buildNeeds.insert(package.name + "==" + package.version,
                                      needsToBuild(package.name, package.version, context));
        }
    }
    return {};
}

Outline outlineOf(const Distribution& package) {
    return {package.name, package.version, package.needs()};
}

bool isRefusal(const Error& error) {
    return error.code == codes::toolFailed;
}

Failed refusal(const QString& reason) {
    return toolFailed(reason, {});
}

Result<Refusals> findRefused(const std::vector<Requirement>& requirements,
                             const std::function<Result<>(const std::vector<Requirement>&)>& solve) {
    Refusals refused;
    std::vector<Requirement> accepted;
    for (std::deque<std::vector<Requirement>> parts{requirements}; !parts.empty();) {
        const std::vector<Requirement> part = parts.front();
        parts.pop_front();
        std::vector<Requirement> tried = accepted;
        tried.insert(tried.end(), part.begin(), part.end());
        const auto solved = solve(tried);
        if (solved) {
            accepted = tried;
        } else if (!isRefusal(solved.error()) || part.empty()) {
            return failureOf(solved);
        } else if (part.size() == 1) {
            refused.emplace_back(part.front(), solved.error());
        } else {
            const auto middle = part.begin() + std::ssize(part) / 2;
            parts.emplace_front(middle, part.end());
            parts.emplace_front(part.begin(), middle);
        }
    }
    return refused;
}

} // namespace torchsetup
