#include "packages/tools/pip.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "download/downloader.h"
#include "environment/inventory/installed.h"
#include "packaging/index_page.h"

#include <QDir>

namespace torchsetup {
namespace {

// As a module, since on Windows a pip that is started by that name refuses to install pip.
constexpr const char* runFromWheel =
    "import runpy, sys; sys.path[0] = sys.argv.pop(1); runpy.run_module('pip', run_name='__main__', alter_sys=True)";

// The same, but the only packages that pip sees as installed are those in the folder of the second argument.
constexpr const char* runWithOtherSite =
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); import pip; sys.path[0] = sys.argv.pop(1); "
    "runpy.run_module('pip', run_name='__main__', alter_sys=True)";

// pip 22.2 added --dry-run --report.
const Version& firstPipThatReports() {
    static const Version version(22, 2);
    return version;
}

// From pip 25.3, a dry run downloads no wheels.
const Version& firstPipThatOnlyPeeks() {
    static const Version version(25, 3);
    return version;
}

// Before pip 26, the pip that fetches a build's tools gets the indexes on its command line.
const Version& firstPipThatFetchesToolsItself() {
    static const Version version(26, 0);
    return version;
}

Version releaseOfWheel(const QString& path) {
    return leadingRelease(QFileInfo(path).fileName().section('-', 1, 1)).value_or(Version());
}

QStringList addressesOf(const PackageIndexes& indexes) {
    return QStringList{indexes.main} + indexes.extras + indexes.pages + indexes.files;
}

} // namespace

Pip::Pip(QString temporaryFolder, QString wheelFolder, const InstallerMessages& messages)
    : Engine(std::move(temporaryFolder)), wheelFolder_(std::move(wheelFolder)), messages_(messages) {}

std::optional<Pip::Copy> Pip::fetchNewest(const Version& python, const QUrl& index, const Task& task) const {
    const QUrl page = fileUrlIn(index, "pip/");
    const Reply reply = getIndexPage(page, task);
    auto links = parseIndexPage(reply.body, withCredentialsOf(reply.head.finalUrl, page));
    std::erase_if(links, [&](const WheelLink& link) {
        return link.wheel.project != "pip" || link.isYanked || !Version::parse(link.wheel.version) ||
               !link.pythons.allows(python);
    });
    if (links.empty()) {
        return std::nullopt;
    }
    const WheelLink newest =
        std::ranges::max(links, {}, [](const WheelLink& link) { return releaseOfWheel(link.fileName); });
    DownloadMeter unshown;
    if (!Downloader(wheelFolder_, Downloader::Destination::Cache, unshown)
             .fetchAll({{newest.fileName, {{index.host(), newest.url, 1}}, newest.sha256}}, task)) {
        return std::nullopt;
    }
    return Copy{releaseOfWheel(newest.fileName), wheelFolder_ + '/' + newest.fileName};
}

Result<Pip::Runnable> Pip::choose(const Environment& environment, const QUrl& index, const Task& task) {
    const auto facts = askPythonFacts(environment.python(), task);
    if (!facts) {
        return task.isCancelled() ? cancelled() : programNotStarted(environment.python(), {});
    }
    // Of equals the first is taken.
    std::vector<Copy> copies;
    for (const Distribution& each : installedDistributions(facts->sitePackages)) {
        if (each.name == "pip" && QFile::exists(facts->sitePackages + "/pip/__main__.py")) {
            copies.push_back({leadingRelease(each.version).value_or(Version()), facts->sitePackages});
        }
    }
    for (const QString& wheel : facts->seedWheels) {
        if (projectOfWheel(wheel) == "pip") {
            copies.push_back({releaseOfWheel(wheel), wheel});
        }
    }
    const auto isRecent = [](const Copy& copy) { return copy.version >= firstPipThatOnlyPeeks(); };
    if (!fetched_ && !index.isEmpty() && std::ranges::none_of(copies, isRecent)) {
        fetched_ = fetchNewest(facts->version, index, task);
    }
    if (fetched_) {
        copies.push_back(*fetched_);
    }
    if (copies.empty()) {
        return toolFailed(Text::tr("This environment has no pip, and none could be downloaded."), {});
    }
    return Runnable{environment, facts->version, std::ranges::max(copies, {}, &Copy::version)};
}

