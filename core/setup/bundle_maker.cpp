#include "setup/bundle_maker.h"

#include "base/crew.h"
#include "base/files.h"
#include "bundle/completeness.h"
#include "bundle/linux_script.h"
#include "doctor/diagnosis.h"
#include "download/downloader.h"
#include "download/file_hash.h"
#include "formats/archive.h"
#include "setup/conda_supply.h"
#include "setup/driver_install.h"
#include "setup/fastest_sources.h"
#include "setup/locations.h"
#include "setup/own_program.h"
#include "setup/system_installs.h"
#include "system/desktop.h"

#include <QDir>

namespace torchsetup {
namespace {

class BundleMaker {
public:
    BundleMaker(BundlePlan plan, const Workspace& workspace, Status& status, const Task& task)
        : plan_(std::move(plan)), folder_(plan_.wished.folder), workspace_(workspace), status_(status), task_(task),
          helper_{workspace.helper()} {}

    Result<MadeBundle> make() {
        Result<> done = status_.during("create-helper", [&] { return createHelper(); })
                            .and_then([&] { return plan_.isBlind ? planAgain() : Result<>(); })
                            .and_then([&] { return writeFileAndFolders(folder_ + '/' + bundleMark, {}); });
        for (size_t index = 0; done && index < plan_.parts.size(); ++index) {
            done = status_.during("download-build-" + QString::number(index + 1),
                                  [&] { return addBuild(plan_.parts[index]); });
        }
        return done.and_then([&] { return status_.during("download-installers", [&] { return addInstallers(); }); })
            .and_then([&] { return status_.during("finish-bundle", [&] { return finish(); }); })
            .map([&] { return made_; });
    }

private:
    // Solving for another system goes through a private name of pip, so it is the one version that this was tried with.
    Result<> createHelper() const {
        const QString ready = helper_.prefix + "/.ready";
        if (QFile::exists(ready)) {
            return {};
        }
        if (const auto emptied = workspace_.emptyHelper(); !emptied) {
            return emptied;
        }
        CondaOrder order = pythonOrder(Version(3, 12), plan_.sources, plan_.wished.wishes);
        order.query.specs << "pip=26.2.1";
        return fetchConda(order, workspace_.condaPackages(), workspace_, status_.downloads(), task_)
            .and_then([&](const CondaSolution& solution) {
                return linkConda(solution.packages, helper_.prefix, {}, workspace_, task_);
            })
            .and_then([&] { return writeFile(ready, {}); });
    }

    Result<> planAgain() {
        return planBundle(plan_.wished, helper_.python(), task_).and_then([&](const BundlePlan& seeing) -> Result<> {
            plan_ = seeing;
            std::ranges::for_each(plan_.notes, task_.tell);
            const auto unserved = std::ranges::find_if(
                plan_.parts, [](const BundlePlan::Part& part) { return part.selection.wheels.empty(); });
            return unserved == plan_.parts.end() ? Result<>() : noSourceReached(unserved->selection);
        });
    }

    Result<CondaSolution> fetchCondaFor(Os os, CondaOrder order, const QString& folder) const {
        order.query.os = os;
        return fetchConda(order, folder, workspace_, status_.downloads(), task_);
    }

    Result<WheelSet> fetchWheels(const BundlePlan::Part& part) const {
        const Build& build = part.build();
        const QString wheels = folder_ + "/wheels";
        WheelSupply supply(rankedFiles(part.selection.wheels, wheels, task_), plan_.sources, workspace_,
                           status_.downloads());
        supply.gatherFor(build, wheels);
        supply.allowExtras(part.additions.indexes);
        Result<WheelSet> set;
        Crew crew(task_);
        crew.start([&](const Task& member) { return supply.fetchTorch(member); });
        crew.run([&](const Task& member) {
            set = listWithExtras(supply, helper_, {"numpy" + build.numpyBound},
                                 QStringList{part.additions.numpy} + part.additions.requirements, member);
            return set.and_then([&](const WheelSet& listed) { return supply.fetchOthers(listed.files, member); });
        });
        return crew.finish().and_then([&] { return set; });
    }

    Result<> addBuild(const BundlePlan::Part& part) {
        const Build& build = part.build();
        const auto conda = makeWritableFolder(folder_ + "/wheels").and_then([&] {
            return fetchCondaFor(build.os, pythonOrder(build.python, plan_.sources, plan_.wished.wishes),
                                 folder_ + "/conda");
        });
        const auto set = conda.and_then([&](const CondaSolution&) { return fetchWheels(part); });
        if (!set) {
            return failureOf(set);
        }
        BundledBuild bundled{build, part.group.names, conda->packages, {}, part.additions.requirements};
        QStringList paths;
        for (const auto& files : {part.selection.wheels, set->files}) {
            for (const RemoteFile& file : files) {
                bundled.wheels << file.name;
                paths << folder_ + "/wheels/" + file.name;
            }
        }
        for (const FailedPackage& failed : set->failed) {
            bundled.requirements.removeAll(failed.requirement);
            made_.failedPackages.push_back(failed);
        }
        paths_ << bundled.paths();
        made_.manifest.builds.push_back(bundled);
        return checkComplete(paths, build);
    }

    Result<QString> addInstaller(const RemoteFile& file) {
        const QString path = "installers/" + file.name;
        paths_ << path;
        return Downloader(folder_ + "/installers", Downloader::Folder::Complete, status_.downloads())
            .fetchAll({file}, task_)
            .map([&] { return path; });
    }

