#pragma once

#include "base/json.h"
#include "catalog/packages.h"
#include "environment/python/base_python.h"
#include "packages/tools/engine.h"

namespace torchsetup {

// pip, for where uv cannot run. It is the environment's own or, where that is missing or old, one run from its wheel.
class Pip : public Engine {
public:
    // A newer pip is fetched into `wheelFolder`.
    Pip(QString temporaryFolder, QString wheelFolder, const InstallerMessages& messages);

    Result<SolverAnswer> solve(const SolverTarget& target, const SolverQuery& query, const Task& task) override;
    QString unpackedSourceOf(const QString& name, const QString& version) const override;
    Result<QString> build(const Environment& environment, const SourcePackage& package, const BuildQuery& query,
                          const Task& task) override;
    Result<> installFolder(const Environment& environment, const FolderPackage& package, const BuildQuery& query,
                           const QString& prefix, const Task& task) override;
    Result<> unpack(const Environment& environment, const QStringList& wheels, const QString& staging, FileMode mode,
                    const Task& task) override;

private:
    // One pip that could be run.
    struct Copy {
        Version version;
        QString place; // a wheel, or the environment's site-packages
    };
    // That, with the Python that runs it.
    struct Runnable {
        Environment environment;
        Version python;
        Copy pip;
    };

    Result<Runnable> choose(const Environment& environment, const QUrl& index, const Task& task);
    std::optional<Copy> fetchNewest(const Version& python, const QUrl& index, const Task& task) const;
    Command commandFor(const Runnable& pip, const QStringList& arguments, const PackageIndexes& indexes,
                       const QString& onlySite = {}) const;
    Result<ProcessOutcome> runBuilding(const Environment& environment, const QStringList& arguments,
                                       const QStringList& lines, const BuildQuery& query, const Task& task);
    Result<Command> commandToSolve(const Runnable& pip, const SolverQuery& query, const QString& report) const;

    QString wheelFolder_;
    const InstallerMessages& messages_;
    std::optional<Copy> fetched_;
};

} // namespace torchsetup
