#include "packages/tools/pip.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "download/downloader.h"
#include "environment/inventory/installed.h"
#include "packaging/index_page.h"
#include "packaging/marker.h"

#include <QDir>

namespace torchsetup {
namespace {

// As a module, since on Windows a pip that is started by that name refuses to install pip.
constexpr const char* runFromWheel =
    "import runpy, sys; sys.path[0] = sys.argv.pop(1); runpy.run_module('pip', run_name='__main__', alter_sys=True)";

// From then on pip can say what it would install, and from the second on it does so without fetching it.
const Version& firstPipThatReports() {
    static const Version version(22, 2);
    return version;
}
const Version& firstPipThatOnlyPeeks() {
    static const Version version(25, 3);
    return version;
}

Version releaseOfWheel(const QString& path) {
    return leadingRelease(QFileInfo(path).fileName().section('-', 1, 1)).value_or(Version());
}

// pip takes each platform tag literally. torch itself needs glibc 2.28.
QStringList targetOptions(Os os, const Version& python) {
    QStringList platforms{"win_amd64"};
    if (os == Os::Linux) {
        platforms = {"linux_x86_64", "manylinux2014_x86_64"};
        for (int glibc = 5; glibc <= 28; ++glibc) {
            platforms.prepend(QString("manylinux_2_%1_x86_64").arg(glibc));
        }
    }
    const QString abi = QString("cp3%1").arg(python.part(1)) + (python < Version(3, 8) ? "m" : "");
    QStringList options{"--python-version=" + markerVariables(os, python).value("python_full_version"),
                        "--implementation=cp", "--abi=" + abi};
    for (const QString& platform : platforms) {
        options << "--platform=" + platform;
    }
    return options;
}

// What an entry of pip's report needs on the target, for the extras that are asked of it.
QStringList needsOnTarget(const Json& entry, const QStringList& asked, Os os, const Version& python) {
    const Json& metadata = entry.at("metadata");
    QStringList extras;
    for (const QString& text : asked) {
        if (const auto each = Requirement::parse(text); each && each->name == normalisedProject(metadata.at("name"))) {
            extras << each->extras.mid(1).remove(']').split(',', Qt::SkipEmptyParts);
        }
    }
    QStringList needs;
    for (QString text : textsField(metadata, "requires_dist")) {
        for (const QString& extra : std::as_const(extras)) {
            text.replace(QRegularExpression("extra *== *['\"]" + QRegularExpression::escape(extra) + "['\"]"),
                         "os_name != ''");
        }
        if (const auto need = Requirement::parse(text); need && need->appliesTo(os, python)) {
            needs << need->text();
        }
    }
    return needs;
}

NeededWheel neededWheelOf(const Json& entry) {
    const Json& download = entry.at("download_info");
    const QString project = normalisedProject(entry.at("metadata").at("name"));
    QString address = download.at("url");
    if (WheelName::parse(QUrl(address).fileName())) {
        const QString hash = textField(download.value("archive_info", Json::object()), "hash");
        return {project, QUrl(address), hash.section("sha256=", 1), {}, {}, textField(entry.at("metadata"), "version")};
    }
    if (!entry.value("is_direct", false)) {
        return {.project = project, .source = project + "==" + textField(entry.at("metadata"), "version")};
    }
    if (download.contains("vcs_info")) {
        address = textField(download.at("vcs_info"), "vcs") + '+' + address + '@' +
                  textField(download.at("vcs_info"), "commit_id");
    }
    if (download.contains("subdirectory")) {
        address += "#subdirectory=" + textField(download, "subdirectory");
    }
    return {.project = project, .source = project + " @ " + address};
}

} // namespace

Pip::Pip(QString temporaryFolder, QString wheelFolder, const InstallerMessages& messages)
    : Engine(std::move(temporaryFolder)), wheelFolder_(std::move(wheelFolder)), messages_(messages) {}

std::optional<Pip::Copy> Pip::fetchNewest(const Version& python, const QUrl& index, const Task& task) const {
    const QUrl page = index.resolved(QUrl("pip/"));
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
            copies.push_back({leadingRelease(each.version).value_or(Version())});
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
        return toolFailed(Text::tr("This environment has no pip, and none could be fetched."), {});
    }
    return Runnable{environment, facts->version, std::ranges::max(copies, {}, &Copy::version)};
}

