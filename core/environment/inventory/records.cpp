#include "environment/inventory/records.h"

#include "base/document.h"
#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "environment/environment.h"
#include "environment/integration/user_conda.h"
#include "environment/paths.h"
#include "system/file_tree.h"

#include <QCryptographicHash>
#include <QDir>

namespace torchsetup {
namespace {

QString entryPath(const QString& prefix, const char* suffix = ".json") {
    const QString key = hostOs == Os::Windows ? prefix.toLower() : prefix;
    const QByteArray name = QCryptographicHash::hash(key.toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
    return stateFolder() + "/environments/" + name + suffix;
}

QStringList rememberedPrefixes() {
    QStringList prefixes;
    for (const QFileInfo& entry :
         QDir(stateFolder() + "/environments").entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        if (const Json prefix = objectInFile(entry.filePath()).value("prefix", Json()); prefix.is_string()) {
            prefixes << prefix.get<QString>();
        }
    }
    return prefixes;
}

bool isUsable(const QString& prefix) {
    return Environment::open(prefix) && !isHalfMade(prefix);
}

} // namespace

QString recordPath(const QString& prefix) {
    return ownFolderIn(prefix) + "/environment.json";
}

std::optional<EnvironmentRecord> readRecord(const QString& prefix) {
    return readRecordFile<EnvironmentRecord>(recordPath(prefix), [](const Json& json) {
        return EnvironmentRecord{json.at("made_here").get<bool>(), json.at("complete").get<bool>(),
                                 json.at("cpu_chosen").get<bool>(), gpuIdIn(json), json.value("bundle", false)};
    });
}

Result<> writeRecord(const QString& prefix, const EnvironmentRecord& record) {
    makeFolder(ownFolderIn(prefix));
    return writeFile(recordPath(prefix), jsonBytes({{"format", 1},
                                                    {"made_here", record.madeHere},
                                                    {"complete", record.isComplete},
                                                    {"cpu_chosen", record.cpuWasChosen},
                                                    {"card", gpuIdToJson(record.onlyGpu)},
                                                    {"bundle", record.isFromBundle}}));
}

std::optional<ToolkitRecord> readToolkitRecord(const QString& prefix) {
    return readRecordFile<ToolkitRecord>(ownFolderIn(prefix) + "/toolkit.json", [](const Json& json) {
        return ToolkitRecord{json.at("cuda").get<Version>(), json.at("system").get<bool>(),
                             json.at("cudnn").get<bool>()};
    });
}

Result<> writeToolkitRecord(const QString& prefix, const ToolkitRecord& record) {
    return writeFileAndFolders(
        ownFolderIn(prefix) + "/toolkit.json",
        jsonBytes({{"format", 1}, {"cuda", record.cuda}, {"system", record.isSystem}, {"cudnn", record.hasCudnn}}));
}

bool isHalfMade(const QString& prefix) {
    const auto record = readRecord(prefix);
    return record && record->madeHere && !record->isComplete;
}

void remember(const QString& prefix, LastAction action) {
    const QString name = QStringList{"install", "repair", "undo"}.at(static_cast<int>(action));
    makeFolder(QFileInfo(entryPath(prefix)).path());
    // The list is a convenience: a full system drive must not fail an install that lies elsewhere.
    std::ignore = writeFile(entryPath(prefix), jsonBytes({{"format", 1}, {"prefix", prefix}, {"last_action", name}}));
}

void forget(const QString& prefix) {
    deleteFile(entryPath(prefix));
    deleteFile(entryPath(prefix, ".project"));
    forgetResult(prefix);
    rememberGoodCheck(prefix, {});
}

LastResult lastResultFromJson(const Json& json) {
    return {QDateTime::fromString(textField(json, "time"), Qt::ISODate), json.at("ok").get<bool>(),
            textField(json, "cause"), textsField(json, "devices")};
}

std::optional<LastResult> lastResultOf(const QString& prefix) {
    return readRecordFile<LastResult>(entryPath(prefix, ".result"), lastResultFromJson);
}

Json lastResultToJson(const LastResult& result) {
    return {{"time", result.time.toUTC().toString(Qt::ISODate)},
            {"ok", result.ok},
            {"cause", orNull(result.cause)},
            {"devices", jsonArray(result.devices, std::identity())}};
}

void rememberResult(const QString& prefix, const LastResult& result) {
    Json record{{"format", 1}};
    record.update(lastResultToJson(result));
    std::ignore = writeScratchFile(entryPath(prefix, ".result"), jsonBytes(record));
}

void forgetResult(const QString& prefix) {
    deleteFile(entryPath(prefix, ".result"));
}

ProjectChoices choicesFor(const QString& prefix) {
    const auto read = [](const Json& json) {
        return ProjectChoices{textField(json, "project"),  textsField(json, "entries"),      textsField(json, "extras"),
                              textsField(json, "without"), textsField(json, "published"),    textField(json, "as_of"),
                              json.value("set_up", false), json.value("torch_chosen", false)};
    };
    return readRecordFile<ProjectChoices>(entryPath(prefix, ".project"), read).value_or(ProjectChoices());
}

void rememberChoices(const QString& prefix, const ProjectChoices& choices) {
    const auto listOf = [](const QStringList& texts) { return jsonArray(texts, std::identity()); };
    std::ignore =
        writeScratchFile(entryPath(prefix, ".project"), jsonBytes({{"format", 1},
                                                                   {"project", choices.project},
                                                                   {"entries", listOf(choices.entries)},
                                                                   {"extras", listOf(choices.extras)},
                                                                   {"without", listOf(choices.without)},
                                                                   {"published", listOf(choices.published)},
                                                                   {"as_of", choices.asOf},
                                                                   {"set_up", choices.isSetUp},
                                                                   {"torch_chosen", choices.torchWasChosen}}));
}

QString lastGoodCheck(const QString& prefix) {
    return readText(entryPath(prefix, ".checked"), kibibyte).value_or(QString());
}

void rememberGoodCheck(const QString& prefix, const QString& fingerprint) {
    if (fingerprint.isEmpty()) {
        deleteFile(entryPath(prefix, ".checked"));
    } else {
        std::ignore = writeScratchFile(entryPath(prefix, ".checked"), fingerprint.toUtf8()); // it only saves time
    }
}

bool wasLastInstalled(const QString& prefix) {
    return textOrEmpty(objectInFile(entryPath(prefix)), "last_action") == "install";
}

bool hasBeenUsed() {
    return std::ranges::any_of(rememberedPrefixes(), isUsable);
}

QStringList deletedEnvironments() {
    QStringList prefixes = rememberedPrefixes();
    prefixes.removeIf([](const QString& prefix) { return isThere(prefix) || !QFileInfo(parentOf(prefix)).isDir(); });
    return prefixes;
}

QStringList knownEnvironments() {
    QStringList prefixes = rememberedPrefixes();
    for (const QFileInfo& shared :
         QDir(sharedProgramFolder() + "/envs").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        prefixes << shared.filePath();
    }
    prefixes += environmentsKnownToConda();
    prefixes.removeDuplicates();
    prefixes.removeIf(std::not_fn(isUsable));
    return prefixes;
}

} // namespace torchsetup
