#include "bundle/manifest.h"

#include "base/credentials.h"
#include "base/document.h"
#include "base/files.h"
#include "base/task_group.h"
#include "base/text.h"
#include "download/file_hash.h"
#include "packaging/requirement.h"
#include "packaging/wheel_name.h"

#include <QDir>

namespace torchsetup {
namespace {

constexpr int manifestFormat = 1;

Json bundledBuildToJson(const BundledBuild& each) {
    const Build& build = each.build;
    return {{"os", osName(build.os)},
            {"release", build.release},
            {"variant", build.accelerator.tag()},
            {"device", nameOf(build.computesOn)},
            {"python", build.python},
            {"torch", build.versionOf("torch")},
            {"torchvision", orNull(build.versionOf("torchvision"))},
            {"torchaudio", orNull(build.versionOf("torchaudio"))},
            {"numpy", orNull(build.numpyBound)},
            {"kernels", build.architectures},
            {"gfx", jsonArray(build.gfxTargets, std::identity())},
            {"machines", jsonArray(each.machines, std::identity())},
            {"requirements", jsonArray(each.requirements, std::identity())},
            {"conda", jsonArray(each.conda, std::mem_fn(&CondaPackage::toRecord))},
            {"wheels", jsonArray(each.wheels, std::identity())}};
}

BundledBuild bundledBuildFrom(const Json& json) {
    const auto python = json.at("python").get<Version>();
    const auto accelerator = Accelerator::parse(json.at("variant"));
    if (!accelerator) {
        throw std::invalid_argument("unknown variant");
    }
    BundledBuild each{{{.release = json.at("release").get<Version>(),
                        .os = osNamed(json.at("os")),
                        .accelerator = *accelerator,
                        .oldestPython = python.firstTwoParts(),
                        .newestPython = python.firstTwoParts(),
                        .numpyBound = textField(json, "numpy"),
                        .architectures = json.at("kernels").get<std::vector<Version>>(),
                        .gfxTargets = textsField(json, "gfx")},
                       python,
                       json.at("device") == "cpu" ? Accelerator::Kind::Cpu : accelerator->kind},
                      textsField(json, "machines"),
                      {},
                      textsField(json, "wheels"),
                      textsField(json, "requirements")};
    for (const QString& package : torchPackages()) {
        each.build.pin(package, textField(json, qPrintable(package)));
    }
    if (each.build.versionOf("torch").isEmpty()) {
        throw std::invalid_argument("a build has no torch");
    }
    for (const Json& record : json.at("conda")) {
        each.conda.push_back(CondaPackage::fromRecord(record));
    }
    if (each.wheels.isEmpty() ||
        !std::ranges::all_of(each.wheels, [](const QString& name) { return WheelName::parse(name).has_value(); })) {
        throw std::invalid_argument("\"wheels\" must hold the names of wheels");
    }
    return each;
}

Json bundledModelToJson(const Model& model) {
    return {{"id", model.id},
            {"folder", model.folder},
            {"files", jsonArray(model.files, std::mem_fn(&RemoteFile::name))},
            {"ref", orNull(model.ref)},
            {"commit", orNull(model.commit)}};
}

Model bundledModelFrom(const Json& json, const std::vector<BundledFile>& listed) {
    static const QRegularExpression ofCache(R"(\A(hub/models--[\w.-]+|torch/hub/checkpoints)\z)");
    Model model{json.at("id"), json.at("folder"), {}, textField(json, "ref"), textField(json, "commit")};
    if (!model.folder.contains(ofCache)) {
        throw std::invalid_argument("a model's folder is not one of a cache");
    }
    for (const QString& name : textsField(json, "files")) {
        RemoteFile& file = model.files.emplace_back(RemoteFile{name});
        if (const auto found = std::ranges::find(listed, bundlePathOf(model, name), &BundledFile::path);
            found != listed.end()) {
            file.sha256 = found->sha256;
            file.size = found->size;
        }
    }
    return model;
}

Manifest manifestFrom(const Json& json) {
    // No dots at either end of a name, no drive, no backslash: nothing that could lead elsewhere.
    static const QRegularExpression inside(R"(\A(\w([\w.+! -]*\w)?(/(?!\z)|\z))+\z)");
    static const QRegularExpression hash(R"(\A[0-9a-f]{64}\z)");
    Manifest manifest{.vcRuntime = textField(json, "vc_runtime"), .learntRows = json.value("learnt", Json::array())};
    QStringList used{manifest.vcRuntime};
    QSet<QString> listed{QString()};
    for (const Json& file : json.at("files")) {
        const BundledFile& each = manifest.files.emplace_back(
            BundledFile{file.at("path"), amountField(file, "size").value_or(0), file.at("sha256")});
        if (each.path.size() > 255 || !each.path.contains(inside) || !each.sha256.contains(hash)) {
            throw std::invalid_argument(
                Text::tr("\"%1\" is not a hashed file inside the bundle").arg(each.path.left(255)).toStdString());
        }
        listed << each.path;
    }
    for (const Json& build : json.at("builds")) {
        used << manifest.builds.emplace_back(bundledBuildFrom(build)).paths();
    }
    for (const Json& driver : json.value("drivers", Json::array())) {
        used << manifest.drivers
                    .emplace_back(
                        BundledDriver{driver.at("path"), textsField(driver, "machines"), textsField(driver, "pci_ids")})
                    .path;
    }
    for (const Json& model : json.value("models", Json::array())) {
        manifest.models.push_back(bundledModelFrom(model, manifest.files));
    }
    manifest.project = textField(json, "project");
    manifest.entries = textsField(json, "entries");
    used << manifest.pathsOfModels() << manifest.project;
    for (const QString& path : std::as_const(used)) {
        if (!listed.contains(path)) {
            throw std::invalid_argument(
                Text::tr("\"%1\" is not a hashed file inside the bundle").arg(path).toStdString());
        }
    }
    return manifest;
}

Result<Manifest> readManifestWith(const QString& folder, Manifest (*read)(const Json&)) {
    const QString path = folder + '/' + manifestName;
    if (!QFile::exists(path)) {
        return fail(
            "not-a-bundle", Text::tr("%1 is not a finished bundle: it has no bundle.json.").arg(nativePath(folder)),
            Text::tr("Choose the bundle's own folder. If making it was cut off, make it again; what it has is kept."));
    }
    const auto invalid = [&](const QString& reason) {
        return fail("bundle-invalid", Text::tr("%1 is not a valid manifest: %2.").arg(nativePath(path), reason),
                    Text::tr("Make the bundle again."));
    };
    return readDocument<Manifest>(path, 16 * mebibyte, {manifestFormat, read, invalid});
}

} // namespace

QString bundlePathOf(const CondaPackage& package) {
    return "conda/" + package.subdir + '/' + package.fileName;
}

QString bundlePathOf(const Model& model, const QString& file) {
    return "models/" + model.folder + '/' + file;
}

QStringList Manifest::pathsOfModels() const {
    QStringList paths;
    for (const Model& model : models) {
        for (const RemoteFile& file : model.files) {
            paths << bundlePathOf(model, file.name);
        }
        if (!model.ref.isEmpty()) {
            paths << bundlePathOf(model, model.ref);
        }
    }
    return paths;
}

QStringList BundledBuild::paths() const {
    QStringList all;
    for (const CondaPackage& package : conda) {
        all << bundlePathOf(package);
    }
    for (const QString& wheel : wheels) {
        all << "wheels/" + wheel;
    }
    return all;
}

Result<Manifest> readManifest(const QString& folder) {
    return readManifestWith(folder, manifestFrom);
}

Result<Manifest> readManifestWithoutBuilds(const QString& folder) {
    return readManifestWith(folder, [](const Json& json) {
        Json rest = json;
        rest["builds"] = Json::array();
        return manifestFrom(rest);
    });
}

Result<> writeManifest(const QString& folder, const Manifest& manifest) {
    const auto file = [](const BundledFile& each) {
        return Json{{"path", each.path}, {"size", each.size}, {"sha256", each.sha256}};
    };
    const auto driver = [](const BundledDriver& each) {
        return Json{{"path", each.path},
                    {"machines", jsonArray(each.machines, std::identity())},
                    {"pci_ids", jsonArray(each.pciIds, std::identity())}};
    };
    const Json json{{"format", manifestFormat},
                    {"builds", jsonArray(manifest.builds, bundledBuildToJson)},
                    {"drivers", jsonArray(manifest.drivers, driver)},
                    {"vc_runtime", orNull(manifest.vcRuntime)},
                    {"models", jsonArray(manifest.models, bundledModelToJson)},
                    {"project", orNull(manifest.project)},
                    {"entries", jsonArray(manifest.entries, std::identity())},
                    {"files", jsonArray(manifest.files, file)},
                    {"learnt", manifest.learntRows}};
    return writeFile(folder + '/' + manifestName, jsonBytes(jsonWithoutCredentials(json)));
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

Result<> checkBundledFiles(const QString& folder, const std::vector<BundledFile>& files, const Task& task) {
    const QString root = QDir::cleanPath(QFileInfo(folder).canonicalFilePath() + "/x").chopped(1);
    const auto faultOf = [&](const BundledFile& file) -> QString {
        const QFileInfo found(folder + '/' + file.path);
        if (!found.isFile() || !found.canonicalFilePath().startsWith(root)) { // a link that leads out counts as missing
            return Text::tr("%1 is missing").arg(nativePath(file.path));
        }
        if (found.size() != file.size || sha256OfFile(found.filePath(), task) != file.sha256) {
            return Text::tr("%1 is damaged").arg(nativePath(file.path));
        }
        return {};
    };
    // Two, since more would have a disk or a stick jump between the files.
    const auto found = parallelMap(files, 2, faultOf);
    if (task.isCancelled()) {
        return cancelled();
    }
    QStringList faults(found.begin(), found.end());
    faults.removeAll(QString());
    if (faults.isEmpty()) {
        return {};
    }
    return fail("bundle-damaged", Text::tr("The bundle is incomplete: %1.").arg(faults.join("; ")),
                Text::tr("Copy it again, or make it again in the same folder, which downloads only those files."));
}

} // namespace torchsetup
