#include "steps/bundle_steps.h"

#include "base/files.h"
#include "base/task_group.h"
#include "base/try.h"
#include "bundle/completeness.h"
#include "bundle/linux_program.h"
#include "bundle/media.h"
#include "download/downloader.h"
#include "download/file_hash.h"
#include "packages/conda/conda_fetcher.h"
#include "packages/tools/carried_tools.h"
#include "packaging/archive.h"
#include "plan/run_state.h"
#include "sources/fastest_sources.h"
#include "sources/index_cache.h"
#include "steps/packages/fetching.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

Result<CondaSolution> fetchPythonFor(const Build& build, const BundleSettings& settings, RunState& state,
                                     const Task& task) {
    if (settings.server && settings.server->hasEnvironment) {
        return {};
    }
    CondaSpecSet specs = pythonSpecs(build.python, settings.sources, settings.offline);
    specs.query.os = build.os;
    specs.query.isForOtherComputer = true;
    return fetchConda(specs, settings.folder + "/conda", *state.cache, state.downloads, task);
}

// Gives the wheels beside torch's.
Result<Resolution> fetchWheelsFor(PackageWork work, const QString& folder, RunState& state, const Task& task) {
    const Build build = work.needs.build;
    const auto torchWheels = rankedFiles(work.torchWheels, folder, task);
    WheelQueue queue;
    const auto fetch = [&](const std::vector<RemoteFile>& files, const Task& shared) {
        return Downloader(folder, Downloader::Destination::Complete, state.downloads)
            .fetchAll(files, shared, [&](const QString& path) { queue.push(path); });
    };
    TaskGroup group(task);
    group.start([&](const Task& shared) { return fetch(torchWheels, shared); });
    group.run([&](const Task& shared) -> Result<> {
        if (!work.resolution) {
            const SolverTarget target{{state.cache->helper()}, build.python, build.os, build.glibc};
            const auto late = resolveLate(work, torchWheels, queue, target, SitePackages(), state, shared);
            TRY(late);
            work.resolution = *late;
        }
        TRY(fetch(inDownloadOrder(work.resolution->packages, folder, shared), shared));
        for (const ResolvedPackage& package : work.resolution->packages) {
            TRY(checkAllowedHashes(package, folder, shared));
        }
        return {};
    });
    TRY(group.finish());
    return work.resolution.value();
}

Result<> addBuild(const BundleSettings& settings, const Build& build, const QStringList& machines, PackageWork wanted,
                  RunState& state, const Task& task) {
    const QString wheels = settings.folder + "/wheels";
    TRY(writeFileAndFolders(settings.folder + '/' + bundleMark, {}));
    TRY(makeWritableFolder(wheels));
    if (settings.server && wanted.resolution) {
        std::erase_if(wanted.torchWheels, [&](const RemoteFile& wheel) { return settings.server->has(wheel); });
        std::erase_if(wanted.resolution->packages,
                      [&](const ResolvedPackage& each) { return settings.server->has(*each.wheel()); });
    }
    const auto conda = fetchPythonFor(build, settings, state, task);
    TRY(conda);
    const auto resolution = fetchWheelsFor(wanted, wheels, state, task);
    TRY(resolution);
    BundledBuild bundled{build, machines, conda->packages};
    for (Requirement requirement : wanted.needs.requirements) {
        if (std::ranges::count(resolution->refused, requirement.text(), &FailedPackage::requirement) > 0) {
            continue;
        }
        if (std::ranges::count(resolution->movedPins, requirement.name, &Requirement::name) > 0) {
            requirement.range = {};
        }
        bundled.requirements << requirement.text();
    }
    std::ranges::transform(wanted.torchWheels, std::back_inserter(bundled.wheels), &RemoteFile::name);
    for (const ResolvedPackage& package : resolution->packages) {
        bundled.wheels << package.wheel()->name;
    }
    QStringList paths;
    for (const QString& name : std::as_const(bundled.wheels)) {
        paths << wheels + '/' + name;
    }
    state.outcome.manifest.builds.push_back(bundled);
    return settings.server && settings.server->hasEnvironment ? Result<>() : checkComplete(paths, build);
}

// Gives its path in the bundle.
Result<QString> addInstaller(const BundleSettings& settings, const RemoteFile& file, RunState& state,
                             const Task& task) {
    TRY(Downloader(settings.folder + "/installers", Downloader::Destination::Complete, state.downloads)
            .fetchAll({file}, task));
    return "installers/" + file.name;
}

// Lists files of the bundle in its manifest.
Result<> listFiles(const QString& folder, const QStringList& paths, Manifest& manifest, const Task& task) {
    for (const QString& path : paths) {
        if (path.isEmpty() || std::ranges::count(manifest.files, path, &BundledFile::path) > 0) {
            continue;
        }
        const auto hash = sha256OfFile(folder + '/' + path, task);
        TRY(hash);
        manifest.files.push_back({path, QFileInfo(folder + '/' + path).size(), *hash});
    }
    return {};
}

Result<QStringList> addWindowsProgram(const QString& folder, const QString& programFolder,
                                      const QStringList& programFiles) {
    QStringList paths;
    for (const QString& file : programFiles) {
        paths << "windows/" + file;
        TRY(copyFile(programFolder + '/' + file, folder + '/' + paths.last()));
    }
    if (!paths.isEmpty()) {
        paths << "Install PyTorch.cmd";
        TRY(writeFile(folder + '/' + paths.last(), "@start \"\" \"%~dp0windows\\torch-setup-wizard.exe\"\r\n"));
    }
    return paths;
}

