#include "doctor/checks/file_checks.h"

#include "base/files.h"
#include "base/task_group.h"
#include "download/file_hash.h"
#include "environment/copy/relocation.h"
#include "environment/integration/guard.h"
#include "packaging/wheel_name.h"
#include "system/disks.h"

#include <QDateTime>
#include <QDir>

namespace torchsetup {
namespace {

bool isPartOfTorch(const Catalog& catalog, const Distribution& each) {
    // conda patches files after the RECORD is written.
    return each.isFromPip && (torchPackages().contains(each.name) || each.name == "numpy" ||
                              each.name.startsWith("nvidia-") || each.name.contains(catalog.packages.onBuildsOwnIndex));
}

Result<QMap<QString, QStringList>>
findDamagedAmong(const std::function<bool(const Distribution&)>& isLookedInto,
                 const std::function<bool(const Distribution&, const RecordedFile&)>& isChecked,
                 const Inventory& inventory, Hashing hashing, const Task& task) {
    // NVIDIA's wheels share folders, and some write the same file: any owner's version of it will do.
    QMap<QString, std::vector<std::pair<QString, RecordedFile>>> owners;
    for (const Distribution& distribution : inventory.distributions) {
        for (const RecordedFile& file :
             isLookedInto(distribution) ? distribution.files() : std::vector<RecordedFile>()) {
            // Older torch wheels had their METADATA rewritten for PyPI after the RECORD was made.
            if (!file.sha256.isEmpty() && file.path.startsWith(inventory.sitePackages) && !file.path.endsWith(".pyc") &&
                !file.path.startsWith(distribution.infoFolder) && isChecked(distribution, file)) {
                owners[file.path].emplace_back(distribution.name, file);
            }
        }
    }
    const auto isIntact = [&](const std::pair<QString, RecordedFile>& owned) {
        const RecordedFile& file = owned.second;
        const QFileInfo info(file.path);
        if (!info.exists() || (file.size >= 0 && info.size() != file.size)) {
            return false;
        }
        const bool isRead = hashing == Hashing::AllFiles || (hashing == Hashing::ChangedFiles &&
                                                             info.lastModified().toMSecsSinceEpoch() > file.recordedAt);
        return !isRead || sha256OfFile(file.path, task) == file.sha256;
    };
    const auto files = owners.values();
    // Two at a time, since more would have a hard disk jump between the files.
    const auto verdicts = parallelMap(files, hashing == Hashing::AllFiles ? 2 : 1, [&](const auto& versions) {
        return task.isCancelled() || std::ranges::any_of(versions, isIntact) ? nullptr : &versions.front();
    });
    if (task.isCancelled()) {
        return cancelled();
    }
    QMap<QString, QStringList> damaged;
    for (const auto* owned : verdicts) {
        if (owned != nullptr) {
            damaged[owned->first] << owned->second.path;
        }
    }
    return damaged;
}

} // namespace

Result<QMap<QString, QStringList>> findDamagedFiles(const Inventory& inventory, Hashing hashing,
                                                    const Context& context) {
    // A library that environments share may have been overwritten through another one, whatever package it is of.
    const auto isChecked = [&](const Distribution& package, const RecordedFile& file) {
        return isPartOfTorch(context.catalog, package) ||
               (context.catalog.packages.sharedFiles.include(file.path, file.size) && hardLinkCount(file.path) > 1);
    };
    const auto isLookedInto = [&](const Distribution& package) {
        return package.isFromPip && (hashing != Hashing::None || isPartOfTorch(context.catalog, package));
    };
    return findDamagedAmong(isLookedInto, isChecked, inventory, hashing, context.task);
}

Result<QMap<QString, QStringList>> findDamagedFilesOf(const std::function<bool(const Distribution&)>& isChecked,
                                                      const Inventory& inventory, Hashing hashing, const Task& task) {
    return findDamagedAmong(
        isChecked, [](const Distribution&, const RecordedFile&) { return true; }, inventory, hashing, task);
}

void checkFiles(VerificationBuilder& builder, bool torchWorks) {
    Inventory& inventory = builder.inventory();
    QStringList files;
    for (const QStringList& ofOne : std::as_const(inventory.damagedFiles)) {
        files += ofOne;
    }
    if (std::ranges::none_of(inventory.distributions, std::bind_front(isPartOfTorch, std::cref(builder.catalog())))) {
        builder.skip("files", Text::tr("Only packages that pip installed can be compared with their records."));
        return;
    }
    if (files.isEmpty()) {
        builder.pass("files", Text::tr("The installed files match their records."));
        return;
    }
    const QString detail =
        Text::tr("Missing or changed: %1 (%2 in all)").arg(nativePath(files.first()), QString::number(files.size()));
    const auto isEdit = [](const QString& file) { return file.endsWith(".py") && QFileInfo(file).size() > 0; };
    if (torchWorks && std::ranges::all_of(files, isEdit)) {
        builder.warn("files", detail);
        inventory.damagedFiles.clear();
    } else {
        builder.fail("files", detail, "files-damaged");
        builder.promote("files-damaged");
    }
}

void checkForMixedInstallers(VerificationBuilder& builder) {
    const Inventory& inventory = builder.inventory();
    const auto pipsCopy = [](const Distribution& each) { return each.name == "torch" && each.isFromPip; };
    if (inventory.condaHas("pytorch") && std::ranges::any_of(inventory.distributions, pipsCopy)) {
        builder.fail("one-installer", Text::tr("Both conda and pip have installed torch here."), "conda-pip-mixed");
        builder.promote("conda-pip-mixed");
    }
}

QStringList openMpRuntimesIn(const Environment& environment, const QString& sitePackages) {
    QStringList copies;
    for (const QString& folder : {sitePackages + "/torch/lib", environment.prefix + "/Library/bin", environment.prefix,
                                  environment.prefix + "/lib"}) {
        for (const QFileInfo& copy :
             QDir(folder).entryInfoList({"libiomp5md.dll", "libomp.dll", "libiomp5.so", "libomp.so"})) {
            copies << nativePath(copy.filePath());
        }
    }
    return copies;
}

void checkLocation(VerificationBuilder& builder, const Environment& environment) {
    builder.inventory().hasMoved = !staleLaunchers(environment).empty() || guardNamesOldFolder(environment.prefix);
    if (builder.inventory().hasMoved) {
        builder.warn("launchers", Text::tr("This environment was moved or copied, and pip or other commands still name "
                                           "the old folder. Repair fixes that."));
    }
}

void checkGuard(VerificationBuilder& builder, const Environment& environment) {
    const Distribution* torch = builder.inventory().find("torch");
    const QString held = guardedPins(environment.prefix).filter("torch==").value(0).section("==", 1);
    if (torch != nullptr && !held.isEmpty() && torch->version != held) {
        builder.warn("guard",
                     Text::tr("Torch Setup installed torch %1, and %2 has since replaced it with %3.")
                         .arg(held, torch->installer.isEmpty() ? Text::tr("another program") : torch->installer,
                              torch->version));
    }
}

} // namespace torchsetup
