#include "packages/conda/micromamba.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/environment.h"
#include "environment/integration/user_conda.h"
#include "packages/tools/carried_tools.h"
#include "system/file_tree.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

// The C++ library names the call in English, whatever the language of the rest.
const QRegularExpression& fileError() {
    static const QRegularExpression call(R"(\b(remove(_all)?|rename|copy(_file)?): )");
    return call;
}

// With --json, micromamba puts its complaints in the document.
Result<Json> runForJson(const Command& command, const QString& failureMessage, const Task& task) {
    const auto outcome = runProcess(command, task);
    if (!outcome) {
        return failureOf(outcome);
    }
    const Json document = objectOrEmpty(outcome->output.toUtf8());
    if (outcome->succeeded() && document.value("success", true)) {
        return document;
    }
    QStringList complaints{document.empty() ? outcome->allText() : outcome->errors};
    for (const Json& entry : document.value("log_history", Json::array())) {
        complaints << textField(entry, "message");
    }
    for (const Json& problem : document.value("solver_problems", Json::array())) {
        complaints << problem.get<QString>();
    }
    complaints.removeDuplicates();
    task.log(complaints.join('\n').trimmed());
    return toolFailed(failureMessage, complaints.join('\n').trimmed());
}

// micromamba does not wait for a virus scanner that holds one of its files: it fails, or crashes without a word. What
// it has fetched or unpacked is in its cache for the next try.
template <class Try, class MayBeHeldFile>
Result<Json> withRetries(const Try& attempt, const MayBeHeldFile& mayBeHeldFile, const Task& task) {
    constexpr int mostRetries = hostOs == Os::Windows ? 4 : 0;
    Result<Json> answer = attempt(false);
    for (int retry = 1;
         retry <= mostRetries && !answer && answer.error().code == codes::toolFailed && mayBeHeldFile(answer.error());
         ++retry) {
        answer = task.sleep(std::chrono::seconds(retry)) ? attempt(true) : cancelled();
    }
    return answer;
}

// An explicit list leaves each record with a file:// channel, and with dependencies that the channel has since
// corrected.
Result<> restoreOrigin(const CondaPackage& package, const QString& prefix) {
    static const QRegularExpression ending(R"(\.(conda|tar\.bz2)\z)");
    const QString path = prefix + "/conda-meta/" + QString(package.fileName).replace(ending, ".json");
    Json record = objectInFile(path, 256 * mebibyte);
    if (record.empty() || package.url.isLocalFile()) {
        return {};
    }
    record.update(package.origin);
    record["url"] = withoutCredentials(package.url.toString(QUrl::FullyEncoded));
    return writeFile(path, jsonBytes(record));
}

Result<> linkOrCopy(const QString& from, const QString& to) {
    if (isSameFile(from, to)) {
        return {};
    }
    deleteFile(to);
    return linkFile(from, to) ? Result<>() : copyFile(from, to);
}

// micromamba would list every package as asked for by name, at an address that leads nowhere. conda would then hold
// each at its version, and put them all into an export.
QByteArray historyOf(const std::vector<CondaPackage>& packages) {
    static const QRegularExpression ending(R"(\.(conda|tar\.bz2)\z)");
    QStringList lines{"==> " + QDateTime::currentDateTime().toString("yyyy-MM-dd HH:mm:ss") + " <==",
                      "# cmd: torch-setup"};
    Json specs = Json::array();
    for (const CondaPackage& package : packages) {
        const QString channel = package.url.isLocalFile() ? QString() : textField(package.origin, "channel") + "::";
        lines << '+' + channel + QString(package.fileName).remove(ending);
        if (package.name == "python" || package.name == "pip") {
            specs.push_back(package.name == "pip" ? "pip" : "python=" + package.version.section('.', 0, 1));
        }
    }
    return (lines << "# update specs: " + QString::fromStdString(specs.dump())).join('\n').toUtf8() + '\n';
}

