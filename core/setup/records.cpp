#include "setup/records.h"

#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "python/environment.h"
#include "python/installed.h"
#include "setup/locations.h"

#include <QCryptographicHash>
#include <QDir>

namespace torchsetup {
namespace {

QString recordPath(const QString& prefix) {
    return ownFolderIn(prefix) + "/environment.json";
}

QString entryPath(const QString& prefix) {
    const QString key = hostOs == Os::Windows ? prefix.toLower() : prefix;
    const QByteArray name = QCryptographicHash::hash(key.toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
    return stateFolder() + "/environments/" + name + ".json";
}

// An empty object when the file is missing or damaged.
Json objectIn(const QString& path) {
    const Json json = Json::parse(readFile(path, mebibyte).value_or(QByteArray()).toStdString(), nullptr, false);
    return json.is_object() ? json : Json::object();
}

} // namespace

QString ownFolderIn(const QString& prefix) {
    return prefix + "/.torch-setup";
}

std::optional<EnvironmentRecord> readRecord(const QString& prefix) {
    try {
        const Json json = objectIn(recordPath(prefix));
        return EnvironmentRecord{json.at("made_here").get<bool>(), json.at("complete").get<bool>(),
                                 json.at("cpu_chosen").get<bool>(), optionalField<size_t>(json, "gpu")};
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

Result<> writeRecord(const QString& prefix, const EnvironmentRecord& record) {
    QDir().mkpath(ownFolderIn(prefix));
    return writeFile(recordPath(prefix), jsonBytes({{"format", 1},
                                                    {"made_here", record.madeHere},
                                                    {"complete", record.isComplete},
                                                    {"cpu_chosen", record.cpuWasChosen},
                                                    {"gpu", orNull(record.onlyGpu)}}));
}

bool isHalfMade(const QString& prefix) {
    const auto record = readRecord(prefix);
    return record && record->madeHere && !record->isComplete;
}

void remember(const QString& prefix, LastAction action) {
    const QString name = QStringList{"install", "repair", "undo"}.at(static_cast<int>(action));
    QDir().mkpath(QFileInfo(entryPath(prefix)).path());
    // The list is a convenience: a full system drive must not fail an install that lies elsewhere.
    std::ignore = writeFile(entryPath(prefix), jsonBytes({{"format", 1}, {"prefix", prefix}, {"last_action", name}}));
}

void forget(const QString& prefix) {
    QFile::remove(entryPath(prefix));
}

bool wasLastInstalled(const QString& prefix) {
    return objectIn(entryPath(prefix)).value("last_action", Json()) == "install";
}

QStringList knownEnvironments() {
    QStringList prefixes;
    for (const QFileInfo& entry :
         QDir(stateFolder() + "/environments").entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        if (const Json prefix = objectIn(entry.filePath()).value("prefix", Json()); prefix.is_string()) {
            prefixes << prefix.get<QString>();
        }
    }
    prefixes += environmentsKnownToConda();
    prefixes.removeDuplicates();
    prefixes.removeIf([](const QString& prefix) { return !Environment::open(prefix) || isHalfMade(prefix); });
    return prefixes;
}

} // namespace torchsetup
