#include "bundle/linux_program.h"

#include "base/files.h"
#include "base/try.h"
#include "download/downloader.h"
#include "download/file_hash.h"
#include "packages/conda/conda_fetcher.h"
#include "packages/tools/carried_tools.h"
#include "packages/tools/uv.h"
#include "packaging/archive.h"
#include "sources/index_cache.h"
#include "system/file_tree.h"
#include "system/process.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QFile>

namespace torchsetup {
namespace {

constexpr qint64 largestTool = 200 * mebibyte;

Result<QByteArray> readLinuxMicromamba(const SourceList& sources, const Cache& cache, DownloadMeter& meter,
                                       const Context& context) {
    const ToolRelease& release = context.catalog.packages.micromamba;
    if (const QString own = Micromamba::locate(); sha256OfFile(own, context.task) == release.linuxSha256) {
        return readFile(own, largestTool);
    }
    const CondaQuery query{.specs = {"micromamba=" + release.version}, .os = Os::Linux, .isForOtherComputer = true};
    const auto solution = fetchConda({query, {sources.conda}}, cache.condaPackages(), cache, meter, context.task);
    TRY(solution);
    const CondaPackage& package = *std::ranges::find(solution->packages, "micromamba", &CondaPackage::name);
    const auto program = readArchiveMember(cache.condaPackages() + '/' + package.subdir + '/' + package.fileName,
                                           QRegularExpression(R"(\Abin/micromamba\z)"), largestTool);
    TRY(program);
    if (QCryptographicHash::hash(*program, QCryptographicHash::Sha256).toHex() != release.linuxSha256.toLatin1()) {
        return fail("hash-mismatch", Text::tr("%1 is not the file that was expected.").arg(package.fileName),
                    Text::tr("Choose another conda channel."));
    }
    return program;
}

// Ours, or else from its makers' wheel. Empty when no index has it.
Result<QByteArray> readLinuxUv(const SourceList& sources, const Cache& cache, DownloadMeter& meter,
                               const Context& context) {
    if (hostOs == Os::Linux && !Uv::locate().isEmpty()) {
        return readFile(Uv::locate(), largestTool);
    }
    const ToolRelease& release = context.catalog.packages.uv;
    RemoteFile wheel{.sha256 = release.linuxSha256};
    IndexCache pages;
    for (const Source& index : sources.pypi) {
        for (const WheelLink& link : pages.wheelsOf(index, {}, "uv", context.task).value_or(std::vector<WheelLink>())) {
            if (link.sha256 == release.linuxSha256) {
                wheel.name = link.fileName;
                wheel.mirrors.push_back({index.name, link.url, index.connections});
            }
        }
        if (wheel.mirrors.size() > 1) {
            break;
        }
    }
    if (wheel.mirrors.empty()) {
        context.task.notify({"bundle-without-uv", Note::Level::Info,
                             Text::tr("No index has uv %1 for Linux, so pip is used there.").arg(release.version)});
        return QByteArray();
    }
    TRY(Downloader(cache.wheels(), Downloader::Destination::Cache, meter).fetchAll({wheel}, context.task));
    return readArchiveMember(cache.wheels() + '/' + wheel.name, QRegularExpression(R"(/scripts/uv\z)"), largestTool);
}

} // namespace

Result<QString> linuxProgram() {
    const QString here = QCoreApplication::applicationDirPath();
    for (const QString& path :
         QStringList{qEnvironmentVariable("TORCH_SETUP_LINUX_PROGRAM"), here + "/linux/torch-setup",
                     here + "/../lib/torch-setup/linux/torch-setup"}) {
        if (QFile::exists(path)) {
            return tidyPath(path);
        }
    }
    if (hostOs == Os::Linux) {
        return commandLineProgram();
    }
    return fail("no-linux-program", Text::tr("Torch Setup's program for Linux is missing."),
                Text::tr("Install Torch Setup again; an antivirus program may have removed it."));
}

bool needsOwnLibraries(const QString& program) {
#ifdef QT_STATIC
    Q_UNUSED(program)
    return false;
#else
    return program == commandLineProgram();
#endif
}

Result<QString> linuxTools(const SourceList& sources, const Cache& cache, DownloadMeter& meter,
                           const Context& context) {
    const PackageFacts& facts = context.catalog.packages;
    const QString stem = cache.installers() + "/linux-micromamba-" + facts.micromamba.version;
    const QString whole = stem + "-uv-" + facts.uv.version + ".zip";
    if (QFile::exists(whole)) {
        return whole;
    }
    const auto micromamba = readLinuxMicromamba(sources, cache, meter, context);
    TRY(micromamba);
    const auto uv = readLinuxUv(sources, cache, meter, context);
    TRY(uv);
    ZipMembers members{{"micromamba", *micromamba}};
    if (!uv->isEmpty()) {
        members.insert("uv", *uv);
    }
    const QString zip = uv->isEmpty() ? stem + ".zip" : whole;
    TRY(writeZip(cache.temporary() + "/tools.zip", members));
    TRY(cache.copyIn(cache.temporary() + "/tools.zip", zip + ".part"));
    TRY(CacheList(parentOf(cache.installers())).claimFile(zip));
    return renameEntry(zip + ".part", zip) ? Result<QString>(zip) : cannotWrite(zip, {});
}

} // namespace torchsetup
