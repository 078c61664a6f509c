#pragma once

#include "base/json.h"
#include "catalog/catalog.h"
#include "machine/profile.h"
#include "request/request.h"

namespace torchsetup {

// What another computer says of itself. It is observed there, and read here.
struct Survey {
    MachineProfile machine;
    QString program; // our own, there
    bool hasTools = false;
    bool outlivesConnection = true;
    QMap<QString, QString> projects; // the folder of each that was copied there, by its source

    // The folder of this computer that was copied to that one there. Empty when there is none.
    QString localFolderOf(const QString& folder) const;
};

// By which another computer knows a project of this one.
QString sourceNameOf(const QString& localFolder);

Json takeSurvey(const Context& context);
Result<Survey> readSurvey(const Json& json);

// The environment that a request means there.
struct Site {
    QString prefix;
    bool exists = false;
    QString cacheFolder;
    qint64 freeBytes = -1;
    bool isOnline = true;
    QString project; // that it was set up for
    std::optional<Version> python;
    QString torch;
    QStringList installed;         // as name==version, with no local tag
    std::optional<Error> obstacle; // to making it
};

// `command` is install, run, or another that needs an environment which exists.
Result<Json> findSite(const QString& command, const Request& request, bool testsNetwork, const Context& context);
Site readSite(const Json& json);

// True as soon as one index answers, whatever it says.
bool reachesAnIndex(const Request& request, const Context& context);

} // namespace torchsetup
