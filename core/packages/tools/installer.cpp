#include "packages/tools/installer.h"

#include "base/codes.h"
#include "base/task_group.h"
#include "base/text.h"
#include "base/try.h"
#include "download/file_hash.h"
#include "environment/inventory/installed.h"
#include "packages/thin_wheel.h"
#include "packaging/wheel_file.h"
#include "packaging/wheel_name.h"
#include "system/file_tree.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace torchsetup {
namespace {

QString hashOfWheelsRecord(const QString& wheel) {
    const auto record = readWheelInfo(wheel, "RECORD");
    return record ? QCryptographicHash::hash(*record, QCryptographicHash::Sha256).toHex() : QString();
}

void unstage(const QString& record, const QString& staging) {
    for (const RecordedFile& file : filesInRecord(record)) {
        if (isAtOrBelow(file.path, staging)) {
            deleteFile(file.path);
        }
    }
    deleteScratchFolder(record);
}

// ninja starts each line with how many of its files it has compiled. Without it, a line is the compiler's command.
Task countingFiles(Task task, const Activities::Scope& shown) {
    task.log = [log = task.log, &shown](const QString& line) {
        static const QRegularExpression count(R"(\A\s*(?:DEBUG )?\[(\d+)/(\d+)\] )");
        static const QRegularExpression source(R"((?:\s-c\s+|\s/T[pc])\S*?([\w.-]+\.(?:cu|cpp|cc|c))\b)");
        if (const auto match = count.match(line); match.hasMatch()) {
            shown.setStage(Text::tr("%1 of %2 files compiled").arg(match.captured(1), match.captured(2)));
        } else if (const auto file = source.match(line); file.hasMatch()) {
            shown.setStage(file.captured(1));
        }
        log(line);
    };
    return task;
}

// PyPI's torch 1.9.1 had a library stripped after its RECORD was made, and would count as damaged for ever. A file that
// was just unpacked has passed its checksum, so it is the right one.
Result<> correctRecordsIn(const QString& staging, const Task& task) {
    constexpr qint64 smallestStripped = 64 * mebibyte;
    for (const QString& record : packageRecordsIn(staging).filter(".dist-info")) {
        for (const RecordedFile& file :
             torchPackages().contains(packageOfRecord(record)) ? filesInRecord(record) : std::vector<RecordedFile>()) {
            if (file.size < smallestStripped || QFileInfo(file.path).size() == file.size || !QFile::exists(file.path)) {
                continue;
            }
            const auto hash = sha256OfFile(file.path, task);
            TRY(hash);
            auto lines = readText(record + "/RECORD", 64 * mebibyte);
            TRY(lines);
            const QRegularExpression entry(QString(R"((?<=/%1,)[^,]*,%2\b)")
                                               .arg(QRegularExpression::escape(QFileInfo(file.path).fileName()))
                                               .arg(file.size));
            lines->replace(entry,
                           hashAndSizeInRecord(QByteArray::fromHex(hash->toLatin1()), QFileInfo(file.path).size()));
            TRY(writeFile(record + "/RECORD", lines->toUtf8()));
        }
    }
    return {};
}

} // namespace

Installer::Installer(const InstallerSettings& settings, const PackageFacts& facts, const Cache& cache,
                     Activities& activities)
    : settings_(settings), facts_(facts), cache_(cache), activities_(activities),
      engines_(settings.kind, cache.temporary(), cache.wheels(), facts.installerMessages) {}

Result<QString> Installer::build(const Environment& environment, const SourcePackage& package, const BuildQuery& query,
                                 const Task& task) {
    const Activities::Scope shown(activities_, Text::tr("Building %1 from its source code").arg(package.label()));
    SourcePackage source = package;
    BuildQuery withLogin = query;
    withLogin.variables.insert(moveGitPasswordToVariables(source));
    return engines_.run(
        [&](Engine& engine) { return engine.build(environment, source, withLogin, countingFiles(task, shown)); }, task);
}

Result<> Installer::installFolder(const Environment& environment, const FolderPackage& package, const BuildQuery& query,
                                  const QString& prefix, const Task& task) {
    const Activities::Scope shown(
        activities_, Text::tr("Building %1 from its source code").arg(QFileInfo(package.folder).fileName()));
    return engines_.run(
        [&](Engine& engine) {
            return engine.installFolder(environment, package, query, prefix, countingFiles(task, shown));
        },
        task);
}

void Installer::rememberOrigin(const QString& package, const PackageOrigin& origin) {
    const std::scoped_lock lock(mutex_);
    origins_.insert(package, origin);
}

Result<> Installer::noteOriginsIn(const QString& staging) {
    const std::scoped_lock lock(mutex_);
    for (const QString& record : packageRecordsIn(staging).filter(".dist-info")) {
        TRY(noteOrigin(record, origins_.take(packageOfRecord(record))));
    }
    return {};
}

Result<> Installer::unpack(const Environment& environment, const QStringList& wheels, const QString& staging,
                           const Task& task) {
    if (wheels.isEmpty()) {
        return {};
    }
    const QString largest = std::ranges::max(wheels, {}, [](const QString& wheel) { return QFileInfo(wheel).size(); });
    const Activities::Scope shown(activities_,
                                  Text::tr("Unpacking %1").arg(QFileInfo(largest).fileName().section('-', 0, 0)));
    const Store store = cache_.store();
    const ThinWheel::Setting setting{store, facts_.sharedFiles, settings_.proof, staging, cache_.temporary()};
    const auto thinned = parallelMap(wheels, std::thread::hardware_concurrency(), [&](const QString& wheel) {
        // The store can stand in for a library only if this wheel's RECORD has been seen to tell the truth.
        const bool isTrusted = settings_.sharesFiles && cache_.isUnchangedSinceHashed(wheel, hashOfWheelsRecord(wheel));
        return isTrusted ? ThinWheel::of(wheel, setting, task) : ThinWheel(wheel);
    });
    QStringList paths;
    for (const ThinWheel& wheel : thinned) {
        paths << wheel.path();
    }
    // uv is also stricter than pip about a wheel's form. Only a full drive would stop pip as well.
    const auto isUvsFault = [&](const Error& error) {
        return Engines::isBlocked(error) || !error.detail.contains(facts_.installerMessages.diskFull);
    };
    // A later step may replace a package that an earlier one has staged, and pip would leave both there.
    for (const QString& record : packageRecordsIn(staging).filter(".dist-info")) {
        const auto replacesIt = [&](const QString& wheel) {
            return normalisedProject(QFileInfo(wheel).fileName().section('-', 0, 0)) == packageOfRecord(record);
        };
        if (std::ranges::any_of(wheels, replacesIt)) {
            unstage(record, staging);
        }
    }
    const FileMode mode = settings_.sharesFiles ? FileMode::MayLink : FileMode::Copy;
    TRY(engines_.run([&](Engine& engine) { return engine.unpack(environment, paths, staging, mode, task); }, task,
                     isUvsFault));
    for (const ThinWheel& wheel : thinned) {
        TRY(wheel.completeIn(staging));
    }
    if (settings_.sharesFiles && store.share(staging, facts_.sharedFiles, settings_.proof, task)) {
        for (const QString& wheel : wheels) {
            if (QFileInfo(wheel).size() >= facts_.sharedFiles.fromBytes / 4) {
                cache_.noteHashed(wheel, hashOfWheelsRecord(wheel));
            }
        }
    }
    TRY(correctRecordsIn(staging, task));
    return noteOriginsIn(staging);
}

} // namespace torchsetup