Command Pip::commandFor(const Runnable& pip, const QStringList& arguments, const PackageIndexes& indexes,
                        const QString& onlySite) const {
    Command command{
        pip.environment.python(), {"-m", "pip"}, activated(cleanVariables(temporary()), pip.environment), temporary()};
    if (!onlySite.isEmpty()) {
        command.arguments = {"-S", "-c", runWithOtherSite, nativePath(pip.pip.place), nativePath(onlySite)};
    } else if (pip.pip.place.endsWith(".whl")) {
        command.arguments = {"-c", runFromWheel, nativePath(pip.pip.place)};
    }
    command.arguments << arguments;
    // pip ignores a plain-http index, such as a lab's own, unless told. It has no certificate to go unchecked.
    for (const QString& address : addressesOf(indexes).filter(QRegularExpression(R"(\Ahttp://)"))) {
        const QString option = "--trusted-host=" + QUrl(address).adjusted(QUrl::RemoveUserInfo).authority();
        if (!command.arguments.contains(option)) {
            command.arguments << option;
        }
    }
    // Running pip must leave the environment as it was.
    if (pip.python >= Version(3, 8)) {
        command.environment.insert("PYTHONPYCACHEPREFIX", nativePath(temporary() + "/pyc"));
    } else {
        command.environment.insert("PYTHONDONTWRITEBYTECODE", "1");
    }
    command.environment.insert("PIP_BREAK_SYSTEM_PACKAGES", "1"); // it never writes there
    command.environment.insert("PIP_RETRIES", "2");               // there are other mirrors to try
    if (!indexes.main.isEmpty()) {
        passOnProxy(command.environment, QUrl(indexes.main));
    }
    return command;
}

// pip's isolation would hide torch from a build, so it is only for one that lacks its tools in the environment.
Result<ProcessOutcome> Pip::runBuilding(const Environment& environment, const QStringList& arguments,
                                        const QStringList& lines, const BuildQuery& query, const Task& task) {
    const auto pip = choose(environment, QUrl(query.indexes.main), task);
    TRY(pip);
    const auto list = linesFor(query.indexes).and_then([&](const QStringList& own) { return writeList(own + lines); });
    TRY(list);
    Command isolated = commandFor(*pip, arguments + QStringList{"--use-pep517", "--requirement", *list}, query.indexes);
    for (const auto& [name, value] : query.variables.asKeyValueRange()) {
        isolated.environment.insert(name, value);
        isolated.environment.insert("PIP_VERBOSE", "1"); // shows the build's own output as it comes
    }
    Command beside = isolated;
    beside.arguments << "--no-build-isolation";
    TRY(prepareForBuilds(beside.environment, environment, query));
    const auto first = runProcess(beside, task);
    if (!first || first->succeeded() || !first->allText().contains(messages_.pipBuildFailed)) {
        return first;
    }
    if (const QString addresses = addressesOf(query.indexes).join('\n'); withoutCredentials(addresses) != addresses) {
        if (pip->pip.version < firstPipThatFetchesToolsItself()) {
            return first;
        }
        isolated.arguments << "--use-feature=inprocess-build-deps";
    }
    const auto limits =
        torchForBuilds(query).and_then([&](const QStringList& torch) { return writeList(torch + query.constraints); });
    TRY(limits);
    isolated.environment.insert("PIP_BUILD_CONSTRAINT", QUrl::fromLocalFile(*limits).toString(QUrl::FullyEncoded));
    return runProcess(isolated, task);
}

Result<Command> Pip::commandToSolve(const Runnable& pip, const SolverQuery& query, const QString& report) const {
    const auto list =
        linesFor(query, query.offered).and_then([&](const QStringList& lines) { return writeList(lines); });
    TRY(list);
    const auto constraints = linesFor(query.fixed).and_then([&](const QStringList& own) {
        return writeList(own + textsOf(query.constraints));
    });
    TRY(constraints);
    const QString site = scratchFolder();
    for (const Outline& each : query.installed) {
        const QString stem = QString(each.name).replace('-', '_') + '-' + each.versionForSolver();
        TRY(writeScratchFile(site + '/' + stem + ".dist-info/METADATA", each.metadata()));
    }
    QStringList arguments{"install",      "--dry-run", "--prefer-binary",  "--use-pep517",  "--no-build-isolation",
                          "--no-clean",   "--report",  nativePath(report), "--requirement", *list,
                          "--constraint", *constraints};
    if (query.kinds.allowsPrereleases) {
        arguments << "--pre";
    }
    if (query.ignoresDependencies) {
        arguments << "--no-deps";
    }
    Command command = commandFor(pip, arguments, query.indexes, site);
    TRY(forbidBuilds(command.environment));
    return command;
}

