#include "setup/kept_mirrors.h"

#include "base/credentials.h"
#include "base/files.h"
#include "python/activation.h"
#include "python/mirror_record.h"
#include "setup/conda_supply.h"
#include "setup/fastest_sources.h"
#include "setup/locations.h"

#include <QDir>

namespace torchsetup {

bool hasKeptMirrors(const QString& prefix) {
    return QFile::exists(MirrorRecord::pathIn(prefix));
}

Result<> keepFastestMirrors(const Environment& environment, const QString& root, const SourceList& sources,
                            const Workspace& workspace, const Task& task) {
    const auto indexes = rankIndexes(sources.pypi, environment.python(), task);
    const bool takesCondarc =
        QFile::exists(environment.prefix + "/conda-meta") && !QFile::exists(environment.prefix + "/.condarc");
    const auto channels = takesCondarc ? rankChannels(sources.conda, workspace, task) : std::vector<Mirror>();
    const QUrl index = indexes.empty() ? QUrl() : indexUrlOf(indexes.front());
    const QString channel =
        channels.empty() ? QString() : std::ranges::find(sources.conda, channels.front().name, &Source::name)->address;

    const auto added = index.isEmpty() ? PipSettings::Index() : PipSettings(environment.prefix, root).setIndex(index);
    if (!added) {
        return failureOf(added);
    }
    const QStringList kept{added->address, withoutCredentials(channel)};
    if (kept.join("").isEmpty()) {
        task.tell(
            {"mirrors-not-kept", Note::Level::Warning,
             Text::tr("No mirror was set: the environment has settings of its own, or there is no mirror to choose.")});
        return {};
    }
    task.tell({"mirrors-kept", Note::Level::Info,
               Text::tr("pip and conda in this environment now use: %1").arg(kept.join("  ").trimmed())});
    return MirrorRecord{*added, channel}.saveIn(root).and_then([&] {
        return channel.isEmpty() ? Result<>() : writeSettingsFile(root + "/.condarc", condarcFor(channel), {});
    });
}

Result<> takeBackMirrors(const QString& prefix) {
    return Environment::open(tidyPath(prefix)).and_then([&](const Environment& environment) -> Result<> {
        const MirrorRecord record = MirrorRecord::of(environment.prefix);
        if (record.matchesCondarc(environment.prefix)) {
            QFile::remove(environment.prefix + "/.condarc");
        }
        return PipSettings(environment.prefix, environment.prefix).unsetIndex(record.index).map([&] {
            QFile::remove(MirrorRecord::pathIn(environment.prefix));
            QDir().rmdir(ownFolderIn(environment.prefix));
        });
    });
}

Result<> keepMirrorsIn(const QString& prefix, const Wishes& wishes, const Task& task) {
    const auto environment = Environment::open(tidyPath(prefix));
    const auto sources = takeBackMirrors(prefix).and_then([&] { return sourcesFor(wishes); });
    return sources
        .and_then([&](const SourceList&) { return Workspace::open(cacheFolderForExisting(environment->prefix)); })
        .and_then([&](const auto& workspace) {
            return keepFastestMirrors(*environment, environment->prefix, *sources, *workspace, task);
        });
}

} // namespace torchsetup
