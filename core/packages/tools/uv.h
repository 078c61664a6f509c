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

    Result<std::vector<NeededWheel>> solve(const Environment& environment, const WheelQuery& query,
                                           const Task& task) override;
    Result<QString> build(const Environment& environment, const NeededWheel& package, const WheelQuery& query,
                          const Task& task) override;
    Result<> installFolder(const Environment& environment, const FolderPackage& package, const WheelQuery& query,
                           const QString& prefix, const Task& task) override;
    Result<> unpack(const Environment& environment, const QStringList& wheels, const QString& staging, FileMode mode,
                    const Task& task) override;

    // With no preference for wheels.
    Result<std::vector<NeededWheel>> solveOnce(const Environment& environment, const WheelQuery& query,
                                               const Task& task) const;
    // Where a solve has unpacked that source package. Empty when it has not.
    QString unpackedSourceOf(const QString& name, const QString& version) const;

private:
    // A requirement by project: name==version, or name @ address.
    using Pins = QMap<QString, QString>;

    QString cacheFolder() const { return temporary() + "/uv"; }
    Result<ProcessOutcome> run(const Environment& environment, const QStringList& arguments, const WheelQuery& query,
                               const Task& task) const;
    Result<ProcessOutcome> runBuilding(const Environment& environment, QStringList arguments, const WheelQuery& query,
                                       const Task& task) const;
    Result<ProcessOutcome> runSolver(const Environment& environment, QStringList arguments,
                                     const QStringList& requirements, const WheelQuery& query, const Task& task) const;
    Result<Pins> pinsToAdd(const Environment& environment, const WheelQuery& query, const Task& task) const;

    const InstallerMessages& messages_;
};

// The code of the error that Uv gives when the program could not do its work, whatever it was asked.
inline constexpr const char* uvBlocked = "uv-blocked";

} // namespace torchsetup
