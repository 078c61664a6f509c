#include "operations/remote/survey.h"

#include "base/files.h"
#include "base/result_json.h"
#include "base/task_group.h"
#include "base/try.h"
#include "environment/inventory/installed.h"
#include "environment/inventory/overview.h"
#include "environment/paths.h"
#include "machine/detect.h"
#include "machine/profile_json.h"
#include "operations/facts/target.h"
#include "packages/tools/carried_tools.h"
#include "remote/copied_projects.h"
#include "sources/ranking.h"
#include "sources/source_list.h"
#include "system/file_tree.h"
#include "system/host.h"
#include "system/process.h"
#include "system/quota.h"

#include <QSysInfo>
#include <ranges>

namespace torchsetup {
namespace {

Result<Target> targetOf(const QString& command, Request request, const Context& context) {
    TargetRequest& asked = request.target;
    if (command == "install") {
        return chooseTarget(request, context);
    }
    if (asked.prefix.isEmpty()) {
        const auto found = asked.name.isEmpty() && command == "run"
                               ? findEnvironmentFor(tidyPath(request.workload.projects.value(0, "~")))
                               : findEnvironmentNamed(asked.name);
        TRY(found);
        asked.prefix = *found;
    }
    const QString prefix = environmentFolderOf(asked.prefix);
    return Target{.prefix = prefix, .exists = true, .cacheFolder = cacheFolderFor(prefix)};
}

} // namespace

QString sourceNameOf(const QString& localFolder) {
    return QSysInfo::machineHostName() + ':' + localFolder;
}

QString Survey::localFolderOf(const QString& folder) const {
    const QString local = projects.key(folder).section(':', 1);
    return projects.value(sourceNameOf(local)) == folder && isThere(local) ? local : QString();
}

bool reachesAnIndex(const Request& request, const Context& context) {
    const SourceList sources = sourcesFor(request.sources, request.origin, context.catalog).value_or(SourceList());
    const std::vector<Mirror> pages = mirrorsOf(sources.pypi, "pip/");
    std::atomic<bool> hasAnswered = false;
    std::ignore =
        forEachInParallel(pages.size(), pages.size(), context.task, [&](size_t index, const Task& task) -> Result<> {
            if (const Presence presence = checkPresence({pages[index]}, task);
                presence.isAbsent || !presence.holders.isEmpty()) {
                hasAnswered = true;
                return cancelled(); // the others
            }
            return {};
        });
    return hasAnswered;
}

Json takeSurvey(const Context& context) {
    const QString program = commandLineProgram();
    const auto describe = [](const CopiedProject& each) { return Json::array({each.source, each.folder}); };
    return {{"profile", profileToJson(detectMachine(context.catalog, context.task))},
            {"program", program},
            {"tools", carriesTools(program) || isThere(parentOf(program) + '/' + toolsZipName)},
            {"outlives", !isWsl() && !endsProgramsAtSignOut()},
            {"projects", jsonArray(copiedProjects(), describe)}};
}

Result<Survey> readSurvey(const Json& json) {
    const auto machine = profileFromJson(decodeText(jsonBytes(json.at("profile"))), "serve");
    TRY(machine);
    Survey survey{*machine, json.at("program"), json.at("tools"), json.at("outlives")};
    // The newest copy of a source comes first, and must win.
    for (const Json& each : json.at("projects") | std::views::reverse) {
        survey.projects.insert(each.at(0), each.at(1));
    }
    return survey;
}

Result<Json> findSite(const QString& command, const Request& request, bool testsNetwork, const Context& context) {
    const auto target = targetOf(command, request, context);
    TRY(target);
    Json site{{"prefix", target->prefix},
              {"exists", target->exists},
              {"cache", target->cacheFolder},
              {"free", roomIn(target->prefix)},
              {"online", !testsNetwork || reachesAnIndex(request, context)},
              {"project", projectOf(target->prefix)}};
    if (const auto fit = target->exists ? Result<>() : checkTarget(*target, 0); !fit) {
        site["obstacle"] = encodeError(fit.error());
    }
    if (const QString packages = sitePackagesIn(target->prefix).value(0); target->exists && !packages.isEmpty()) {
        site["python"] = orNull(Version::parse(packages.section('/', -2, -2).remove("python")));
        for (const Distribution& each : installedDistributions(packages)) {
            site["installed"].push_back(QString(each.name + "==" + publicVersion(each.version)));
            if (each.name == "torch") {
                site["torch"] = QString(publicVersion(each.version) + '+' +
                                        installedAccelerator(packages).value_or(Accelerator::cpu()).tag());
            }
        }
    }
    return site;
}

Site readSite(const Json& json) {
    return {json.at("prefix"),
            json.at("exists"),
            json.at("cache"),
            json.at("free"),
            json.at("online"),
            json.at("project"),
            optionalField<Version>(json, "python"),
            textField(json, "torch"),
            textsField(json, "installed"),
            json.contains("obstacle") ? std::optional(decodeError(json.at("obstacle"))) : std::nullopt};
}

} // namespace torchsetup
