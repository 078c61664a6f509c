#include "packages/tools/uv.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/inventory/installed.h"
#include "packaging/marker.h"
#include "packaging/wheel_name.h"
#include "project/read/pylock.h"
#include "system/file_tree.h"

#include <QStandardPaths>

namespace torchsetup {
namespace {

// uv locks the folder that it solves for, and leaves a file there. So it is shown a folder that has just the
// environment's metadata.
Result<> copyMetadata(const Environment& environment, const QString& folder) {
    for (const QString& site : sitePackagesIn(environment.prefix)) {
        for (const Distribution& each : installedDistributions(site)) {
            const QString headers = metadataOfRecord(each.infoFolder).remove('\r').section("\n\n", 0, 0);
            if (!headers.isEmpty() && PackageVersion::parse(each.version)) {
                const QString name = QString(each.name).replace('-', '_') + '-' + each.version;
                TRY(writeScratchFile(folder + '/' + name + ".dist-info/METADATA", headers.toUtf8() + '\n'));
            }
        }
    }
    return {};
}

// All of them fit. One for this very Python is the fastest, and one that is here needs no download.
const LockedFile& bestOf(const std::vector<LockedFile>& wheels) {
    return *std::ranges::max_element(wheels, {}, [](const LockedFile& wheel) {
        const WheelName name = WheelName::parse(wheel.url.fileName()).value_or(WheelName());
        return std::tuple(wheel.url.isLocalFile(), name.abiTags.startsWith("cp"), name.platformTags != "any");
    });
}

// Those that an index offers only as source, or that uv failed to build.
QStringList sourcePackagesIn(const Result<std::vector<NeededWheel>>& answer, const InstallerMessages& messages) {
    QStringList projects;
    if (!answer) {
        projects << messages.notBuilt.match(answer.error().detail).captured(1);
    }
    for (const NeededWheel& package : answer.value_or(std::vector<NeededWheel>())) {
        projects << (package.source.contains(" @ ") || package.source.isEmpty() ? QString() : package.project);
    }
    projects.removeAll(QString());
    return projects;
}

} // namespace

QString Uv::locate() {
    const QString here = QCoreApplication::applicationDirPath();
    return QStandardPaths::findExecutable("uv", {here + "/uv", parentOf(here) + "/lib/torch-setup"});
}

Uv::Uv(QString temporaryFolder, const InstallerMessages& messages)
    : Engine(std::move(temporaryFolder)), messages_(messages) {}

Result<ProcessOutcome> Uv::run(const Environment& environment, const QStringList& arguments, const WheelQuery& query,
                               const Task& task) const {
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
    if (!query.index.isEmpty()) {
        passOnProxy(variables, query.index);
    }
    if (query.allowsSources) {
        TRY(prepareForBuilds(variables, environment, query));
    }
    if (!query.buildVariables.isEmpty()) {
        variables.insert("RUST_LOG", "uv_build_frontend=debug"); // shows the build's own output as it comes
    }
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
Result<ProcessOutcome> Uv::runBuilding(const Environment& environment, QStringList arguments, const WheelQuery& query,
                                       const Task& task) const {
    const auto sources = sourceOptions(query);
    TRY(sources);
    arguments << *sources;
    const auto torch = torchForBuilds(query);
    TRY(torch);
    if (query.allowsSources && !query.runsNoCode) {
        for (const QStringList& constraints : {*torch + query.buildConstraints, *torch}) {
            const auto list = writeList(constraints);
            TRY(list);
            const auto outcome = run(environment, arguments + QStringList{"--build-constraints", *list}, query, task);
            if (!outcome || outcome->succeeded() || !outcome->errors.contains(messages_.buildNeedsUnmet)) {
                return outcome;
            }
        }
    }
    return run(environment, arguments << "--no-build-isolation", query, task);
}

Result<ProcessOutcome> Uv::runSolver(const Environment& environment, QStringList arguments,
                                     const QStringList& requirements, const WheelQuery& query, const Task& task) const {
    const auto list = writeList(requirements);
    TRY(list);
    arguments << *list;
    if (!query.allowsSources) {
        arguments << "--only-binary=:all:";
    }
    if (query.target) {
        const auto& [os, python] = *query.target;
        // torch itself needs glibc 2.28.
        arguments << "--python-version" << markerVariables(os, python).value("python_full_version")
                  << "--python-platform" << (os == Os::Windows ? "x86_64-pc-windows-msvc" : "x86_64-manylinux_2_28");
    }
    const auto outcome = runBuilding(environment, arguments, query, task);
    if (outcome && !outcome->succeeded()) {
        return notSolved(outcome->errors);
    }
    return outcome;
}

Result<Uv::Pins> Uv::pinsToAdd(const Environment& environment, const WheelQuery& query, const Task& task) const {
    const QString installed = scratchFolder();
    if (!query.target && !query.reinstall) {
        TRY(copyMetadata(environment, installed));
    }
    QStringList requirements = query.requirements;
    for (const QString& outline : query.outlines) {
        requirements << projectOfWheel(outline) + " @ " + QUrl::fromLocalFile(outline).toString(QUrl::FullyEncoded);
    }
    QStringList arguments{"install", "--dry-run", "--target", nativePath(installed)};
    if (query.reinstall) {
        arguments << "--no-deps";
    }
    if (!query.constraints.isEmpty()) {
        const auto list = writeList(query.constraints);
        TRY(list);
        arguments << "--constraints" << *list;
    }
    const auto outcome = runSolver(environment, arguments << "--requirements", requirements, query, task);
    TRY(outcome);
    // uv's JSON form of this list leaves out the addresses.
    static const QRegularExpression added(R"(^ [+~] ([\w.-]+)(?:==(\S+))?(?| @ (\S+)| \(from (\S+)\))?\r?$)",
                                          QRegularExpression::MultilineOption);
    Pins pins;
    for (const auto& line : added.globalMatch(outcome->errors)) {
        pins.insert(line.captured(1),
                    line.captured(1) + (line.hasCaptured(3) ? " @ " + line.captured(3) : "==" + line.captured(2)));
    }
    // As they were written, since uv hides passwords.
    for (const QString& text : query.constraints + query.requirements) {
        if (const auto asked = Requirement::parse(text); asked && !asked->url.isEmpty() && pins.contains(asked->name)) {
            pins.insert(asked->name, asked->name + " @ " + asked->url);
        }
    }
    for (const QString& outline : query.outlines) {
        pins.remove(projectOfWheel(outline));
    }
    return pins;
}

// Only `install` heeds what is installed, and only `compile` tells the files.
Result<std::vector<NeededWheel>> Uv::solveOnce(const Environment& environment, const WheelQuery& query,
                                               const Task& task) const {
    const auto pins = pinsToAdd(environment, query, task);
    TRY(pins);
    if (pins->isEmpty()) {
        return {};
    }
    const QString folder = scratchFolder();
    const QString lock = folder + "/pylock.toml";
    TRY(runSolver(environment, {"compile", "--quiet", "--no-deps", "--output-file", nativePath(lock)}, pins->values(),
                  query, task));
    const auto text = readText(lock, 64 * mebibyte);
    TRY(text);
    std::vector<NeededWheel> needed;
    for (const LockedPackage& package : parsePylock(*text, folder)) {
        if (package.wheels.empty()) {
            needed.push_back({.project = package.name, .source = pins->value(package.name)});
        } else {
            const LockedFile& wheel = bestOf(package.wheels);
            needed.push_back({package.name, wheel.url, wheel.sha256, wheel.size, {}, package.version});
        }
    }
    return needed;
}

// A beginner has no compiler, so an older version that has a wheel beats a newer one that has none. uv has no such
// preference, so it is asked again for each package that it would build.
Result<std::vector<NeededWheel>> Uv::solve(const Environment& environment, const WheelQuery& query, const Task& task) {
    WheelQuery narrowed = query;
    auto best = solveOnce(environment, narrowed, task);
    for (QStringList tried; !task.isCancelled();) {
        QStringList sources = sourcePackagesIn(best, messages_);
        sources.removeIf([&](const QString& project) { return tried.contains(project); });
        if (sources.isEmpty()) {
            return best;
        }
        tried << sources.first();
        narrowed.options << "--only-binary=" + sources.first();
        const auto other = solveOnce(environment, narrowed, task);
        // An answer without the package has gone back to some ancient release of what needs it.
        if (other ? std::ranges::count(*other, sources.first(), &NeededWheel::project) > 0
                  : !best && !sourcePackagesIn(other, messages_).isEmpty()) {
            best = other;
        } else {
            narrowed.options.removeLast();
        }
    }
    return cancelled();
}

// `uv build` takes neither a name nor a repository, so the package is installed aside, which leaves its wheel in uv's
// cache.
Result<QString> Uv::build(const Environment& environment, const NeededWheel& package, const WheelQuery& query,
                          const Task& task) {
    const auto list = writeSource(package, query);
    TRY(list);
    const QString folder = scratchFolder();
    const QStringList arguments{"install", "--no-deps", "--target", nativePath(folder), "--requirements", *list};
    const auto outcome = runBuilding(environment, arguments + query.buildOptions.value(package.project), query, task);
    TRY(outcome);
    const auto built = installedDistributions(folder);
    QStringList wheels = filesAt(QFileInfo(cacheFolder()));
    wheels.removeIf([&](const QString& path) {
        const auto name = WheelName::parse(QFileInfo(path).fileName());
        return !name || built.empty() || name->project != built.front().name ||
               name->version != built.front().version || !QFileInfo(path).isFile();
    });
    if (!outcome->succeeded() || wheels.isEmpty()) {
        return notBuilt(package.project, outcome->errors);
    }
    return std::ranges::min(wheels, {}, &QString::size);
}

Result<> Uv::installFolder(const Environment& environment, const FolderPackage& package, const WheelQuery& query,
                           const QString& prefix, const Task& task) {
    QStringList arguments{"install", "--no-deps", "--no-sources",    "--link-mode",
                          "copy",    "--prefix",  nativePath(prefix)};
    if (package.isEditable) {
        arguments << "--editable";
    }
    const auto outcome = runBuilding(environment, arguments << addressOf(package), query, task);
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
    const auto outcome = run(environment, arguments + *options, {}, task);
    deleteFile(staging + "/.lock");
    TRY(outcome);
    return outcome->succeeded() ? Result<>() : notUnpacked(outcome->errors);
}

} // namespace torchsetup
