#pragma once

#include "catalog/catalog.h"
#include "packages/tools/uv.h"
#include "resolve/build.h"
#include "sources/source_list.h"
#include "system/file_tree.h"

#include <QDate>

namespace torchsetup {

// A project's packages, to be solved for one build.
struct ProjectQuery {
    Build build;
    std::vector<RemoteFile> torchWheels; // as far as they are known, and not installed
    QStringList requirements;
    InstallRules rules;
    QDate asOf;
    std::vector<UndeclaredLimit> limits; // beside the catalog's
};

// What would be installed for it.
struct ProjectSolution {
    std::vector<PlannedPackage> packages;      // without torch's own
    QStringList limits;                        // of the catalog's, as constraints, that changed the answer
    QStringList additions;                     // what the packages need and do not declare
    std::vector<UndeclaredLimit> unmetOfTorch; // limits that only another torch would meet
    QStringList newer;                         // than the date, since nothing older fits

    const PlannedPackage* find(const QString& name) const;
    qsizetype countCompiled() const;
};

// Solves with uv before anything is installed, for any system and Python. It runs no code of any package.
class ProjectSolver {
public:
    // With `isInstalledInto`, the packages that `python` has stay as far as they can. Otherwise it only runs uv.
    ProjectSolver(Environment python, bool isInstalledInto, SourceList sources, const Context& context);

    // A refusal has the code of a failed tool. Any other error means that no answer could be had.
    Result<ProjectSolution> solve(const ProjectQuery& query);
    // Of the index that is asked, which is chosen by that for a query with a date.
    bool knowsDates() const { return knowsDates_; }
    // What the user should know about the choice of that index.
    const std::optional<Note>& indexNote() const { return indexNote_; }

private:
    struct Attempt;

    Result<> chooseIndex(const ProjectQuery& query);
    Result<QStringList> outlinesFor(const ProjectQuery& query, Attempt& attempt);
    std::vector<Requirement> needsOfTorch(const QString& name, const ProjectQuery& query);
    Result<Attempt> firstAttempt(const ProjectQuery& query);
    Result<> run(const ProjectQuery& query, Attempt& attempt);
    QStringList needsToBuild(const QString& name, const QString& version) const;
    Result<bool> describeSource(const QString& name, const QString& version, Os os, Attempt& attempt);
    bool allowNewer(const QString& output, const ProjectQuery& query, Attempt& attempt) const;
    Result<> tryChange(const ProjectQuery& query, Attempt& attempt, const std::function<void(Attempt&)>& change,
                       const QString& mustKeep = {});
    Result<> preferWheels(const ProjectQuery& query, Attempt& attempt);
    QString versionAfter(const QString& name, const ProjectQuery& query, const Attempt& attempt) const;
    Result<> applyLimits(const ProjectQuery& query, Attempt& attempt);

    Environment python_;
    bool isInstalledInto_;
    QHash<QString, QString> installed_;
    SourceList sources_;
    const Catalog& catalog_;
    Task task_;
    ScratchFolder temporary_;
    Uv uv_;
    std::optional<QUrl> index_;
    bool knowsDates_ = false;
    std::optional<Note> indexNote_;
    QHash<QString, std::vector<Requirement>> torchNeeds_; // by name and version
    QHash<QString, Result<ProjectSolution>> answers_;
};

} // namespace torchsetup
