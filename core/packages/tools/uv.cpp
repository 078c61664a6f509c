#include "packages/tools/uv.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/inventory/installed.h"
#include "packages/tools/carried_tools.h"
#include "packaging/marker.h"
#include "packaging/wheel_name.h"
#include "project/read/pylock.h"
#include "system/file_tree.h"

#include <QStandardPaths>

namespace torchsetup {
namespace {

// uv keeps the versions that it finds in the file that it is about to write.
QByteArray lockOf(const std::vector<Outline>& installed) {
    QString text = "lock-version = '1.0'\ncreated-by = 'torch-setup'\n";
    for (const Outline& each : installed) {
        text += "[[packages]]\nname = '" + each.name + "'\nversion = '" + each.versionForSolver() + "'\n";
    }
    return (installed.empty() ? text + "packages = []\n" : text).toUtf8();
}

// All of them fit. One for this very Python is the fastest, and one that is here needs no download.
const LockedFile& bestOf(const std::vector<LockedFile>& wheels) {
    return *std::ranges::max_element(wheels, {}, [](const LockedFile& wheel) {
        const WheelName name = WheelName::parse(wheel.url.fileName()).value_or(WheelName());
        return std::tuple(wheel.url.isLocalFile(), name.abiTags.startsWith("cp"), name.platformTags != "any");
    });
}

// uv has names for glibc 2.17, 2.28, and 2.31 to 2.40. Where it is not known, today's torch needs 2.28 anyway.
QString platformOf(Os os, const std::optional<Version>& glibc) {
    if (os == Os::Windows) {
        return "x86_64-pc-windows-msvc";
    }
    int minor = std::min(glibc.value_or(Version(2, 28)).part(1), 40);
    if (minor < 31) {
        minor = minor < 28 ? 17 : 28;
    }
    return "x86_64-manylinux_2_" + QString::number(minor);
}

} // namespace

QString Uv::locate() {
    if (const QString carried = carriedTool("uv"); !carried.isEmpty()) {
        return carried;
    }
    const QString here = QCoreApplication::applicationDirPath();
    return QStandardPaths::findExecutable("uv", {here + "/uv", parentOf(here) + "/lib/torch-setup"});
}

Uv::Uv(QString temporaryFolder, const InstallerMessages& messages)
    : Engine(std::move(temporaryFolder)), messages_(messages) {}

Command Uv::commandFor(const Environment& environment, const QStringList& arguments, const QString& index) const {
    Command command{locate(), QStringList{"pip"} + arguments, activated(cleanVariables(temporary()), environment),
                    temporary()};
    command.arguments << "--python" << nativePath(environment.python());
    QProcessEnvironment& variables = command.environment;
    for (const char* setting :
         {"UV_NO_CONFIG", "UV_SYSTEM_CERTS", "UV_NO_PROGRESS", "UV_NO_WRAP", "NO_COLOR", "PYTHONDONTWRITEBYTECODE"}) {
        variables.insert(setting, "1");
    }
    variables.insert("UV_PYTHON_DOWNLOADS", "never");
    variables.insert("UV_CACHE_DIR", nativePath(cacheFolder()));
    variables.insert("UV_HTTP_RETRIES", "2");                   // there are other mirrors to try
    variables.insert("UV_INDEX_STRATEGY", "unsafe-best-match"); // pip's way, which requirements files count on
    // What the user has told pip of their network holds for uv too.
    for (const auto& [pips, uvs] : {std::pair{"PIP_CERT", "SSL_CERT_FILE"},
                                    {"PIP_CLIENT_CERT", "SSL_CLIENT_CERT"},
                                    {"PIP_PROXY", "HTTPS_PROXY"},
                                    {"PIP_PROXY", "HTTP_PROXY"}}) {
        if (variables.contains(pips)) {
            variables.insert(uvs, variables.value(pips));
        }
    }
    if (!index.isEmpty()) {
        passOnProxy(variables, QUrl(index));
    }
    return command;
}

Result<ProcessOutcome> Uv::run(const Command& command, const Task& task) const {
    if (command.program.isEmpty()) {
        return fail(uvBlocked, {}, {}, "uv is not beside the program");
    }
    const auto outcome = runProcess(command, task);
    if (!outcome) {
        return outcome.error().isCancelled() ? cancelled() : fail(uvBlocked, {}, {}, outcome.error().detail);
    }
    // uv's own refusals all say "error".
    if (!outcome->succeeded() && (!outcome->errors.contains("error") || outcome->errors.contains(messages_.blocked))) {
        return fail(uvBlocked, {}, {}, outcome->allText());
    }
    return outcome;
}

// Old packages need old build tools, and a few need the newest. Offline, only the environment's own are there.
Result<ProcessOutcome> Uv::runBuilding(const Environment& environment, const QStringList& arguments,
                                       const QStringList& lines, const BuildQuery& query, const Task& task) const {
    const auto list = linesFor(query.indexes).and_then([&](const QStringList& own) { return writeList(own + lines); });
    TRY(list);
    Command command = commandFor(environment, arguments + QStringList{"--requirements", *list}, query.indexes.main);
    TRY(prepareForBuilds(command.environment, environment, query));
    if (!query.variables.isEmpty()) {
        command.environment.insert("RUST_LOG", "uv_build_frontend=debug"); // shows the build's own output as it comes
    }
    if (query.toolsAsOf.isValid()) {
        command.arguments << "--exclude-newer=" + query.toolsAsOf.toString(Qt::ISODate);
    }
    const auto torch = torchForBuilds(query);
    TRY(torch);
    for (const QStringList& constraints : {*torch + query.constraints, *torch}) {
        const auto limits = writeList(constraints);
        TRY(limits);
        Command isolated = command;
        isolated.arguments << "--build-constraints" << *limits;
        const auto outcome = run(isolated, task);
        if (!outcome || outcome->succeeded() || !outcome->errors.contains(messages_.buildNeedsUnmet)) {
            return outcome;
        }
    }
    command.arguments << "--no-build-isolation";
    return run(command, task);
}

Result<QStringList> Uv::optionsFor(const SolverTarget& target, const SolverQuery& query) const {
    // An override meets every bound, as a package must whose version is not known yet.
    std::vector<Outline> known;
    std::vector<Outline> unknown;
    for (const Outline& outline : query.fixed) {
        (outline.version.isEmpty() ? unknown : known).push_back(outline);
    }
    const auto constraints =
        linesFor(known).and_then([&](const QStringList& own) { return writeList(own + textsOf(query.constraints)); });
    TRY(constraints);
    const auto overrides = linesFor(unknown).and_then([&](const QStringList& own) { return writeList(own); });
    TRY(overrides);
    QStringList options{"--constraints", *constraints, "--overrides", *overrides};
    if (target.version) {
        options << "--python-version" << markerVariables(hostOs, target.version).value("python_full_version");
    }
    if (target.os) {
        options << "--python-platform" << platformOf(*target.os, target.glibc);
    }
    if (query.kinds.allowsPrereleases) {
        options << "--prerelease=allow";
    }
    if (query.ignoresDependencies) {
        options << "--no-deps";
    }
    if (query.asOf.isValid()) {
        options << "--exclude-newer=" + query.asOf.toString(Qt::ISODate);
        for (const auto& [name, date] : query.laterDates.asKeyValueRange()) {
            options << "--exclude-newer-package=" + name + '=' +
                           (date.isValid() ? date.toString(Qt::ISODate) : "false");
        }
    }
    return options;
}

Result<SolverAnswer> Uv::solve(const SolverTarget& target, const SolverQuery& query, const Task& task) {
    std::vector<Outline> offered = query.offered;
    std::ranges::copy(query.installed, std::back_inserter(offered));
    const auto list = linesFor(query, offered).and_then([&](const QStringList& lines) { return writeList(lines); });
    TRY(list);
    const auto options = optionsFor(target, query);
    TRY(options);
    const QString folder = scratchFolder();
    const QString lock = folder + "/pylock.toml";
    TRY(writeScratchFile(lock, lockOf(query.installed)));
    const QStringList arguments{"compile", *list, "--quiet", "--no-build-isolation", "--output-file", nativePath(lock)};
    Command command = commandFor(target.python, arguments + *options, query.indexes.main);
    TRY(forbidBuilds(command.environment));
    const auto outcome = run(command, task);
    TRY(outcome);
    if (const auto unbuilt = messages_.notBuilt.match(outcome->errors); unbuilt.hasMatch()) {
        return SolverAnswer{.unreadSource =
                                Outline{unbuilt.captured(1), unbuilt.captured().section("==", 1).remove('`')}};
    }
    if (!outcome->succeeded()) {
        return notSolved(outcome->errors);
    }
    const auto text = readText(lock, 64 * mebibyte);
    TRY(text);
    SolverAnswer answer;
    for (const LockedPackage& package : parsePylock(*text, folder)) {
        const LockedFile& file = package.wheels.empty() ? package.source : bestOf(package.wheels);
        answer.packages.push_back(
            {package.name, package.version, isOutline(file.url) ? QUrl() : file.url, file.sha256, file.size});
    }
    return answer;
}

// `uv build` takes neither a name nor a repository, so the package is installed aside, which leaves its wheel in uv's
// cache.
Result<QString> Uv::build(const Environment& environment, const SourcePackage& package, const BuildQuery& query,
                          const Task& task) {
    const QString folder = scratchFolder();
    QStringList arguments{"install", "--no-deps", "--target", nativePath(folder)};
    if (!package.requirement.contains("://")) {
        arguments << "--no-binary=" + package.name;
    }
    const auto outcome = runBuilding(environment, arguments + package.options, linesFor(package), query, task);
    TRY(outcome);
    const auto built = installedDistributions(folder);
    QStringList wheels = filesAt(QFileInfo(cacheFolder()));
    wheels.removeIf([&](const QString& path) {
        const auto name = WheelName::parse(QFileInfo(path).fileName());
        return !name || built.empty() || name->project != built.front().name ||
               name->version != built.front().version || !QFileInfo(path).isFile();
    });
    if (!outcome->succeeded() || wheels.isEmpty()) {
        return notBuilt(package.label(), outcome->errors);
    }
    return std::ranges::min(wheels, {}, &QString::size);
}

Result<> Uv::installFolder(const Environment& environment, const FolderPackage& package, const BuildQuery& query,
                           const QString& prefix, const Task& task) {
    const QStringList arguments{"install",          "--no-deps", "--no-sources",
                                "--link-mode=copy", "--prefix",  nativePath(prefix)};
    const auto outcome = runBuilding(environment, arguments, {lineFor(package)}, query, task);
    deleteFile(prefix + "/.lock");
    TRY(outcome);
    return outcome->succeeded() ? Result<>() : notInstalled(package, outcome->errors);
}

QString Uv::unpackedSourceOf(const QString& name, const QString& version) const {
    const QString tail = '/' + name + '/' + version;
    // Below sdists-vN lies a folder for PyPI, or one for other indexes with a folder for each.
    for (const QFileInfo& sources : QDir(cacheFolder()).entryInfoList({"sdists-*"})) {
        for (const QFileInfo& index : entriesOf(sources.filePath()) + entriesOf(sources.filePath() + "/index")) {
            for (const QFileInfo& revision : entriesOf(index.filePath() + tail)) {
                if (QFile::exists(revision.filePath() + "/src")) {
                    return revision.filePath() + "/src";
                }
            }
        }
    }
    return {};
}

Result<> Uv::unpack(const Environment& environment, const QStringList& wheels, const QString& staging, FileMode mode,
                    const Task& task) {
    const auto options = optionsToUnpack(wheels);
    TRY(options);
    // With no lasting cache, a linked file is the environment's alone once uv has ended.
    const QStringList arguments{"install",
                                "--no-cache",
                                "--reinstall",
                                "--prefix",
                                nativePath(staging),
                                "--link-mode",
                                mode == FileMode::Copy ? "copy" : "hardlink"};
    const auto outcome = run(commandFor(environment, arguments + *options, {}), task);
    deleteFile(staging + "/.lock");
    TRY(outcome);
    return outcome->succeeded() ? Result<>() : notUnpacked(outcome->errors);
}

} // namespace torchsetup