    Result<> addDriverFor(const NamedMachine& machine) {
        const DriverNeed need = driverNeedOf(machine.profile, shippedCatalog(), plan_.wished.wishes);
        if (!need.isMetByInstalling() || machine.profile.targetOs() != Os::Windows) {
            return {};
        }
        return offerDriver(need, machine.profile, plan_.wished.wishes, task_)
            .and_then([&](const DriverOffer& offer) { return addInstaller(offer.file); })
            .map([&](const QString& path) {
                made_.manifest.drivers.push_back(
                    {path, {machine.name}, need.gpu.pciId.isEmpty() ? QStringList() : QStringList{need.gpu.pciId}});
            });
    }

    Result<> addInstallers() {
        Result<> added;
        if (plan_.needsVcRuntime) {
            added = addInstaller(vcRuntimeInstaller(plan_.sources)).map([this](const QString& path) {
                made_.manifest.vcRuntime = path;
            });
        }
        for (const NamedMachine& machine :
             plan_.wished.wishes.installDriver ? plan_.wished.machines : std::vector<NamedMachine>()) {
            added = added.and_then([&] { return addDriverFor(machine); });
        }
        return added;
    }

    Result<> put(const QString& path, const QByteArray& content) {
        paths_ << path;
        return writeFileAndFolders(folder_ + '/' + path, content);
    }

    Result<> addWindowsProgram() {
        Result<> added;
        for (const QString& file : std::as_const(plan_.programFiles)) {
            const QString from = plan_.wished.windowsProgram + '/' + file;
            const QString to = folder_ + "/windows/" + file;
            paths_ << "windows/" + file;
            // The bundle's own copy may be the one that is running.
            added = added.and_then([&] { return QFileInfo(from) == QFileInfo(to) ? Result<>() : copyFile(from, to); });
        }
        return added.and_then([&] {
            return plan_.programFiles.isEmpty()
                       ? Result<>()
                       : put("Install PyTorch.cmd", "@start \"\" \"%~dp0windows\\torch-setup-wizard.exe\"\r\n");
        });
    }

    // Unpacked, since the server may have nothing to unpack a conda package with.
    Result<> addLinuxMicromamba() {
        const QString target = folder_ + "/linux/micromamba";
        paths_ << "linux/micromamba";
        const auto solution =
            fetchCondaFor(Os::Linux, {{.specs = {"micromamba=2"}}, {plan_.sources.conda}}, workspace_.condaPackages());
        return solution
            .and_then([&](const CondaSolution& found) {
                const CondaPackage& package = *std::ranges::find(found.packages, "micromamba", &CondaPackage::name);
                return readArchiveMember(workspace_.condaPackages() + '/' + package.subdir + '/' + package.fileName,
                                         QRegularExpression(R"(\Abin/micromamba\z)"), 200 * mebibyte);
            })
            .and_then([&](const QByteArray& program) { return writeFileAndFolders(target, program); })
            .map([&] {
                QFile::setPermissions(target,
                                      QFile::permissions(target) | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther);
            });
    }

    Result<> addLinuxScript() {
        Result<> added;
        for (const auto& [path, content] : linuxScriptFiles(made_.manifest)) {
            added = added ? put(path, content) : added;
        }
        return added;
    }

    Result<> hashNewFiles() {
        std::vector<BundledFile>& files = made_.manifest.files;
        for (const QString& path : std::as_const(paths_)) {
            if (std::ranges::count(files, path, &BundledFile::path) == 0) {
                const auto hash = sha256OfFile(folder_ + '/' + path, task_);
                if (!hash) {
                    return failureOf(hash);
                }
                files.push_back({path, QFileInfo(folder_ + '/' + path).size(), *hash});
            }
        }
        return {};
    }

    Result<> finish() {
        const bool servesLinux =
            std::ranges::any_of(plan_.parts, [](const BundlePlan::Part& part) { return part.build().os == Os::Linux; });

        Result<> done = addWindowsProgram();
        if (servesLinux) {
            done = done.and_then([&] { return addLinuxMicromamba(); })
                       .and_then([&] { return hashNewFiles(); })
                       .and_then([&] { return addLinuxScript(); });
        }
        if (const QString copy = folder_ + "/linux/torch-setup";
            done && servesLinux && hostOs == Os::Linux && QFileInfo(copy) != QFileInfo(commandLineProgram())) {
            paths_ << "linux/torch-setup";
            done = copyFile(commandLineProgram(), copy);
        }
        return done.and_then([&] { return hashNewFiles(); }).and_then([&] {
            return writeManifest(folder_, made_.manifest);
        });
    }

    BundlePlan plan_;
    QString folder_;
    const Workspace& workspace_;
    Status& status_;
    const Task& task_;
    Environment helper_;
    QStringList paths_; // of every file so far
    MadeBundle made_;
};

} // namespace

Result<MadeBundle> makeBundle(BundlePlan plan, Status& status, const Task& task) {
    const StayAwake awake;
    return Workspace::open(cacheFolderFor(environmentsFolder() + "/pytorch"))
        .and_then([&](const auto& workspace) { return BundleMaker(std::move(plan), *workspace, status, task).make(); })
        .map_error(withDiagnosis);
}

QString describeBundle(const Manifest& manifest, const QString& folder) {
    qint64 bytes = 0;
    for (const BundledFile& file : manifest.files) {
        bytes += file.size;
    }
    const auto serves = [&](Os os) {
        return std::ranges::any_of(manifest.builds, [os](const BundledBuild& each) { return each.build.os == os; });
    };
    return Text::tr("The bundle (%1) is in %2").arg(formatBytes(bytes), nativePath(folder)) +
           (serves(Os::Windows) ? '\n' + Text::tr("On a Windows PC, double-click \"Install PyTorch\" in it.")
                                : QString()) +
           (serves(Os::Linux) ? '\n' + Text::tr("On a Linux computer, run: bash install.sh") : QString());
}

} // namespace torchsetup
