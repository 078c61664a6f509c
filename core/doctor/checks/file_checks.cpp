#include "doctor/checks/file_checks.h"

#include "base/files.h"
#include "download/file_hash.h"

#include <QDir>

namespace torchsetup {
namespace {

bool isPartOfTorch(const Distribution& distribution) {
    static const QStringList names{"torch", "torchvision", "torchaudio", "numpy"};
    // conda patches files after the RECORD is written.
    return distribution.isFromPip && (names.contains(distribution.name) || distribution.name.startsWith("nvidia-"));
}

} // namespace

Result<QMap<QString, QStringList>> findDamagedFiles(const Inventory& inventory, bool compareHashes, const Task& task) {
    // NVIDIA's wheels share folders, and some write the same file: any owner's version of it will do.
    QMap<QString, std::vector<std::pair<QString, RecordedFile>>> owners;
    for (const Distribution& distribution : inventory.distributions) {
        for (const RecordedFile& file :
             isPartOfTorch(distribution) ? distribution.files() : std::vector<RecordedFile>()) {
            // Older torch wheels had their METADATA rewritten for PyPI after the RECORD was made.
            if (!file.sha256.isEmpty() && file.path.startsWith(inventory.sitePackages) && !file.path.endsWith(".pyc") &&
                !file.path.startsWith(distribution.infoFolder)) {
                owners[file.path].emplace_back(distribution.name, file);
            }
        }
    }
    QMap<QString, QStringList> damaged;
    for (const auto& versions : std::as_const(owners)) {
        const auto isIntact = [&](const auto& owned) {
            const RecordedFile& file = owned.second;
            const QFileInfo info(file.path);
            return info.exists() && (file.size < 0 || info.size() == file.size) &&
                   (!compareHashes || sha256OfFile(file.path, task) == file.sha256);
        };
        if (std::ranges::none_of(versions, isIntact)) {
            damaged[versions.front().first] << versions.front().second.path;
        }
        if (task.isCancelled()) {
            return cancelled();
        }
    }
    return damaged;
}

void checkFiles(VerificationBuilder& builder, bool torchWorks) {
    Inventory& inventory = builder.inventory();
    QStringList files;
    for (const QStringList& ofOne : std::as_const(inventory.damagedFiles)) {
        files += ofOne;
    }
    if (std::ranges::none_of(inventory.distributions, isPartOfTorch)) {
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

} // namespace torchsetup