void describeTarget(const CondaQuery& query, Command& solver) {
    // Without these, it quietly picks older packages for another system.
    if (query.os != hostOs || query.isForOtherComputer) {
        solver.arguments << "--platform" << condaSubdir(query.os);
        const QStringList onLinux{"GLIBC=2.17", "LINUX=3.10", "ARCHSPEC=x86_64"};
        for (const QString& setting : query.os == Os::Windows ? QStringList{"WIN=10"} : onLinux) {
            solver.environment.insert("CONDA_OVERRIDE_" + setting.section('=', 0, 0), setting.section('=', 1));
        }
    }
    if (query.driverCuda) {
        solver.environment.insert("CONDA_OVERRIDE_CUDA", query.driverCuda->text());
    }
}

// What `micromamba create --file` takes. `base` is the address of the packages' folder.
QByteArray explicitList(const std::vector<CondaPackage>& packages, const QString& base) {
    QStringList lines{"@EXPLICIT"};
    for (const CondaPackage& package : packages) {
        lines << base + '/' + package.subdir + '/' + package.fileName +
                     (package.sha256.isEmpty() ? "" : '#' + package.sha256);
    }
    return lines.join('\n').toUtf8() + '\n';
}

} // namespace

CondaPackage CondaPackage::fromRecord(const Json& record) {
    CondaPackage package{record.at("name"),
                         record.at("version"),
                         record.at("subdir"),
                         record.at("fn"),
                         QUrl(record.at("url").get<QString>()),
                         textField(record, "sha256"),
                         amountField(record, "size").value_or(0)};
    // Both become parts of a path.
    static const QRegularExpression plainName(R"(\A\w[\w.+!-]*\z)");
    if (!package.subdir.contains(plainName) || !package.fileName.contains(plainName)) {
        throw std::invalid_argument("unsafe package name " + package.fileName.toStdString());
    }
    for (const char* key : {"depends", "constrains"}) {
        package.origin[key] = jsonArray(textsField(record, key), std::identity());
    }
    package.origin["channel"] =
        withoutCredentials(package.url.resolved(QUrl(".")).toString(QUrl::RemoveUserInfo | QUrl::StripTrailingSlash));
    return package;
}

Json CondaPackage::toRecord() const {
    return {{"name", name},
            {"version", version},
            {"subdir", subdir},
            {"fn", fileName},
            {"url", url.toString(QUrl::RemoveUserInfo)},
            {"sha256", sha256},
            {"size", size},
            {"depends", origin.at("depends")},
            {"constrains", origin.at("constrains")}};
}

QString condaSubdir(Os os) {
    return os == Os::Windows ? "win-64" : "linux-64";
}

QString Micromamba::locate() {
    if (const QString carried = carriedTool("micromamba"); !carried.isEmpty()) {
        return carried;
    }
    const QString shipped = QStandardPaths::findExecutable(
        "micromamba", {QCoreApplication::applicationDirPath() + "/micromamba", QCoreApplication::applicationDirPath()});
    return shipped.isEmpty() ? QStandardPaths::findExecutable("micromamba") : shipped;
}

Micromamba::Micromamba(QString rootFolder, QString unpackedFolder, QString temporaryFolder)
    : root_(std::move(rootFolder)), unpacked_(std::move(unpackedFolder)), temporary_(std::move(temporaryFolder)) {}

QString Micromamba::unpackFolderIn(const QString& unpackedFolder) {
    return unpackedFolder + "/file/c";
}

Command Micromamba::command(const QStringList& arguments) const {
    Command command{.program = locate(),
                    .arguments = arguments + QStringList{"--json", "--no-rc", "--root-prefix", nativePath(root_)},
                    .environment = cleanVariables(temporary_),
                    .logsOutput = false};
    command.environment.insert("CONDA_PKGS_DIRS", nativePath(root_ + "/pkgs"));
    command.environment.insert("XDG_CACHE_HOME", nativePath(root_ + "/cache"));
    return command;
}

QUrl Micromamba::channelUrl(const QString& channel, const Task& task) const {
    if (channel.contains("://")) {
        return channel;
    }
    const auto settings = runForJson(command({"config", "list", "--all"}), {}, task);
    return settings ? QUrl(textField(*settings, "channel_alias") + '/' + channel) : QUrl();
}

