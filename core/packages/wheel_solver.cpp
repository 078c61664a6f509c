#include "packages/wheel_solver.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/task_group.h"
#include "base/try.h"
#include "catalog/packages.h"
#include "download/downloader.h"
#include "download/file_hash.h"
#include "packaging/requirement.h"
#include "packaging/wheel_file.h"
#include "packaging/wheel_name.h"
#include "sources/fastest_sources.h"
#include "sources/ranking.h"

#include "environment/inventory/installed.h"
#include "packages/kept_wheels.h"
#include <QDir>

namespace torchsetup {
namespace {

RemoteFile remoteFileOf(const NeededWheel& wheel, const std::vector<Mirror>& indexes, size_t asked) {
    RemoteFile file{.name = wheel.url.fileName(), .sha256 = wheel.sha256, .size = wheel.size};
    if (wheel.url.isLocalFile()) {
        file.localCopy = wheel.url.toLocalFile();
        return file;
    }
    file.mirrors = mirrorsOnIndexes(wheel.url, indexes, asked);
    return file;
}

bool isLarge(const RemoteFile& file) {
    return file.size >= 20 * mebibyte;
}

// The small ones first, so that their Python can be compiled meanwhile. Then the largest, so that little is left to
// unpack after the last byte. Only compiled wheels are large enough to ask about.
std::vector<RemoteFile> inDownloadOrder(std::vector<RemoteFile> files, const QString& cache, const Task& task) {
    constexpr size_t atOnce = 2; // the fewest connections that any mirror allows
    files = parallelMap(files, atOnce, [&](RemoteFile file) {
        if (!file.size && !file.mirrors.empty() && !file.name.endsWith("-any.whl") &&
            !QFile::exists(cache + '/' + file.name)) {
            file.size = checkPresence({file.mirrors.front()}, task).size;
        }
        return file;
    });
    std::ranges::stable_sort(files, std::greater(),
                             [](const RemoteFile& file) { return std::pair(!isLarge(file), file.size); });
    // An index was ranked by one page, which says little of how fast it sends a gigabyte.
    const auto firstLarge = std::ranges::find_if(files, isLarge);
    std::ranges::move(rankedFiles({firstLarge, files.end()}, cache, task), firstLarge);
    return files;
}

// Empty for a package from an index.
QString addressAskedFor(const NeededWheel& wheel, const WheelQuery& query) {
    if (!wheel.source.isEmpty()) {
        return wheel.source.section(" @ ", 1);
    }
    const QString name = wheel.url.fileName();
    for (const QString& text : query.requirements) {
        if (const QString address = text.section(" @ ", -1);
            address.contains("://") && QUrl(address).fileName() == name) {
            return address;
        }
    }
    return {};
}

// The solvers' answers carry no passwords.
QUrl withCredentials(QUrl url, const WheelQuery& query) {
    for (const QString& option : query.options) {
        url = withCredentialsOf(url, QUrl(option.section('=', 1)));
    }
    url = withCredentialsOf(url, query.index);
    for (const QString& text : query.requirements + query.constraints) {
        url = withCredentialsOf(url, QUrl(Requirement::parse(text).value_or(Requirement()).url));
    }
    return url;
}

} // namespace

WheelSolver::WheelSolver(Settings settings, const Catalog& catalog, const Cache& cache, Installer& installer,
                         WheelQueue& queue, IndexChoice& indexes)
    : settings_(std::move(settings)), catalog_(catalog), cache_(cache), installer_(installer), queue_(queue),
      indexes_(indexes) {}

std::optional<QByteArray> WheelSolver::fetchMetadata(const RemoteFile& wheel, const Task& task) const {
    if (!wheel.size || Downloader::bytesMissing(wheel, settings_.folder) < 10 * wheelTailBytes) {
        return std::nullopt;
    }
    for (const Mirror& mirror : wheel.mirrors) {
        HostConnectionLimit share(mirror);
        while (!share.tryTake() && task.sleep(std::chrono::milliseconds(10))) {
        }
        const Reply reply = httpGet(mirror.url, task, ByteRange{*wheel.size - wheelTailBytes, *wheel.size});
        if (reply.head.status == 206 && reply.body.size() == wheelTailBytes) {
            return readWheelInfoInTail(wheel.name, reply.body, "METADATA");
        }
    }
    return std::nullopt;
}

// The solver gets a wheel with the metadata alone, so it has no reason to fetch torch itself.
Result<QString> WheelSolver::outlineOf(const RemoteFile& wheel, const Task& task) const {
    const QString outline = cache_.temporary() + "/outlines/" + wheel.name;
    if (QFile::exists(outline)) {
        return outline;
    }
    auto metadata = fetchMetadata(wheel, task);
    if (!metadata) {
        task.log("The metadata of " + wheel.name + " is read once the file is whole");
        const auto path = queue_.waitFor(wheel.name, task);
        TRY(path);
        const auto read = readWheelInfo(*path, "METADATA");
        TRY(read);
        metadata = *read;
    }
    TRY(writeWheel(outline, {{"METADATA", *metadata}}));
    return outline;
}

// Only a preference: a pin on such a NumPy, or a folder that holds no other, still gets it.
Result<std::vector<NeededWheel>> WheelSolver::solveAvoidingCrashingNumpy(WheelQuery query, const Task& task) const {
    const CrashingNumpy& crashing = catalog_.packages.crashingNumpy;
    const auto crashes = [&](const NeededWheel& wheel) {
        const auto name = WheelName::parse(wheel.url.fileName());
        return name && name->project == "numpy" &&
               crashing.includes(name->version, query.target ? query.target->first : hostOs);
    };
    const auto newest = installer_.solve(settings_.environment, query, task);
    if (!newest || std::ranges::none_of(*newest, crashes)) {
        return newest;
    }
    query.requirements << crashing.requirementToAvoid();
    query.options << "--only-binary=numpy";
    const auto older = installer_.solve(settings_.environment, query, task);
    return older || older.error().isCancelled() ? older : newest;
}

// A repository or a folder may turn out to need what the plan could not know.
Result<std::vector<NeededWheel>> WheelSolver::solveAsPlanned(WheelQuery query, const Task& task) const {
    WheelQuery planned = query;
    planned.constraints << settings_.rules.planned;
    const auto answer = solveAvoidingCrashingNumpy(planned, task);
    if (answer || answer.error().code != codes::toolFailed || settings_.rules.planned.isEmpty()) {
        return answer;
    }
    const auto other = solveAvoidingCrashingNumpy(query, task);
    if (other && settings_.buildsAgainst) {
        task.notify({"versions-changed", Note::Level::Warning,
                     Text::tr("Some versions of the plan could not be kept, so others were chosen.") + ' ' +
                         answer.error().message});
    }
    return other;
}

// A solver goes by the name, so a file that a browser has renamed is copied. torch's own come as outlines.
Result<QStringList> WheelSolver::localWheels() const {
    QStringList paths;
    for (const Source& source : settings_.sources.torch) {
        for (const WheelLink& link : source.wheels) {
            const QString copy = cache_.temporary() + "/renamed/" + link.fileName;
            if (link.url.fileName() == link.fileName) {
                paths << link.url.toLocalFile();
            } else if (link.wheel.project != "torch") {
                if (const auto copied = QFile::exists(copy) ? Result<>() : copyFile(link.url.toLocalFile(), copy);
                    !copied) {
                    return failureOf(copied);
                }
                paths << copy;
            }
        }
    }
    return paths;
}

Result<> WheelSolver::checkHash(const QString& project, RemoteFile& file, const Task& task) const {
    const QStringList allowed = settings_.rules.hashes.value(project);
    if (allowed.isEmpty()) {
        return {};
    }
    if (file.sha256.isEmpty()) {
        DownloadMeter unshown;
        TRY(Downloader(settings_.folder, Downloader::Destination::Cache, unshown).fetchAll({file}, task));
        const auto hash =
            sha256OfFile(file.localCopy.isEmpty() ? settings_.folder + '/' + file.name : file.localCopy, task);
        TRY(hash);
        file.sha256 = *hash;
    }
    if (!allowed.contains(file.sha256)) {
        return toolFailed(Text::tr("%1 has none of the hashes that the project allows for it.").arg(file.name),
                          file.sha256);
    }
    return {};
}

// A branch of a repository moves on, so its wheel is kept only for the catalog's own packages.
Result<QString> WheelSolver::build(const NeededWheel& package, const WheelQuery& query, const Task& task) const {
    static const QRegularExpression fixedSource(R"(\A[^@]+\z|@[0-9a-f]{40}\b)");
    const auto afresh = [&] { return installer_.build(settings_.environment, package, query, task); };
    const QString& identity = settings_.rules.build.identity;
    const bool isOfCatalog = catalog_.companions.find(package.project) != nullptr && !package.source.contains("file:");
    if (identity.isEmpty() || !(package.source.contains(fixedSource) || isOfCatalog)) {
        return afresh();
    }
    const QStringList parts = QStringList{identity, package.source, settings_.rules.onlyIndex.value_or(QString())} +
                              query.options.filter("://") + query.hashes.value(package.project) +
                              query.buildOptions.value(package.project);
    return keptOrBuilt(cache_, parts.join('\n'), afresh);
}

Result<std::vector<RemoteFile>> WheelSolver::filesFor(const std::vector<NeededWheel>& wheels, const WheelQuery& query,
                                                      size_t asked, const Task& task) const {
    std::vector<RemoteFile> files;
    for (NeededWheel wheel : wheels) {
        if (const QString address = addressAskedFor(wheel, query); !address.isEmpty() && !address.startsWith("file:")) {
            installer_.rememberAddress(wheel.project, address);
        }
        if (!wheel.source.isEmpty()) {
            const auto built = build(wheel, query, task);
            TRY(built);
            wheel.url = QUrl::fromLocalFile(*built);
        }
        // It becomes a path in the cache.
        if (!WheelName::parse(wheel.url.fileName())) {
            throw std::invalid_argument("not a wheel: " + wheel.url.fileName().toStdString());
        }
        wheel.url = withCredentials(wheel.url, query);
        files.push_back(remoteFileOf(
            wheel, settings_.rules.onlyIndex ? std::vector<Mirror>() : indexes_.ranked.value_or(std::vector<Mirror>()),
            asked));
        if (catalog_.companions.find(wheel.project) != nullptr && !wheel.url.isLocalFile() &&
            !isInPypisLayout(wheel.url)) {
            files.back().name =
                withBuildTag(files.back().name, wheel.version, withoutCredentials(wheel.url.toString()));
        }
        if (wheel.source.isEmpty()) {
            TRY(checkHash(wheel.project, files.back(), task));
        }
    }
    return inDownloadOrder(files, settings_.folder, task);
}

Result<WheelQuery> WheelSolver::withSources(WheelQuery query, const Task& task) const {
    if (!indexes_.ranked) {
        indexes_.ranked = indexesToAsk(settings_.sources.pypi, task);
    }
    const std::vector<Mirror>& indexes = *indexes_.ranked;
    const InstallRules& rules = settings_.rules;
    const auto local = localWheels();
    TRY(local);
    query.localWheels = *local;
    for (const QFileInfo& cached : indexes.empty() ? QDir(cache_.wheels()).entryInfoList({"*.whl"}) : QFileInfoList()) {
        if (!hasOurBuildTag(cached.fileName())) {
            query.localWheels << cached.filePath();
        }
    }
    query.index = indexes.empty() ? QUrl() : indexUrlOf(indexes[indexes_.working.value_or(0)]);
    query.index = rules.onlyIndex ? QUrl(*rules.onlyIndex) : query.index;
    query.options = rules.options;
    for (const Source& extra : settings_.sources.extraIndexes) {
        query.options << "--extra-index-url=" + extra.address;
    }
    query.allowsSources = settings_.buildsAgainst && !settings_.target;
    query.target = settings_.target;
    query.constraints = rules.constraints;
    query.torchPins = settings_.buildsAgainst.value_or(QStringList());
    query.buildConstraints = catalog_.projects.buildConstraints;
    query.buildVariables = rules.build.variables;
    query.hashes = rules.hashes;
    query.buildOptions = rules.buildOptions;
    return query;
}

Result<> WheelSolver::installFolder(const FolderPackage& package, const QString& prefix, const Task& task) const {
    const auto query = withSources({.writesNonAsciiPath = package.isEditable && !isAscii(package.folder)}, task);
    TRY(query);
    if (package.isEditable || package.needs.isEmpty() || settings_.rules.build.identity.isEmpty()) {
        return installer_.installFolder(settings_.environment, package, *query, prefix, task);
    }
    const auto sources = hashOfSources(package.folder, task);
    TRY(sources);
    const QString address = QUrl::fromLocalFile(package.folder + '/').toString(QUrl::FullyEncoded);
    const auto wheel = keptOrBuilt(cache_, settings_.rules.build.identity + *sources, [&] {
        return installer_.build(settings_.environment,
                                {.project = QFileInfo(package.folder).fileName(), .source = address}, *query, task);
    });
    TRY(wheel);
    TRY(installer_.unpack(settings_.environment, {*wheel}, prefix, task));
    return noteBuiltFrom(packageRecordsIn(prefix).value(0), package.folder);
}

Result<std::vector<RemoteFile>> WheelSolver::solve(WheelQuery query, const Task& task) const {
    const auto whole = withSources(query, task);
    TRY(whole);
    query = *whole;
    const std::vector<Mirror> indexes =
        settings_.rules.onlyIndex ? std::vector<Mirror>() : indexes_.ranked.value_or(std::vector<Mirror>());
    std::optional<Error> firstError;
    const size_t end = indexes_.working ? *indexes_.working + 1 : std::max<size_t>(indexes.size(), 1);
    for (size_t asked = indexes_.working.value_or(0); asked < end; ++asked) {
        query.index = indexes.empty() ? query.index : indexUrlOf(indexes[asked]);
        const auto needed = solveAsPlanned(query, task);
        if (needed) {
            indexes_.working = asked;
            if (const auto note = indexes.empty() ? std::nullopt : passedOverNote(indexes, indexes[asked])) {
                task.notify(*note);
            }
            return filesFor(*needed, query, asked, task);
        }
        if (needed.error().code != codes::toolFailed) {
            return failureOf(needed);
        }
        firstError = firstError.value_or(needed.error());
    }
    return Failed(firstError.value_or(Error()));
}

Result<std::vector<RemoteFile>> WheelSolver::listDependencies(const QStringList& requirements, const Task& task) const {
    if (settings_.torchWheels.empty() && requirements.isEmpty()) {
        return {};
    }
    WheelQuery query{.requirements = requirements};
    for (const RemoteFile& wheel : settings_.torchWheels) {
        const auto outline = outlineOf(wheel, task);
        TRY(outline);
        query.outlines << *outline;
    }
    for (const auto& [name, version] : settings_.rules.provided.asKeyValueRange()) {
        const auto outline = writeOutline(cache_.temporary() + "/provided", name, version);
        TRY(outline);
        query.outlines << *outline;
    }
    auto files = solve(query, task);
    TRY(files);
    QStringList again = requirements;
    again.removeIf([&](const QString& text) {
        const auto isIts = [&](const RemoteFile& file) {
            return normalisedProject(file.name.section('-', 0, 0)) == nameOfRequirement(text);
        };
        return !settings_.rules.reinstalls.contains(nameOfRequirement(text)) || std::ranges::any_of(*files, isIts);
    });
    const auto more = listAgain(again, task);
    TRY(more);
    files->insert(files->end(), more->begin(), more->end());
    return files;
}

Result<std::vector<RemoteFile>> WheelSolver::listAgain(const QStringList& requirements, const Task& task) const {
    if (requirements.isEmpty()) {
        return {};
    }
    return solve({.requirements = requirements, .reinstall = true}, task);
}

} // namespace torchsetup