Command Pip::commandFor(const Runnable& pip, const QStringList& arguments, const QUrl& index) const {
    Command command{pip.environment.python(),
                    pip.pip.wheel.isEmpty() ? QStringList{"-m", "pip"}
                                            : QStringList{"-c", runFromWheel, nativePath(pip.pip.wheel)},
                    activated(cleanVariables(temporary()), pip.environment), temporary()};
    command.arguments << arguments;
    // pip ignores a plain-http index, such as a lab's own, unless told. It has no certificate to go unchecked.
    for (const QString& option : arguments.filter(QRegularExpression(R"(\A--[\w-]+=http://)"))) {
        command.arguments << "--trusted-host=" +
                                 QUrl(option.section('=', 1)).adjusted(QUrl::RemoveUserInfo).authority();
    }
    // Running pip must leave the environment as it was.
    if (pip.python >= Version(3, 8)) {
        command.environment.insert("PYTHONPYCACHEPREFIX", nativePath(temporary() + "/pyc"));
    } else {
        command.environment.insert("PYTHONDONTWRITEBYTECODE", "1");
    }
    command.environment.insert("PIP_BREAK_SYSTEM_PACKAGES", "1"); // it never writes there
    command.environment.insert("PIP_RETRIES", "2");               // there are other mirrors to try
    if (!index.isEmpty()) {
        passOnProxy(command.environment, index);
    }
    return command;
}

// pip's isolation would hide torch from a build, so it is only for one that lacks its tools in the environment.
Result<ProcessOutcome> Pip::runBuilding(const Runnable& pip, const QStringList& arguments, const WheelQuery& query,
                                        const Task& task) const {
    const auto sources = sourceOptions(query);
    TRY(sources);
    Command isolated = commandFor(pip, arguments + *sources, query.index);
    if (!query.allowsSources) {
        return runProcess(isolated, task);
    }
    isolated.arguments << "--use-pep517";
    for (const auto& [name, value] : query.buildVariables.asKeyValueRange()) {
        isolated.environment.insert(name, value);
        isolated.environment.insert("PIP_VERBOSE", "1"); // shows the build's own output as it comes
    }
    Command beside = isolated;
    beside.arguments << "--no-build-isolation";
    TRY(prepareForBuilds(beside.environment, pip.environment, query));
    const auto first = runProcess(beside, task);
    if (!first || first->succeeded() || !first->allText().contains(messages_.pipBuildFailed)) {
        return first;
    }
    const auto list = torchForBuilds(query).and_then(
        [&](const QStringList& torch) { return writeList(torch + query.buildConstraints); });
    TRY(list);
    isolated.environment.insert("PIP_BUILD_CONSTRAINT", QUrl::fromLocalFile(*list).toString(QUrl::FullyEncoded));
    return runProcess(isolated, task);
}

