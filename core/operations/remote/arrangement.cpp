#include "operations/remote/arrangement.h"

#include "base/files.h"
#include "base/try.h"
#include "bundle/project_code.h"
#include "environment/cache/cache.h"
#include "environment/paths.h"
#include "packages/local_files.h"
#include "repository/reception.h"
#include "request/options.h"
#include "system/file_tree.h"

#include <QDir>
#include <QRegularExpression>

namespace torchsetup {
namespace {

QString copiedProjectHolding(const QString& localFolder, const Survey& survey) {
    for (QString folder = localFolder; !folder.isEmpty() && folder != parentOf(folder); folder = parentOf(folder)) {
        if (survey.projects.contains(sourceNameOf(folder))) {
            return folder;
        }
    }
    return {};
}

// Gives the project's path there.
Result<QString> addProjectCopy(Arrangement& arranged, RemoteComputer& computer, const QString& readable,
                               const QString& lasting, const Task& task) {
    if (!isThere(readable)) {
        return wrongUsage("no-such-file", Text::tr("%1 is not on this computer.").arg(nativePath(readable)), {});
    }
    const auto code = ProjectCode::of(readable, {});
    TRY(code);
    const QString source = code->isLoneFile ? lasting : lasting.chopped(readable.size() - code->folder.size());
    const auto isOfSource = [&](const ProjectCopy& each) {
        return each.delivery.projectSource == sourceNameOf(source);
    };
    if (const auto same = std::ranges::find_if(arranged.projects, isOfSource); same != arranged.projects.end()) {
        return same->pathThere(readable);
    }
    const QString name = code->isLoneFile ? QFileInfo(source).completeBaseName() : QFileInfo(source).fileName();
    const Json taken = jsonArray(arranged.projects, [](const ProjectCopy& each) { return each.delivery.folder; });
    const QString into = arranged.projects.empty() ? arranged.request.workload.into.trimmed() : QString();
    const auto place = computer.call(
        {{"type", "place"}, {"source", sourceNameOf(source)}, {"name", name}, {"into", into}, {"taken", taken}}, task);
    TRY(place);
    ProjectCopy copy{code->folder, {.folder = place->at("folder"), .projectSource = sourceNameOf(source)}};
    for (const QString& file : code->files) {
        copy.delivery.parcels.push_back({file, code->folder + '/' + file});
    }
    const auto wanted =
        computer.use(task, [&](Connection& connection) { return compareFiles(connection, copy.delivery, task); });
    TRY(wanted);
    copy.wanted = *wanted;
    arranged.projects.push_back(copy);
    return copy.pathThere(readable);
}

Result<> arrangeProjects(Arrangement& arranged, RemoteComputer& computer, const Task& task) {
    WorkloadRequest& workload = arranged.request.workload;
    for (QString& project : workload.projects) {
        if (isOnlyThere(project) || arranged.survey.projects.values().contains(project)) {
            continue;
        }
        const auto received = receiveProjects({project}, {{}, projectsFolder}, task);
        TRY(received);
        const auto there =
            addProjectCopy(arranged, computer, received->paths.first(), received->lastingPaths.first(), task);
        TRY(there);
        project = *there;
    }
    for (QString& entry : workload.entries) {
        for (const ProjectCopy& copy : arranged.projects) {
            if (QDir::isAbsolutePath(entry) && isAtOrBelow(tidyPath(entry), copy.localFolder)) {
                entry = copy.pathThere(tidyPath(entry));
            }
        }
    }
    if (!arranged.projects.empty()) {
        workload.into.clear();
    }
    return {};
}

// Wheels and folders of them go along.
void arrangeOwnFiles(Arrangement& arranged) {
    Delivery& own = arranged.ownFiles;
    own = {.folder = arranged.transit() + "/files", .cacheFolder = arranged.site.cacheFolder, .isExact = true};
    for (QStringList* typed : {&arranged.request.sources.files, &arranged.request.sources.torch}) {
        for (QString& each : *typed) {
            const QFileInfo local(tidyPath(each));
            if (each.contains("://") || !local.exists()) {
                continue;
            }
            for (const QString& file :
                 local.isDir() ? packageFilesIn(local.filePath()) : QStringList{local.filePath()}) {
                own.parcels.push_back({QFileInfo(file).fileName(), file});
            }
            each = local.isDir() ? own.folder : own.folder + '/' + local.fileName();
        }
    }
}

} // namespace

QString ProjectCopy::pathThere(const QString& localPath) const {
    return QDir::cleanPath(delivery.folder + '/' + localPath.sliced(localFolder.size()));
}

Delivery ProjectCopy::previewDelivery(const QString& cacheFolder) const {
    static const QRegularExpression isRead(
        R"((\A|/)[^./]*\z|\.(py[xi]?|ipynb|txt|in|toml|cfg|ya?ml|lock|md|rst|sh|bat|cu|cpp|whl|gitmodules|python-version)\z)",
        QRegularExpression::CaseInsensitiveOption);
    Delivery code{preview, delivery.parcels, cacheFolder, {}, true};
    std::erase_if(code.parcels, [](const Parcel& parcel) {
        return !parcel.path.contains(isRead) ||
               (!parcel.path.endsWith(".whl") && QFileInfo(parcel.localPath).size() > 16 * mebibyte);
    });
    return code;
}

QString Arrangement::transit() const {
    return Cache::transitIn(site.cacheFolder);
}

QString Arrangement::folderThere(const QString& localFolder) const {
    for (const ProjectCopy& copy : projects) {
        if (!localFolder.isEmpty() && isAtOrBelow(localFolder, copy.localFolder)) {
            return copy.pathThere(localFolder);
        }
    }
    if (!projects.empty()) {
        return projects.front().delivery.folder;
    }
    return request.workload.projects.value(0, site.project.isEmpty() ? "~" : site.project);
}

JobOrder Arrangement::orderFor(const QString& command, bool previews) const {
    Request there = request;
    JobOrder order{command};
    for (const ProjectCopy& copy : projects) {
        if (previews && !copy.wanted.offsets.empty()) {
            for (QStringList* paths : {&there.workload.projects, &there.workload.entries}) {
                for (QString& path : *paths) {
                    if (isAtOrBelow(path, copy.delivery.folder)) {
                        path = copy.preview + path.sliced(copy.delivery.folder.size());
                    }
                }
            }
            order.renamed.insert(copy.preview, copy.delivery.folder);
        }
    }
    there.sources.offline = there.sources.offline || isSupplied;
    if (isSupplied && site.exists) {
        there.sources.torch = {bundleThere() + "/wheels"};
    }
    order.request = requestToJson(there);
    if (isSupplied && site.exists && !request.workload.models.isEmpty()) {
        order.request["model_bundle"] = bundleThere();
    }
    // Not through the request, which would make a path of this system of it.
    if (!localBundle.isEmpty() || (isSupplied && !site.exists)) {
        order.request["bundle"] = bundleThere();
    } else if (const auto* bundle = std::get_if<FromBundle>(&request.origin)) {
        order.request["bundle"] = bundle->folder;
    }
    return order;
}

bool isOnlyThere(const QString& typed) {
    return typed.contains(QRegularExpression(R"(\A\s*(/|~/))")) && !isThere(tidyPath(typed));
}

bool installsPackages(const QString& command) {
    return command == "install" || command == "add" || command == "repair";
}

Result<Arrangement> arrange(RemoteComputer& computer, const QString& command, Request request,
                            const QString& localFolder, const Context& context) {
    const auto survey = computer.survey(context.task);
    TRY(survey);
    if (const QString copied = copiedProjectHolding(localFolder, *survey);
        request.workload.projects.isEmpty() && !copied.isEmpty()) {
        request.workload.projects = {copied};
    }
    Arrangement arranged{.survey = *survey, .request = request};
    TRY(arrangeProjects(arranged, computer, context.task));
    const bool hasBundle = !request.bundleFolder().isEmpty();
    const bool mayDownload = installsPackages(command) && !hasBundle;
    const auto site = computer
                          .call({{"type", "site"},
                                 {"command", command},
                                 {"request", requestToJson(arranged.request)},
                                 {"network", mayDownload && !request.sources.offline}},
                                context.task)
                          .map(readSite);
    TRY(site);
    arranged.site = *site;
    arranged.isSupplied = mayDownload && (request.sources.offline || !site->isOnline);
    arranged.localBundle = hasBundle && isThere(request.bundleFolder()) ? request.bundleFolder() : QString();
    arranged.request.target.prefix = site->prefix;
    arranged.request.target.name.clear();
    for (size_t index = 0; index < arranged.projects.size(); ++index) {
        ProjectCopy& copy = arranged.projects[index];
        copy.preview = QString("%1/preview-%2/%3")
                           .arg(arranged.transit(), QString::number(index), copy.delivery.folder.section('/', -1));
    }
    if (arranged.isSupplied) {
        arranged.request.sources = {}; // they are this computer's, for the bundle
    } else {
        arrangeOwnFiles(arranged);
    }
    return arranged;
}

} // namespace torchsetup
