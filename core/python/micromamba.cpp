#include "python/micromamba.h"

#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "base/text.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

Json documentOf(const ProcessOutcome& outcome) {
    const Json document = Json::parse(outcome.output.toStdString(), nullptr, false);
    return document.is_object() ? document : Json::object();
}

// With --json, micromamba puts its complaints in the document.
Result<Json> runForJson(const Command& command, const QString& failureMessage, const Task& task) {
    const auto outcome = runProcess(command, task);
    if (!outcome) {
        return failureOf(outcome);
    }
    const Json document = documentOf(*outcome);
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

CondaPackage packageOf(const Json& record) {
    CondaPackage package{record.at("subdir").get<QString>(), record.at("fn").get<QString>(),
                         QUrl(record.at("url").get<QString>()), textField(record, "sha256"),
                         record.value("size", qint64{0})};
    // Both become parts of a path.
    static const QRegularExpression plainName(R"(\A\w[\w.+!-]*\z)");
    if (!package.subdir.contains(plainName) || !package.fileName.contains(plainName)) {
        throw std::invalid_argument("unsafe package name " + package.fileName.toStdString());
    }
    return package;
}

} // namespace

QString condaSubdir() {
    return hostOs == Os::Windows ? "win-64" : "linux-64";
}

QString Micromamba::locate() {
    const QString shipped =
        QStandardPaths::findExecutable("micromamba", {QCoreApplication::applicationDirPath() + "/micromamba"});
    return shipped.isEmpty() ? QStandardPaths::findExecutable("micromamba") : shipped;
}

Micromamba::Micromamba(QString rootFolder, QString temporaryFolder)
    : root_(std::move(rootFolder)), temporary_(std::move(temporaryFolder)) {}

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

Result<std::vector<CondaPackage>> Micromamba::solve(const Version& python, const QString& channel, bool offline,
                                                    const Task& task) const {
    QStringList arguments{"create",
                          "--dry-run",
                          "--yes",
                          "--prefix",
                          nativePath(temporary_ + "/unused"),
                          "--override-channels",
                          "--channel",
                          channel,
                          "python=" + python.text(),
                          "pip"};
    if (offline) {
        arguments << "--offline";
    }
    if (hostOs == Os::Windows) {
        // Windows' own certificate store. Its revocation servers are often out of reach, and micromamba has no
        // setting between ignoring them and failing.
        arguments << "--ssl-verify" << "<system>" << "--ssl-no-revoke";
    }
    Command solver = command(arguments);
    if (hostOs == Os::Windows && !offline) {
        passOnProxy(solver.environment, channelUrl(channel, task));
    }
    const QString failure = Text::tr("Python %1 could not be found on %2.").arg(python.text(), channel);
    return runForJson(solver, failure, task).and_then([&](const Json& answer) -> Result<std::vector<CondaPackage>> {
        try {
            std::vector<CondaPackage> packages;
            // FETCH leaves out what micromamba has cached.
            for (const Json& record : answer.at("actions").at("LINK")) {
                packages.push_back(packageOf(record));
            }
            return packages;
        } catch (const std::exception& error) {
            return toolFailed(failure, error.what());
        }
    });
}

Result<> Micromamba::link(const std::vector<CondaPackage>& packages, const QString& folder, const QString& prefix,
                          const Task& task) const {
    QStringList lines{"@EXPLICIT"};
    for (const CondaPackage& package : packages) {
        lines << "./" + package.subdir + '/' + package.fileName +
                     (package.sha256.isEmpty() ? "" : '#' + package.sha256);
    }
    const QString list = temporary_ + "/explicit.txt";
    // `install` into an empty environment, because `create` deletes whatever is in the prefix.
    Command linker = command({"install", "--yes", "--offline", "--no-pyc", "--no-shortcuts", "--prefix",
                              nativePath(prefix), "--file", nativePath(list)});
    linker.workingFolder = folder;
    QDir().mkpath(prefix + "/conda-meta");
    return writeFile(list, lines.join('\n').toUtf8() + '\n')
        .and_then([&] { return writeFile(prefix + "/conda-meta/history", {}); })
        .and_then([&] { return runForJson(linker, Text::tr("The conda environment could not be created."), task); })
        .map([](const Json&) {});
}

} // namespace torchsetup