Result<CondaSolution> Micromamba::solve(const CondaQuery& query, const Task& task) const {
    QStringList arguments{"create", "--prefix", nativePath(temporary_ + "/unused")};
    if (!query.existingPrefix.isEmpty()) {
        arguments = {"install", "--prefix", nativePath(query.existingPrefix)};
    }
    arguments << "--dry-run" << "--yes" << "--override-channels" << "--channel-priority" << "flexible";
    // In a file that only we can read, since a channel's address may hold a password. JSON is YAML too.
    const ScratchFolder own(temporary_ + "/XXXXXX");
    const Json wanted{{"channels", jsonArray(query.channels, std::identity())},
                      {"dependencies", jsonArray(query.specs, std::identity())}};
    TRY(writeScratchFile(own.filePath("wanted.yml"), jsonBytes(wanted)));
    arguments << "--file" << nativePath(own.filePath("wanted.yml"));
    if (query.offline) {
        arguments << "--offline";
    }
    if (hostOs == Os::Windows) {
        // Windows' own certificate store. Its revocation servers are often out of reach, and micromamba has no
        // setting between ignoring them and failing.
        arguments << "--ssl-verify" << "<system>" << "--ssl-no-revoke";
    }
    Command solver = command(arguments);
    solver.environment.insert("PYTHONDONTWRITEBYTECODE", "1"); // it runs an existing environment's pip
    describeTarget(query, solver);
    if (hostOs == Os::Windows && !query.offline) {
        passOnProxy(solver.environment, channelUrl(query.channels.last(), task));
    }
    const QString failure = Text::tr("conda could not find %1 on %2.")
                                .arg(query.specs.join(' '), withoutCredentials(query.channels.join(", ")));
    const auto attempt = [&](bool isRetry) {
        Command each = solver;
        each.arguments << (isRetry ? QStringList{"--repodata-ttl", "600"} : QStringList());
        return runForJson(each, failure, task);
    };
    const auto metHeldFile = [](const Error& error) {
        return error.detail.isEmpty() || error.detail.contains(fileError());
    };
    const auto answer = withRetries(attempt, metHeldFile, task);
    TRY(answer);
    try {
        CondaSolution solution;
        const Json actions =
            query.existingPrefix.isEmpty() ? answer->at("actions") : answer->value("actions", Json::object());
        // FETCH leaves out what micromamba has cached.
        for (const Json& record : actions.value("LINK", Json::array())) {
            solution.packages.push_back(CondaPackage::fromRecord(record));
        }
        for (const Json& record : actions.value("UNLINK", Json::array())) {
            solution.replaced << textField(record, "name");
        }
        return solution;
    } catch (const std::exception& error) {
        return toolFailed(failure, error.what());
    }
}

Result<> Micromamba::link(const std::vector<CondaPackage>& packages, const QString& folder, const QString& prefix,
                          const LinkOptions& options, const Task& task) const {
    const QString list = temporary_ + "/explicit.txt";
    Command linker = command({"create", "--yes", "--offline", "--no-pyc", "--no-shortcuts", "--prefix",
                              nativePath(prefix), "--file", nativePath(list)});
    linker.environment.insert("CONDA_PKGS_DIRS", nativePath(unpacked_));
    if (!options.finalPrefix.isEmpty()) {
        linker.arguments << "--relocate-prefix" << nativePath(options.finalPrefix);
    }
    if (options.copies) {
        linker.arguments << "--always-copy";
    }
    // micromamba names a package's folder after its address, so the real one would put the cache's path in twice.
    // It gets a short address that leads nowhere, and finds the package already in its cache under that.
    for (const CondaPackage& package : packages) {
        const QString name = '/' + package.subdir + '/' + package.fileName;
        TRY(linkOrCopy(folder + name, unpackFolderIn(unpacked_) + name));
    }
    TRY(writeFile(list, explicitList(packages, "file:///c")));
    // It refuses a folder that is there, or else deletes it itself.
    const auto attempt = [&](bool /*isRetry*/) -> Result<Json> {
        if (!deleteScratchFolder(prefix)) {
            return cannotWrite(prefix, {});
        }
        return runForJson(linker, Text::tr("The conda environment could not be created."), task);
    };
    const auto linked = withRetries(attempt, [](const Error&) { return true; }, task);
    setKnownToConda(prefix, false);
    TRY(linked);
    for (const CondaPackage& package : packages) {
        TRY(restoreOrigin(package, prefix));
    }
    return writeFile(prefix + "/conda-meta/history", historyOf(packages));
}

} // namespace torchsetup