// pip judges markers and wheels by the Python that runs it, so it cannot serve another target.
Result<SolverAnswer> Pip::solve(const SolverTarget& target, const SolverQuery& query, const Task& task) {
    const auto pip = choose(target.python, QUrl(query.indexes.main), task);
    TRY(pip);
    if (pip->pip.version < firstPipThatReports()) {
        return suggesting(
            fail("pip-too-old",
                 Text::tr("pip %1 is too old to say what it would install, and no newer one was found for Python %2.")
                     .arg(pip->pip.version.text(), pip->python.firstTwoParts().text()),
                 {}),
            {Text::tr("Install with uv."), "installer", "uv"});
    }
    const QString report = scratchFolder() + "/report.json";
    const auto command = commandToSolve(*pip, query, report);
    TRY(command);
    // That feature reads a wheel's metadata by ranges. pip crashes in it, with status 2, where an address redirects.
    Command peeking = *command;
    peeking.arguments << "--use-feature=fast-deps";
    const bool peeks = pip->pip.version >= firstPipThatOnlyPeeks();
    auto outcome = runProcess(peeks ? peeking : *command, task);
    if (peeks && outcome && outcome->exitCode == 2) {
        outcome = runProcess(*command, task);
    }
    TRY(outcome);
    SolverAnswer answer;
    if (!outcome->succeeded()) {
        for (const auto& match : messages_.pipSourcePackage.globalMatch(outcome->output)) {
            answer.unreadSource = Outline{normalisedProject(match.captured(1)), match.captured(2)};
        }
        if (answer.unreadSource && outcome->allText().contains(messages_.pipBuildFailed)) {
            return answer;
        }
        return notSolved(outcome->allText());
    }
    const auto bytes = readFile(report, 256 * mebibyte);
    TRY(bytes);
    const Json document = parseJson(*bytes);
    for (const Json& entry : document.at("install")) {
        const Json& download = entry.at("download_info");
        const QUrl file(textField(download, "url"));
        answer.packages.push_back(
            {normalisedProject(entry.at("metadata").at("name")), textField(entry.at("metadata"), "version"),
             isOutline(file) ? QUrl() : file,
             textField(download.value("archive_info", Json::object()), "hash").section("sha256=", 1)});
    }
    return answer;
}

// pip unpacks each source package into a folder that is named by the package and a random number.
QString Pip::unpackedSourceOf(const QString& name, const QString& /*version*/) const {
    for (const QFileInfo& run : QDir(temporary()).entryInfoList({"pip-install-*"}, QDir::Dirs, QDir::Time)) {
        const QFileInfoList sources = QDir(run.filePath()).entryInfoList({name + "_*"}, QDir::Dirs, QDir::Time);
        if (!sources.isEmpty()) {
            return sources.first().filePath();
        }
    }
    return {};
}

Result<QString> Pip::build(const Environment& environment, const SourcePackage& package, const BuildQuery& query,
                           const Task& task) {
    const QString folder = scratchFolder();
    QStringList arguments{"wheel", "--no-deps", "--wheel-dir", nativePath(folder)};
    if (!package.requirement.contains("://")) {
        arguments << "--no-binary=" + package.name;
    }
    const auto outcome = runBuilding(environment, arguments + package.options, linesFor(package), query, task);
    TRY(outcome);
    const QFileInfoList built = QDir(folder).entryInfoList({"*.whl"});
    if (!outcome->succeeded() || built.isEmpty()) {
        return notBuilt(package.label(), outcome->allText());
    }
    return built.first().filePath();
}

Result<> Pip::installFolder(const Environment& environment, const FolderPackage& package, const BuildQuery& query,
                            const QString& prefix, const Task& task) {
    const QStringList arguments{
        "install",  "--no-deps",       "--no-compile", "--no-warn-script-location", "--ignore-installed",
        "--prefix", nativePath(prefix)};
    const auto outcome = runBuilding(environment, arguments, {lineFor(package)}, query, task);
    TRY(outcome);
    return outcome->succeeded() ? Result<>() : notInstalled(package, outcome->allText());
}

Result<> Pip::unpack(const Environment& environment, const QStringList& wheels, const QString& staging,
                     FileMode /*mode*/, const Task& task) {
    const auto pip = choose(environment, {}, task);
    TRY(pip);
    const auto options = optionsToUnpack(wheels);
    TRY(options);
    // Compiling every module takes several times as long as unpacking. Python compiles those it uses, when it does.
    const QStringList arguments{"install",  "--no-compile",     "--no-warn-script-location", "--ignore-installed",
                                "--prefix", nativePath(staging)};
    const auto outcome = runProcess(commandFor(*pip, arguments + *options, {}), task);
    TRY(outcome);
    return outcome->succeeded() ? Result<>() : notUnpacked(outcome->allText());
}

} // namespace torchsetup
