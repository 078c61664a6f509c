#pragma once

#include "base/result.h"
#include "base/task.h"
#include "packaging/install_rules.h"
#include "packaging/wheel_file.h"

#include <QDate>

namespace torchsetup {

// One question for a solver. It says all that the solver may know, so no solver looks at an environment.
struct SolverQuery {
    std::vector<Requirement> requirements;
    std::vector<Requirement> constraints;
    std::vector<Outline> fixed;     // each is the only package of its name
    std::vector<Outline> offered;   // beside what the indexes have
    std::vector<Outline> installed; // offered too, and kept where they fit
    PackageIndexes indexes;
    FileKinds kinds;
    QDate asOf;
    QMap<QString, QDate> laterDates; // by package; a null date means any
    bool ignoresDependencies = false;
};

// A package in a solver's answer.
struct SolvedPackage {
    QString name;
    QString version;
    QUrl file; // a wheel or a source package; empty for an outline
    QString sha256;
    std::optional<qint64> size;
};

struct SolverAnswer {
    std::vector<SolvedPackage> packages;
    // Set in place of an answer when the solver met a source package that only its own code can describe.
    std::optional<Outline> unreadSource;
};

// Chooses versions, and knows none of our rules. It runs no code of any package.
class Solver {
public:
    Solver() = default;
    virtual ~Solver() = default;
    Q_DISABLE_COPY_MOVE(Solver)

    // A refusal has the code of a failed tool, and the solver's output as its detail.
    virtual Result<SolverAnswer> solve(const SolverQuery& query, const Task& task) = 0;
    // Where a solve has unpacked that source package. Empty when it has not.
    virtual QString unpackedSourceOf(const QString& name, const QString& version) const = 0;
    virtual bool heedsDates() const = 0;
};

} // namespace torchsetup
