#include "setup/unfinished.h"

#include "advice/wishes_json.h"
#include "base/credentials.h"
#include "base/files.h"
#include "setup/locations.h"
#include "setup/startup.h"
#include "system/restart.h"

#include <QFile>

namespace torchsetup {
namespace {

QString unfinishedPath() {
    return stateFolder() + "/unfinished.json";
}

} // namespace

void saveUnfinished(const Unfinished& unfinished, bool afterRestart) {
    const Json json{{"format", 1},
                    {"stage", unfinished.stage == Unfinished::Stage::Driver ? "driver" : "install"},
                    {"wishes", wishesToJson(unfinished.wishes)}};
    // A convenience: on a full drive the user starts from the first page, and the downloads are still kept.
    std::ignore = writeFileAndFolders(unfinishedPath(), jsonBytes(jsonWithoutCredentials(json)));
    if (afterRestart) {
        runAfterRestart(QCoreApplication::applicationFilePath(), "--resume --language " + currentLanguage());
    }
}

std::optional<Unfinished> readUnfinished() {
    try {
        const Json json = objectInFile(unfinishedPath());
        return Unfinished{json.at("stage") == "driver" ? Unfinished::Stage::Driver : Unfinished::Stage::Install,
                          wishesFromJson(json.at("wishes"))};
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void clearUnfinished() {
    QFile::remove(unfinishedPath());
    runAfterRestart({}, {});
}

} // namespace torchsetup