Result<Json> Pip::report(const Runnable& pip, const QStringList& requirements, const WheelQuery& query,
                         const Task& task) const {
    const QString folder = scratchFolder();
    const QString answer = folder + "/report.json";
    const auto list = writeList(requirements);
    TRY(list);
    const auto constraints = writeList(query.constraints);
    TRY(constraints);
    QStringList arguments{"install",       "--dry-run", "--report",     nativePath(answer),
                          "--requirement", *list,       "--constraint", *constraints};
    arguments << (query.allowsSources ? "--prefer-binary" : "--only-binary=:all:");
    if (query.reinstall || query.target) {
        arguments << "--no-deps" << "--ignore-installed";
    }
    if (query.target) {
        arguments << targetOptions(query.target->first, query.target->second) << "--target" << nativePath(folder);
    }
    for (const QString& outline : query.outlines) {
        arguments << QUrl::fromLocalFile(outline)
                         .toString(QUrl::FullyEncoded)
                         .replace(';', "%3B"); // or a marker starts there
    }
    // That feature reads a wheel's metadata by ranges. pip crashes in it, with status 2, where an address redirects.
    const bool peeks = pip.pip.version >= firstPipThatOnlyPeeks();
    auto outcome =
        runBuilding(pip, peeks ? arguments + QStringList{"--use-feature=fast-deps"} : arguments, query, task);
    if (peeks && outcome && outcome->exitCode == 2) {
        outcome = runBuilding(pip, arguments, query, task);
    }
    TRY(outcome);
    if (!outcome->succeeded()) {
        return notSolved(outcome->allText());
    }
    return parseJson(readFile(answer, 256 * mebibyte).value_or(QByteArray())).at("install");
}

// pip would judge markers by this computer, and silently leave dependencies out. So it is asked level by level.
Result<Json> Pip::reportForTarget(const Runnable& pip, const WheelQuery& query, const Task& task) const {
    const auto [os, python] = query.target.value_or(std::pair(hostOs, pip.python));
    for (QStringList asked = query.requirements;;) {
        const auto entries = report(pip, asked, query, task);
        TRY(entries);
        QStringList more = asked;
        for (const Json& entry : *entries) {
            more << needsOnTarget(entry, asked, os, python);
        }
        more.removeDuplicates();
        if (more == asked) {
            return entries;
        }
        asked = more;
    }
}

Result<std::vector<NeededWheel>> Pip::solve(const Environment& environment, const WheelQuery& query, const Task& task) {
    const auto pip = choose(environment, query.index, task);
    TRY(pip);
    if (pip->pip.version < firstPipThatReports()) {
        return suggesting(
            fail("pip-too-old",
                 Text::tr("pip %1 is too old to say what it would install, and no newer one was found for Python %2.")
                     .arg(pip->pip.version.text(), pip->python.firstTwoParts().text()),
                 {}),
            {Text::tr("Install with uv."), "installer", "uv"});
    }
    const auto entries =
        query.target ? reportForTarget(*pip, query, task) : report(*pip, query.requirements, query, task);
    TRY(entries);
    std::vector<NeededWheel> needed;
    for (const Json& entry : *entries) {
        if (const NeededWheel wheel = neededWheelOf(entry);
            std::ranges::count(query.outlines, wheel.project, projectOfWheel) == 0) {
            needed.push_back(wheel);
        }
    }
    return needed;
}

Result<QString> Pip::build(const Environment& environment, const NeededWheel& package, const WheelQuery& query,
                           const Task& task) {
    const auto pip = choose(environment, query.index, task);
    TRY(pip);
    const auto list = writeSource(package, query);
    TRY(list);
    const QString folder = scratchFolder();
    const QStringList arguments{"wheel", "--no-deps", "--wheel-dir", nativePath(folder), "--requirement", *list};
    const auto outcome = runBuilding(*pip, arguments + query.buildOptions.value(package.project), query, task);
    TRY(outcome);
    const QFileInfoList built = QDir(folder).entryInfoList({"*.whl"});
    if (!outcome->succeeded() || built.isEmpty()) {
        return notBuilt(package.project, outcome->allText());
    }
    return built.first().filePath();
}

Result<> Pip::installFolder(const Environment& environment, const FolderPackage& package, const WheelQuery& query,
                            const QString& prefix, const Task& task) {
    const auto pip = choose(environment, query.index, task);
    TRY(pip);
    QStringList arguments{
        "install",  "--no-deps",       "--no-compile", "--no-warn-script-location", "--ignore-installed",
        "--prefix", nativePath(prefix)};
    if (package.isEditable) {
        arguments << "--editable";
    }
    const auto outcome = runBuilding(*pip, arguments << addressOf(package), query, task);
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
