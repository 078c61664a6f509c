#pragma once

#include "catalog/packages.h"
#include "packages/tools/engine.h"

#include <QMap>

namespace torchsetup {

// The uv that comes with the program.
class Uv : public Engine {
public:
    // Empty when it is not there.
    static QString locate();

    Uv(QString temporaryFolder, const InstallerMessages& messages);

    Result<SolverAnswer> solve(const SolverTarget& target, const SolverQuery& query, const Task& task) override;
    QString unpackedSourceOf(const QString& name, const QString& version) const override;
    Result<QString> build(const Environment& environment, const SourcePackage& package, const BuildQuery& query,
                          const Task& task) override;
    Result<> installFolder(const Environment& environment, const FolderPackage& package, const BuildQuery& query,
                           const QString& prefix, const Task& task) override;
    Result<> unpack(const Environment& environment, const QStringList& wheels, const QString& staging, FileMode mode,
                    const Task& task) override;

private:
    QString cacheFolder() const { return temporary() + "/uv"; }
    Command commandFor(const Environment& environment, const QStringList& arguments, const QString& index) const;
    Result<ProcessOutcome> run(const Command& command, const Task& task) const;
    Result<QStringList> optionsFor(const SolverTarget& target, const SolverQuery& query) const;
    Result<ProcessOutcome> runBuilding(const Environment& environment, const QStringList& arguments,
                                       const QStringList& lines, const BuildQuery& query, const Task& task) const;

    const InstallerMessages& messages_;
};

// The code of the error that Uv gives when the program could not do its work, whatever it was asked.
inline constexpr const char* uvBlocked = "uv-blocked";

} // namespace torchsetup
