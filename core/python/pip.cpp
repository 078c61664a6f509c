#include "python/pip.h"

#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "base/text.h"
#include "formats/wheel_name.h"

namespace torchsetup {
namespace {

Json requestOf(const WheelQuery& query) {
    QStringList arguments = query.requirements;
    arguments << (query.index.isEmpty() ? QString("--no-index") : "--index-url=" + query.index.toString());
    // pip ignores a plain-http index, such as a lab's own, unless told. It has no certificate to go unchecked.
    if (query.index.scheme() == "http") {
        arguments << "--trusted-host=" + query.index.adjusted(QUrl::RemoveUserInfo).authority();
    }
    for (const QString& folder : query.folders) {
        arguments << "--find-links=" + QUrl::fromLocalFile(folder).toString(QUrl::FullyEncoded);
    }
    if (query.reinstall) {
        arguments << "--no-deps";
    }
    const auto wheel = [](const WheelSample& each) {
        return Json{{"name", each.name}, {"path", each.path}, {"size", each.wholeSize}};
    };
    return {{"wheels", jsonArray(query.wheels, wheel)},
            {"arguments", jsonArray(arguments, std::identity())},
            {"reinstall", query.reinstall},
            {"cache", nativePath(query.cache)}};
}

std::vector<NeededWheel> wheelsOf(const Json& answer) {
    std::vector<NeededWheel> wheels;
    for (const Json& wheel : answer) {
        wheels.push_back({textField(wheel, "name"), QUrl(textField(wheel, "url")), textField(wheel, "sha256")});
        if (!WheelName::parse(wheels.back().name)) {
            throw std::invalid_argument("not a wheel: " + wheels.back().name.toStdString());
        }
    }
    return wheels;
}

} // namespace

Pip::Pip(Environment environment, QString temporaryFolder)
    : environment_(std::move(environment)), temporary_(std::move(temporaryFolder)) {}

Command Pip::command(const QStringList& arguments) const {
    Command command{environment_.python(), arguments, activated(cleanVariables(temporary_), environment_), temporary_};
    // Running pip must leave the environment as it was.
    command.environment.insert("PYTHONDONTWRITEBYTECODE", "1");
    return command;
}

Result<std::vector<NeededWheel>> Pip::listWheels(const WheelQuery& query, const Task& task) const {
    constexpr int metadataOutOfReach = 75;
    const QString script = temporary_ + "/list_wheels.py";
    const QString request = temporary_ + "/request.json";
    const QString answer = temporary_ + "/answer.json";
    Command lister = command({nativePath(script), nativePath(request), nativePath(answer)});
    if (!query.index.isEmpty()) {
        passOnProxy(lister.environment, query.index);
    }
    lister.environment.insert("PIP_RETRIES", "2"); // there are other mirrors to try
    QFile::remove(answer);
    const auto outcome = writeFile(script, readResource("python/list_wheels.py"))
                             .and_then([&] { return writeFile(request, jsonBytes(requestOf(query))); })
                             .and_then([&] { return runProcess(lister, task); });
    if (!outcome) {
        return failureOf(outcome);
    }
    if (outcome->exitCode == metadataOutOfReach) {
        return fail(sampleTooShort, {}, {});
    }
    const QString failure = Text::tr("pip could not find the packages that PyTorch needs.");
    try {
        return wheelsOf(parseJson(readFile(answer, 16 * mebibyte).value_or(QByteArray())));
    } catch (const std::exception& error) {
        return toolFailed(failure, outcome->succeeded() ? error.what() : outcome->allText());
    }
}

Result<> Pip::unpack(const QStringList& wheels, const Task& task, const QString& stagingFolder) const {
    // Compiling every module takes several times as long as unpacking. Python compiles those it uses, when it does.
    QStringList arguments{
        "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile", "--no-warn-script-location"};
    if (!stagingFolder.isEmpty()) {
        arguments << "--ignore-installed" << "--prefix" << nativePath(stagingFolder);
    }
    for (const QString& wheel : wheels) {
        arguments << nativePath(wheel);
    }
    Command installer = command(arguments);
    // It runs once for each batch of a new environment, and starts seconds sooner with its own bytecode kept.
    if (stagingFolder.isEmpty()) {
        installer.environment.remove("PYTHONDONTWRITEBYTECODE");
    }
    return runTool(installer, Text::tr("pip could not install the downloaded packages."), task).map([](const auto&) {});
}

} // namespace torchsetup
