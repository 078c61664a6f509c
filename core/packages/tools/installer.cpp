#include "packages/tools/installer.h"

#include "base/codes.h"
#include "base/task_group.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/inventory/installed.h"
#include "packages/thin_wheel.h"
#include "packaging/wheel_name.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

bool isBlocked(const Error& error) {
    return error.code == uvBlocked;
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

} // namespace

Error withReason(Error error, const InstallerMessages& messages) {
    constexpr qsizetype longestExplanation = 400;
    const auto find = [&](const QRegularExpression& pattern) {
        return pattern.match(error.detail).capturedTexts().mid(1).join(QString()).simplified();
    };
    if (error.code != codes::toolFailed) {
        return error;
    }
    if (const QString absent = find(messages.notFound); !absent.isEmpty()) {
        error.message = Text::tr("%1 was not found on the package index, in any version that fits.").arg(absent);
    } else if (const QString noWheel = find(messages.noWheel); !noWheel.isEmpty()) {
        error.message = Text::tr("%1 has no wheel for this Python and this system.").arg(noWheel);
    } else if (const QString unbuilt = find(messages.notBuilt); !unbuilt.isEmpty()) {
        error.message = Text::tr("%1 has no wheel for this computer, and could not be built.").arg(unbuilt);
    } else if (const QString why = find(messages.conflict); !why.isEmpty()) {
        error.message =
            Text::tr("The packages need versions that rule each other out: %1").arg(why.left(longestExplanation));
    } else {
        return error;
    }
    error.hint = Text::tr("Check the package's name and version, or choose another index.");
    return error;
}

Installer::Installer(const InstallerSettings& settings, const PackageFacts& facts, const Cache& cache,
                     Activities& activities)
    : settings_(settings), facts_(facts), cache_(cache), activities_(activities),
      uv_(cache.temporary(), facts.installerMessages), pip_(cache.temporary(), cache.wheels(), facts.installerMessages),
      usesUv_(settings.kind == InstallerKind::Uv) {}

// An antivirus program often lets go of a file after a moment, so uv gets a second try.
template <class Work, class IsUvsFault>
auto Installer::withEngine(const Work& work, const IsUvsFault& isUvsFault, const Task& task) {
    for (int attempt = 1; usesUv_; ++attempt) {
        auto result = work(uv_);
        if (result || result.error().isCancelled() || !isUvsFault(result.error())) {
            return result;
        }
        task.log("uv failed: " + result.error().detail);
        if (attempt == 2 && usesUv_.exchange(false)) {
            task.notify({"uv-replaced-by-pip", Note::Level::Info,
                         Text::tr("uv could not do its work, which is usually an antivirus program's doing, so pip "
                                  "takes over. That is slower, and gives the same result.")});
        }
        task.sleep(std::chrono::milliseconds(500));
    }
    return work(pip_);
}

Result<std::vector<NeededWheel>> Installer::solve(const Environment& environment, const WheelQuery& query,
                                                  const Task& task) {
    const Activities::Scope shown(activities_, Text::tr("Working out which packages are needed"));
    return withEngine([&](Engine& engine) { return engine.solve(environment, query, countingFiles(task, shown)); },
                      isBlocked, task)
        .map_error([this](const Error& error) { return withReason(error, facts_.installerMessages); });
}

Result<QString> Installer::build(const Environment& environment, const NeededWheel& package, const WheelQuery& query,
                                 const Task& task) {
    if (!built_.contains(package.source)) {
        const Activities::Scope shown(activities_, Text::tr("Building %1 from its source code").arg(package.project));
        const auto wheel = withEngine(
            [&](Engine& engine) { return engine.build(environment, package, query, countingFiles(task, shown)); },
            isBlocked, task);
        TRY(wheel);
        built_.insert(package.source, *wheel);
    }
    return built_.value(package.source);
}

Result<> Installer::installFolder(const Environment& environment, const FolderPackage& package, const WheelQuery& query,
                                  const QString& prefix, const Task& task) {
    const Activities::Scope shown(
        activities_, Text::tr("Building %1 from its source code").arg(QFileInfo(package.folder).fileName()));
    return withEngine(
        [&](Engine& engine) {
            return engine.installFolder(environment, package, query, prefix, countingFiles(task, shown));
        },
        isBlocked, task);
}

void Installer::rememberAddress(const QString& package, const QString& address) {
    const std::scoped_lock lock(mutex_);
    addresses_.insert(package, address);
}

Result<> Installer::noteAddressesIn(const QString& staging) {
    const std::scoped_lock lock(mutex_);
    for (const QString& record : addresses_.isEmpty() ? QStringList() : packageRecordsIn(staging)) {
        if (record.endsWith(".dist-info") && addresses_.contains(packageOfRecord(record))) {
            TRY(noteAddress(record, addresses_.take(packageOfRecord(record))));
        }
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
        return settings_.sharesFiles ? ThinWheel::of(wheel, setting, task) : ThinWheel(wheel);
    });
    QStringList paths;
    for (const ThinWheel& wheel : thinned) {
        paths << wheel.path();
    }
    // uv is also stricter than pip about a wheel's form. Only a full drive would stop pip as well.
    const auto isUvsFault = [&](const Error& error) {
        return isBlocked(error) || !error.detail.contains(facts_.installerMessages.diskFull);
    };
    const FileMode mode = settings_.sharesFiles ? FileMode::MayLink : FileMode::Copy;
    TRY(withEngine([&](Engine& engine) { return engine.unpack(environment, paths, staging, mode, task); }, isUvsFault,
                   task));
    for (const ThinWheel& wheel : thinned) {
        TRY(wheel.completeIn(staging));
    }
    if (settings_.sharesFiles) {
        store.share(staging, facts_.sharedFiles, settings_.proof, task);
    }
    return noteAddressesIn(staging);
}

} // namespace torchsetup
