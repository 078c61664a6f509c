#include "operations/plan_view.h"

#include "base/result_json.h"
#include "base/text.h"
#include "operations/workload/project_notes.h"

namespace torchsetup {

NLOHMANN_JSON_SERIALIZE_ENUM(PlannedPackage::From, {{PlannedPackage::From::Index, "index"},
                                                    {PlannedPackage::From::Source, "source"},
                                                    {PlannedPackage::From::Project, "project"},
                                                    {PlannedPackage::From::Conda, "conda"},
                                                    {PlannedPackage::From::Maker, "maker"},
                                                    {PlannedPackage::From::Stranger, "stranger"}})

namespace {

PlanView readView(const Json& json) {
    PlanView view{.title = textField(json, "title"),
                  .reason = textField(json, "reason"),
                  .prefix = textField(json, "prefix"),
                  .manualCommands = textsField(json, "commands"),
                  .links = textsField(json, "links"),
                  .downloadBytes = json.at("download_bytes").get<qint64>(),
                  .diskBytes = json.at("disk_bytes").get<qint64>(),
                  .freedBytes = json.at("freed_bytes").get<qint64>(),
                  .removesEnvironment = json.at("removes_environment").get<bool>(),
                  .isProvisional = json.at("provisional").get<bool>(),
                  .projectFolder = textField(json, "project"),
                  .asOf = QDate::fromString(textField(json, "as_of"), Qt::ISODate),
                  .gpu = textField(json, "gpu"),
                  .isOnCpu = json.at("on_cpu").get<bool>(),
                  .freeBytes = json.at("free_bytes").get<qint64>()};
    for (const Json& each : json.at("entry_points")) {
        view.entryPoints.push_back({textField(each, "command"), textField(each, "file"), textField(each, "from"),
                                    each.at("chosen").get<bool>()});
    }
    for (const Json& each : json.at("models")) {
        view.models.push_back({textField(each, "id"), textField(each, "from"), optionalField<qint64>(each, "size"),
                               each.at("chosen").get<bool>(), each.at("can_be_chosen").get<bool>()});
    }
    for (const Json& each : json.at("by_hand")) {
        view.byHand.push_back(
            {textField(each, "address"), textField(each, "from"), textField(each, "path"), textField(each, "code")});
    }
    for (const Json& each : json.at("steps")) {
        view.steps.push_back({textField(each, "id"), textField(each, "summary"), each.at("downloads").get<bool>(),
                              each.at("unpacks").get<bool>()});
    }
    for (const Json& each : json.at("packages")) {
        view.packages.push_back({textField(each, "name"), textField(each, "version"),
                                 each.at("from").get<PlannedPackage::From>(), textsField(each, "needs"),
                                 textField(each, "origin"), each.at("own").get<bool>(), textField(each, "replaces")});
    }
    std::ranges::transform(json.at("notes"), std::back_inserter(view.notes), decodeNote);
    if (const Json& error = json.at("obstacle"); !error.is_null()) {
        view.obstacle = decodeError(error);
    }
    return view;
}

} // namespace

PlanView PlanView::beyond(const PlanView& agreed) const {
    const auto isShownStep = [&](const StepInfo& step) { return std::ranges::count(agreed.steps, step) > 0; };
    const auto isNewWarning = [&](const Note& note) {
        return note.level == Note::Level::Warning && std::ranges::count(agreed.notes, note) == 0;
    };
    const auto isShownPackage = [&](const PlannedPackage& package) {
        return std::ranges::any_of(agreed.packages, [&](const PlannedPackage& shown) {
            return shown.name == package.name && (shown.version.isEmpty() || shown.version == package.version) &&
                   (!package.isUsersOwn || shown.origin == package.origin);
        });
    };
    PlanView news = *this;
    std::erase_if(news.steps, isShownStep);
    std::erase_if(news.notes, std::not_fn(isNewWarning));
    std::erase_if(news.packages, isShownPackage);
    return news;
}

bool PlanView::isCoveredBy(const PlanView& agreed) const {
    const PlanView news = beyond(agreed);
    return prefix == agreed.prefix && news.steps.empty() && news.notes.empty() &&
           (agreed.isProvisional || news.packages.empty());
}

QStringList PlanView::packageLines() const {
    QStringList lines;
    std::ranges::transform(packages, std::back_inserter(lines), describePackage);
    return lines;
}

QString PlanView::describeSizes() const {
    if (steps.empty() || diskBytes <= 0) {
        return {};
    }
    const QString needed = Text::tr("About %1 of disk space").arg(formatRoughBytes(diskBytes));
    return freeBytes < 0 ? needed : Text::tr("%1, and %2 is free").arg(needed, formatRoughBytes(freeBytes));
}

std::vector<std::pair<QString, QString>> PlanView::summary() const {
    QString download =
        downloadBytes > 0 && !steps.empty() ? Text::tr("About %1").arg(formatRoughBytes(downloadBytes)) : QString();
    if (isProvisional && !download.isEmpty()) {
        download = Text::tr("%1, and the project's packages").arg(download);
    }
    std::vector<std::pair<QString, QString>> rows{
        {"GPU", isOnCpu ? Text::tr("None is used. The CPU is enough for learning and for small models.") : gpu},
        {"PyTorch", title},
        {Text::tr("Project"), projectFolder},
        {Text::tr("Folder"), prefix},
        {Text::tr("Download"), download},
        {Text::tr("Space"), describeSizes()}};
    std::erase_if(rows, [](const auto& row) { return row.second.isEmpty(); });
    return rows;
}

bool needsDecision(const Note& note) {
    static const QStringList chosenForUser{"cpu-build",       "pins-moved", "torch-moved",
                                           "unknown-imports", "no-hash",    "newest-unavailable"};
    return note.level != Note::Level::Info && !chosenForUser.contains(note.code);
}

Json planViewToJson(const PlanView& view) {
    const auto step = [](const StepInfo& each) {
        return Json{
            {"id", each.id}, {"summary", each.summary}, {"downloads", each.downloads}, {"unpacks", each.unpacks}};
    };
    return {{"title", view.title},
            {"reason", view.reason},
            {"prefix", view.prefix},
            {"steps", jsonArray(view.steps, step)},
            {"packages", packagesToJson(view.packages)},
            {"notes", jsonArray(view.notes, encodeNote)},
            {"commands", jsonArray(view.manualCommands, std::identity())},
            {"links", jsonArray(view.links, std::identity())},
            {"download_bytes", view.downloadBytes},
            {"disk_bytes", view.diskBytes},
            {"freed_bytes", view.freedBytes},
            {"removes_environment", view.removesEnvironment},
            {"provisional", view.isProvisional},
            {"project", orNull(view.projectFolder)},
            {"entry_points", entryPointsToJson(view.entryPoints)},
            {"models", modelsToJson(view.models)},
            {"by_hand", manualDownloadsToJson(view.byHand)},
            {"as_of", orNull(view.asOf.toString(Qt::ISODate))},
            {"gpu", view.gpu},
            {"on_cpu", view.isOnCpu},
            {"free_bytes", view.freeBytes},
            {"obstacle", view.obstacle ? encodeError(*view.obstacle) : Json()}};
}

Json packagesToJson(const std::vector<PlannedPackage>& packages) {
    return jsonArray(packages, [](const PlannedPackage& each) {
        return Json{{"name", each.name},
                    {"version", orNull(each.version)},
                    {"from", each.from},
                    {"needs", jsonArray(each.needs, std::identity())},
                    {"origin", orNull(each.origin)},
                    {"own", each.isUsersOwn},
                    {"replaces", orNull(each.replaces)}};
    });
}

Json entryPointsToJson(const std::vector<EntryPoint>& entries) {
    return jsonArray(entries, [](const EntryPoint& each) {
        return Json{{"command", each.command}, {"file", each.file}, {"from", each.from}, {"chosen", each.isChosen}};
    });
}

Json modelsToJson(const std::vector<ListedModel>& models) {
    return jsonArray(models, [](const ListedModel& each) {
        return Json{{"id", each.id},
                    {"from", orNull(each.from)},
                    {"size", orNull(each.bytes)},
                    {"chosen", each.isChosen},
                    {"can_be_chosen", each.canBeChosen}};
    });
}

Json manualDownloadsToJson(const std::vector<ManualDownload>& downloads) {
    return jsonArray(downloads, [](const ManualDownload& each) {
        return Json{{"address", each.address},
                    {"from", each.place},
                    {"path", orNull(each.expectedAt)},
                    {"code", orNull(each.code)}};
    });
}

Result<PlanView> planViewFromJson(const Json& json) {
    try {
        return readView(json);
    } catch (const std::exception& exception) {
        return Failed(internalError(exception));
    }
}

} // namespace torchsetup