// As the one file, whether or not ours carries its tools already.
Result<> addLinuxFiles(const BundleSettings& settings, RunState& state, const Task& task) {
    const auto program = linuxProgram();
    TRY(program);
    auto bytes = readFile(*program, gibibyte);
    TRY(bytes);
    if (!carriesTools(*program)) {
        const auto tools = linuxTools(settings.sources, *state.cache, state.downloads, {state.catalog, task})
                               .and_then([](const QString& zip) { return readFile(zip, gibibyte); });
        TRY(tools);
        *bytes += *tools;
    }
    if (needsOwnLibraries(*program)) {
        task.notify({"program-not-portable", Note::Level::Warning,
                     Text::tr("This build of Torch Setup runs only on a Linux with the same libraries as this one. For "
                              "other systems, make the bundle with the one Linux file.")});
    }
    const QStringList paths{"linux/torch-setup", "install.sh"};
    TRY(writeFileAndFolders(settings.folder + '/' + paths[0], *bytes));
    makeExecutable(settings.folder + '/' + paths[0]); // a stick may have no such permission
    TRY(writeFile(settings.folder + '/' + paths[1], readResource("scripts/install.sh")));
    return listFiles(settings.folder, paths, state.outcome.manifest, task);
}

Result<> finishBundle(const BundleSettings& settings, const QString& programFolder, const QStringList& programFiles,
                      RunState& state, const Task& task) {
    Manifest& manifest = state.outcome.manifest;
    QStringList paths;
    for (const BundledBuild& each : manifest.builds) {
        paths << each.paths();
    }
    paths << manifest.vcRuntime << manifest.pathsOfModels() << manifest.project;
    for (const BundledDriver& driver : manifest.drivers) {
        paths << driver.path;
    }
    const auto program = addWindowsProgram(settings.folder, programFolder, programFiles);
    TRY(program);
    TRY(listFiles(settings.folder, paths + *program, manifest, task));
    if (!settings.server &&
        std::ranges::any_of(manifest.builds, [](const BundledBuild& each) { return each.build.os == Os::Linux; })) {
        TRY(addLinuxFiles(settings, state, task));
    }
    return writeManifest(settings.folder, manifest);
}

} // namespace

bool ServerStock::has(const RemoteFile& wheel) const {
    const WheelName name = WheelName::parse(wheel.name).value();
    return installed.contains(name.project + "==" + publicVersion(name.version));
}

Step bundleBuildStep(const BundleSettings& settings, size_t number, const Build& build, const QStringList& machines,
                     const PackageWork& wanted) {
    const QString summary = settings.server && settings.server->hasEnvironment
                                ? Text::tr("Download the packages that %1 lacks").arg(machines.join(", "))
                                : Text::tr("Download %1 with Python %2 and all that it needs, for %3")
                                      .arg(build.title(), build.python.text(), machines.join(", "));
    return {.info = {"download-build-" + QString::number(number), summary, true},
            .run = std::bind_front(addBuild, settings, build, machines, wanted)};
}

Step bundleInstallersStep(const BundleSettings& settings, bool withVcRuntime,
                          const std::vector<BundledDriverNeed>& drivers, const QString& driverFile) {
    const auto run = [=](RunState& state, const Task& task) -> Result<> {
        Manifest& manifest = state.outcome.manifest;
        if (withVcRuntime) {
            const auto path = addInstaller(settings, vcRuntimeInstaller(settings.sources), state, task);
            TRY(path);
            manifest.vcRuntime = *path;
        }
        for (const auto& [machine, need] : drivers) {
            const auto offer =
                offerDriver(need, machine.profile, {driverFile, {}, settings.sources}, {state.catalog, task});
            TRY(offer);
            const auto path = addInstaller(settings, offer->file, state, task);
            TRY(path);
            manifest.drivers.push_back(
                {*path, {machine.name}, need.gpu.pciId.isEmpty() ? QStringList() : QStringList{need.gpu.pciId}});
        }
        return {};
    };
    return {.info = {"download-installers", Text::tr("Download the installers of the driver or the Visual C++ runtime"),
                     true},
            .run = run};
}

Step bundleProjectStep(const BundleSettings& settings, const ProjectCode& code, const QString& path) {
    const QString summary = Text::tr("Add the project's %1 files (%2), without .git and .env")
                                .arg(code.files.size())
                                .arg(formatBytes(code.bytes));
    return {.info = {"add-project", summary},
            .run = [zip = settings.folder + '/' + path, code](RunState&, const Task& task) {
                return zipFiles(zip, QFileInfo(zip).completeBaseName(), code.folder, code.files, task);
            }};
}

Step finishBundleStep(const BundleSettings& settings, const QString& programFolder, const QStringList& programFiles) {
    return {.info = {"finish-bundle", settings.server ? Text::tr("List the files with their hashes")
                                                      : Text::tr("Add Torch Setup itself, and the list of hashes")},
            .run = std::bind_front(finishBundle, settings, programFolder, programFiles)};
}

Step checkBundleStep(const QString& folder, const std::vector<BundledFile>& files) {
    return {.info = {"check-bundle", Text::tr("Check every file of the bundle")},
            .phase = Phase::System,
            .run = [folder, files](RunState& state, const Task& task) {
                const Activities::Scope shown(state.progress.activities(), Text::tr("Checking the bundle"));
                return checkBundledFiles(folder, files, task);
            }};
}

} // namespace torchsetup
