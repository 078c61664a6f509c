#pragma once

#include "solve/attempt.h"

namespace torchsetup {

// The rules that make an answer better. Each asks again with one change, and keeps it only where there is an answer.
class VersionRules {
public:
    using Solve = std::function<Result<>(Attempt&)>;

    VersionRules(const SolveContext& context, Solve solve) : context_(context), solve_(std::move(solve)) {}

    // A beginner has no compiler, so an older version that has a wheel beats a newer one that must be built.
    Result<> preferWheels(Attempt& attempt) const;
    // Keeps to what packages need and do not declare. Gives the limits that only another torch would meet.
    Result<std::vector<UndeclaredLimit>> applyLimits(Attempt& attempt) const;
    // Keeps to as many of these versions as fit. A package that is installed, and stays, is left alone.
    Result<> applyWishes(const std::vector<Requirement>& wishes, Attempt& attempt) const;
    // A solver heeds only what it is asked for, so the installed packages that would break are asked for too.
    Result<> keepInstalledWorking(Attempt& attempt) const;
    // Keeps as many versions of an earlier resolution as still fit.
    Result<> keepVersionsOf(const Resolution& earlier, Attempt& attempt) const;

    // The installed packages that would no longer have what they need, with a sentence for each.
    QMap<QString, QString> brokenBy(const Attempt& attempt) const;

    // How many of the limits that packages do not declare the answer breaks.
    qsizetype countBrokenLimits(const Attempt& attempt) const;
    // Takes the changed attempt, and gives true, if it has an answer.
    Result<bool> tryInstead(Attempt& attempt, Attempt changed, const QString& mustKeep = {}) const;

private:
    QString versionAfter(const QString& name, const Attempt& attempt) const;
    std::vector<UndeclaredLimit> allLimits(const Attempt& attempt) const;
    Result<> meetLimit(const UndeclaredLimit& limit, Attempt& attempt) const;
    bool breaks(const UndeclaredLimit& limit, const Attempt& attempt) const;

    const SolveContext& context_;
    Solve solve_;
};

} // namespace torchsetup
