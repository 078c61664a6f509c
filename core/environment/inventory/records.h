#pragma once

#include "base/json.h"
#include "base/result.h"
#include "environment/integration/activation.h"

#include <QDateTime>
#include <QStringList>

#include <optional>

// What we remember of environments. docs/files.md has the formats.
namespace torchsetup {

// Kept inside the environment, so that it cannot outlive it and vouch for whatever takes its place.
struct EnvironmentRecord {
    bool madeHere = false;
    bool isComplete = true;
    bool cpuWasChosen = false;
    std::optional<GpuId> onlyGpu;
    bool isFromBundle = false;
};

QString recordPath(const QString& prefix);
std::optional<EnvironmentRecord> readRecord(const QString& prefix);
Result<> writeRecord(const QString& prefix, const EnvironmentRecord& record);

// The CUDA Toolkit that we added.
struct ToolkitRecord {
    Version cuda;
    bool isSystem = false;
    bool hasCudnn = false;
};
std::optional<ToolkitRecord> readToolkitRecord(const QString& prefix);
Result<> writeToolkitRecord(const QString& prefix, const ToolkitRecord& record);

// An install that was killed left this folder.
bool isHalfMade(const QString& prefix);

// The list in the state folder, with what was last done to each environment.
enum class LastAction { Install, Repair, Undo };
void remember(const QString& prefix, LastAction action);
void forget(const QString& prefix);
bool wasLastInstalled(const QString& prefix);

// A fingerprint of the environment and the computer as they were when torch last computed. Empty after a failure.
QString lastGoodCheck(const QString& prefix);
void rememberGoodCheck(const QString& prefix, const QString& fingerprint);

// How the last check of an environment ended.
struct LastResult {
    QDateTime time;
    bool ok = false;
    QString cause; // its code, which may be empty after a failure too
    QStringList devices;
};
Json lastResultToJson(const LastResult& result);
LastResult lastResultFromJson(const Json& json);
std::optional<LastResult> lastResultOf(const QString& prefix);
void rememberResult(const QString& prefix, const LastResult& result);
// The project that an environment was last set up or checked for, and what the user chose for it.
struct ProjectChoices {
    QString project; // empty when there is none
    QStringList entries;
    QStringList extras;
    QStringList without;
    QStringList published;
    QString asOf;         // as it was typed
    bool isSetUp = false; // and not only checked
    bool torchWasChosen = false;
};
ProjectChoices choicesFor(const QString& prefix);
inline QString projectOf(const QString& prefix) {
    return choicesFor(prefix).project;
}
void rememberChoices(const QString& prefix, const ProjectChoices& choices);
// For when what was checked is no longer there.
void forgetResult(const QString& prefix);

// Whether one that we have made or changed is still there.
bool hasBeenUsed();

// Those in our list whose folders are gone. One on a drive that is not plugged in is not among them.
QStringList deletedEnvironments();

// Ours, the latest first, then conda's; only those that still have a Python.
QStringList knownEnvironments();

} // namespace torchsetup
