#include "environment/inventory/installed.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/try.h"
#include "packaging/requirement.h"
#include "packaging/torch_headers.h"
#include "packaging/wheel_file.h"
#include "system/file_tree.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QSet>
#include <QUrl>

namespace torchsetup {
namespace {

QString textOf(const QString& path) {
    return readText(path, 64 * mebibyte).value_or(QString());
}

// Not direct_url.json, which must name a commit, and a requirement may name only a branch.
constexpr const char* addressFile = "/torch-setup-address.txt";
constexpr const char* indexFile = "/torch-setup-index.json";
constexpr const char* directUrlFile = "/direct_url.json";

Result<> addToRecord(const QString& record, const QString& file, const QByteArray& content) {
    TRY(writeScratchFile(record + file, content));
    const auto listed = readFile(record + "/RECORD", 64 * mebibyte);
    TRY(listed);
    return writeScratchFile(record + "/RECORD",
                            listed->trimmed() + '\n' + (QFileInfo(record).fileName() + file).toUtf8() + ",,\n");
}

// As pip takes it. For a repository, `revision` is the field of PEP 610 that names the commit or the branch.
QString addressInDirectUrl(const Json& direct, const char* revision) {
    QString url = textOrEmpty(direct, "url");
    if (const Json vcs = direct.value("vcs_info", Json()); vcs.is_object()) {
        const QString named = textOrEmpty(vcs, revision);
        url = textOrEmpty(vcs, "vcs") + '+' + url + (named.isEmpty() ? QString() : '@' + named);
    }
    const QString subfolder = textOrEmpty(direct, "subdirectory");
    return subfolder.isEmpty() ? url : url + "#subdirectory=" + subfolder;
}

// An .egg-link holds the folder of the package's metadata, and the way from there to its setup.py.
std::optional<Distribution> linkedDistribution(const QFileInfo& link) {
    const QStringList lines = textOf(link.filePath()).remove('\r').split('\n');
    const QDir folder(QDir::cleanPath(link.dir().filePath(QDir::fromNativeSeparators(lines.first()))));
    const QString name = normalisedProject(link.completeBaseName());
    for (const QFileInfo& info : folder.entryInfoList({"*.egg-info"})) {
        if (packageOfRecord(info.filePath()) == name) {
            const QString version = metadataOfRecord(info.filePath()).section("\nVersion:", 1).section('\n', 0, 0);
            return Distribution{.name = name,
                                .version = version.trimmed(),
                                .infoFolder = info.filePath(),
                                .linkedFolder = QDir::cleanPath(folder.filePath(lines.value(1)))};
        }
    }
    return std::nullopt;
}

qint64 modificationTime(const QString& path) {
    return QFileInfo(path).lastModified().toMSecsSinceEpoch();
}

std::vector<RecordedFile> filesInDistInfo(const QString& folder, const QString& storedAt) {
    const QDir sitePackages(parentOf(folder));
    const qint64 recordedAt = modificationTime(storedAt + "/RECORD");
    std::vector<RecordedFile> files;
    for (const QString& line : textOf(storedAt + "/RECORD").split('\n', Qt::SkipEmptyParts)) {
        if (const auto file = RecordLine::parse(line)) {
            // Older torch wheels had their METADATA rewritten for PyPI after the RECORD was made.
            files.push_back({QDir::cleanPath(sitePackages.filePath(file->path)), file->sha256,
                             file->path.endsWith(".dist-info/METADATA") ? -1 : file->size, recordedAt});
        }
    }
    return files;
}

std::vector<RecordedFile> filesInEggInfo(const QString& folder, const QString& storedAt) {
    const QString list = "/installed-files.txt";
    const qint64 recordedAt = modificationTime(storedAt + list);
    std::vector<RecordedFile> files{{.path = folder + list, .recordedAt = recordedAt}};
    for (const QString& line : textOf(storedAt + list).split('\n', Qt::SkipEmptyParts)) {
        files.push_back({.path = QDir::cleanPath(QDir(folder).filePath(line.trimmed())), .recordedAt = recordedAt});
    }
    return files;
}

std::vector<RecordedFile> filesInCondaRecord(const QString& path, const QString& storedAt) {
    const Json record = objectInFile(storedAt, 64 * mebibyte);
    if (!record.contains("files")) {
        return {};
    }
    QHash<QString, const Json*> details;
    const Json paths = record.value("paths_data", Json());
    if (paths.contains("paths")) {
        for (const Json& entry : paths["paths"]) {
            details.insert(textOrEmpty(entry, "_path"), &entry);
        }
    }
    const QDir prefix(parentOf(parentOf(path)));
    const qint64 recordedAt = modificationTime(storedAt);
    std::vector<RecordedFile> files{{.path = path, .recordedAt = recordedAt}};
    for (const Json& name : record["files"]) {
        if (!name.is_string()) {
            continue;
        }
        RecordedFile& file = files.emplace_back(
            RecordedFile{.path = QDir::cleanPath(prefix.filePath(name.get<QString>())), .recordedAt = recordedAt});
        if (const Json* entry = details.value(name.get<QString>())) {
            file.sha256 = textOrEmpty(*entry, "sha256_in_prefix");
            file.isLink = textOrEmpty(*entry, "path_type") == "softlink";
            // The size is from before the environment's path was written into the file.
            const Json size = entry->value("size_in_bytes", Json());
            file.size =
                size.is_number_integer() && file.sha256 == textOrEmpty(*entry, "sha256") ? size.get<qint64>() : -1;
        }
    }
    return files;
}

} // namespace

bool isPackageRecord(const QString& path) {
    return path.endsWith(".dist-info") || path.endsWith(".egg-info") ||
           (path.endsWith(".json") && parentOf(path).endsWith("/conda-meta"));
}

QStringList sitePackagesIn(const QString& root) {
    QStringList folders;
    if (hostOs == Os::Windows) {
        folders << root + "/Lib/site-packages";
    }
    for (const char* parent : {"/lib", "/lib64", "/local/lib"}) {
        for (const QFileInfo& python : QDir(root + parent).entryInfoList({"python*"}, QDir::Dirs | QDir::NoSymLinks)) {
            folders << python.filePath() + "/site-packages" << python.filePath() + "/dist-packages";
        }
    }
    // lib64 is often a link to lib.
    QSet<QString> seen{QString()};
    folders.removeIf([&](const QString& folder) {
        const qsizetype before = seen.size();
        return (seen << QFileInfo(folder).canonicalFilePath()).size() == before;
    });
    return folders;
}

QString scriptsFolderIn(const QString& root) {
    return root + (hostOs == Os::Windows ? "/Scripts" : "/bin");
}

QStringList packageRecordsIn(const QString& root) {
    QStringList records;
    for (const QString& folder : sitePackagesIn(root) + QStringList{root + "/conda-meta"}) {
        for (const QString& name : QDir(folder).entryList({"*-info", "*.json"}, QDir::Dirs | QDir::Files)) {
            records << folder + '/' + name;
        }
    }
    records.removeIf(std::not_fn(isPackageRecord));
    return records;
}

QString packageOfRecord(const QString& record) {
    const QString stem = QFileInfo(record).completeBaseName();
    return normalisedProject(record.endsWith(".json") ? stem.section('-', 0, -3) : stem.section('-', 0, 0));
}

std::vector<RecordedFile> filesInRecord(const QString& record, const QString& storedAt) {
    const auto read = record.endsWith(".json")       ? filesInCondaRecord
                      : record.endsWith(".egg-info") ? filesInEggInfo
                                                     : filesInDistInfo;
    return read(record, storedAt.isEmpty() ? record : storedAt);
}

QString metadataOfRecord(const QString& record) {
    if (record.endsWith(".egg-info")) {
        return textOf(QFileInfo(record).isDir() ? record + "/PKG-INFO" : record);
    }
    return textOf(record + "/METADATA");
}

std::vector<Requirement> requirementsOfRecord(const QString& record) {
    std::vector<Requirement> needs = requirementsIn(metadataOfRecord(record));
    if (needs.empty() && record.endsWith(".egg-info")) {
        // The lines before the first section hold always.
        for (const QString& line : QString('\n' + textOf(record + "/requires.txt")).section("\n[", 0, 0).split('\n')) {
            if (const auto need = Requirement::parse(line)) {
                needs.push_back(*need);
            }
        }
    }
    return needs;
}

std::vector<Distribution> installedDistributions(const QString& sitePackages) {
    std::vector<Distribution> distributions;
    if (sitePackages.isEmpty()) {
        return distributions; // Qt would list the current folder
    }
    for (const QFileInfo& info : QDir(sitePackages).entryInfoList({"*.dist-info", "*.egg-info"})) {
        const QString stem = info.completeBaseName();
        const QString installer = textOf(info.filePath() + "/INSTALLER").trimmed();
        distributions.push_back({normalisedProject(stem.section('-', 0, 0)), stem.section('-', 1, 1), info.filePath(),
                                 installer == "pip" || installer == "uv", installer});
    }
    for (const QFileInfo& link : QDir(sitePackages).entryInfoList({"*.egg-link"})) {
        const auto linked = linkedDistribution(link);
        if (linked && std::ranges::count(distributions, linked->name, &Distribution::name) == 0) {
            distributions.push_back(*linked);
        }
    }
    return distributions;
}

const Distribution* findInstalled(const FolderPackage& package, const std::vector<Distribution>& distributions) {
    const auto found = std::ranges::find_if(distributions, [&](const Distribution& each) {
        return QFileInfo(each.origin().localPath()).canonicalFilePath() == package.folder;
    });
    return found == distributions.end() ? nullptr : &*found;
}

Result<> noteOrigin(const QString& record, const PackageOrigin& origin) {
    switch (origin.kind) {
    case OriginKind::Unknown:
        return {};
    case OriginKind::Folder:
        return addToRecord(record, directUrlFile, jsonBytes({{"url", origin.address}, {"dir_info", Json::object()}}));
    case OriginKind::Address:
        return addToRecord(record, addressFile, withoutCredentials(origin.address).toUtf8());
    default:
        return addToRecord(record, indexFile, jsonBytes(origin.toJson()));
    }
}

PackageOrigin Distribution::origin() const {
    using enum OriginKind;
    if (!linkedFolder.isEmpty()) {
        return {Folder, QUrl::fromLocalFile(linkedFolder).toString(QUrl::FullyEncoded), true};
    }
    // conda's packages name the folder on the computer that built them.
    if (installer == "conda") {
        return {Public};
    }
    if (const QString address = textOf(infoFolder + addressFile).trimmed(); !address.isEmpty()) {
        return {Address, address};
    }
    const Json direct = objectInFile(infoFolder + directUrlFile);
    if (const Json folder = direct.value("dir_info", Json()); folder.is_object()) {
        return {Folder, textOrEmpty(direct, "url"), folder.value("editable", Json()) == true};
    }
    if (direct.contains("url")) {
        return {Address, addressInDirectUrl(direct, "commit_id")};
    }
    return PackageOrigin::fromJson(objectInFile(infoFolder + indexFile));
}

bool Distribution::cameFrom(const QString& address) const {
    return isSameAddress(origin().address, address) ||
           isSameAddress(addressInDirectUrl(objectInFile(infoFolder + directUrlFile), "requested_revision"), address);
}

bool lacksTorchDependencies(const QString& prefix) {
    const auto installed = installedIn(prefix);
    QStringList needed{"torch", "numpy"};
    for (qsizetype index = 0; index < needed.size(); ++index) {
        const auto found = std::ranges::find(installed, needed[index], &Distribution::name);
        if (found == installed.end()) {
            return true;
        }
        // conda splits dependencies in its own way, so only pip's packages are taken at their word.
        if (!found->isFromPip) {
            continue;
        }
        for (const Requirement& need : requirementsOfRecord(found->infoFolder)) {
            if (need.marker.isEmpty() && !needed.contains(need.name)) {
                needed << need.name;
            }
        }
    }
    return false;
}

std::vector<CondaRecord> condaRecords(const QString& prefix) {
    std::vector<CondaRecord> records;
    for (const QFileInfo& file : QDir(prefix + "/conda-meta").entryInfoList({"*.json"}, QDir::Files)) {
        records.push_back({file.fileName().section('-', 0, -3), file.filePath()});
    }
    return records;
}

std::optional<Accelerator> installedAccelerator(const QString& sitePackages) {
    return acceleratorInVersionFile(readText(sitePackages + '/' + torchVersionFile, mebibyte).value_or(QString()));
}

std::vector<Distribution> installedIn(const QString& prefix) {
    return installedDistributions(sitePackagesIn(prefix).value(0));
}

} // namespace torchsetup
