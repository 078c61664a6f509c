#include "packages/pip.h"

#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/try.h"
#include "packaging/marker.h"
#include "packaging/wheel_name.h"

#include <QDir>

namespace torchsetup {
namespace {

QStringList indexOptions(const WheelQuery& query) {
    QStringList options{query.index.isEmpty() ? QString("--no-index")
                                              : "--index-url=" + query.index.toString(QUrl::FullyEncoded)};
    options << query.options;
    // pip ignores a plain-http index, such as a lab's own, unless told. It has no certificate to go unchecked.
    for (const QString& option : options.filter("=http://")) {
        options << "--trusted-host=" + QUrl(option.section('=', 1)).adjusted(QUrl::RemoveUserInfo).authority();
    }
    for (const QString& folder : query.folders) {
        options << "--find-links=" + QUrl::fromLocalFile(folder).toString(QUrl::FullyEncoded);
    }
    return options;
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

Json requestOf(const WheelQuery& query) {
    QStringList arguments = query.requirements + indexOptions(query);
    arguments << (query.allowsSources && !query.target ? "--prefer-binary" : "--only-binary=:all:");
    Json markers = Json::object();
    if (query.target) {
        const auto& [os, python] = *query.target;
        arguments << targetOptions(os, python);
        const auto variables = markerVariables(os, python);
        for (const auto& [name, value] : variables.asKeyValueRange()) {
            markers[name.toStdString()] = value;
        }
    }
    if (query.reinstall) {
        arguments << "--no-deps";
    }
    const auto wheel = [](const WheelTail& each) {
        return Json{{"name", each.name}, {"path", each.path}, {"size", each.wholeSize}};
    };
    return {{"wheels", jsonArray(query.wheels, wheel)},
            {"arguments", jsonArray(arguments, std::identity())},
            {"ignore_installed", query.reinstall || query.target},
            {"markers", markers},
            {"cache", nativePath(query.cache)}};
}

std::vector<NeededWheel> wheelsOf(const Json& answer) {
    std::vector<NeededWheel> wheels;
    for (const Json& wheel : answer) {
        wheels.push_back({textField(wheel, "name"), QUrl(textField(wheel, "url")), textField(wheel, "sha256")});
        if (!wheels.back().name.isEmpty() && !WheelName::parse(wheels.back().name)) {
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
    TRY(writeFile(script, readResource("python/list_wheels.py")));
    TRY(writeFile(request, jsonBytes(requestOf(query))));
    const auto outcome = runProcess(lister, task);
    TRY(outcome);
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

Result<> Pip::unpack(const QStringList& wheels, const QString& stagingFolder, Bytecode bytecode,
                     const Task& task) const {
    // Compiling every module takes several times as long as unpacking. Python compiles those it uses, when it does.
    QStringList arguments{
        "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile", "--no-warn-script-location"};
    arguments << "--ignore-installed" << "--prefix" << nativePath(stagingFolder);
    for (const QString& wheel : wheels) {
        arguments << nativePath(wheel);
    }
    Command installer = command(arguments);
    if (bytecode == Bytecode::Kept) {
        installer.environment.remove("PYTHONDONTWRITEBYTECODE");
    }
    return runTool(installer, Text::tr("pip could not install the downloaded packages."), task).map([](const auto&) {});
}

Result<QString> Pip::buildWheel(const QUrl& source, const WheelQuery& query, const Task& task) const {
    const QString folder = temporary_ + "/built-" + QString::number(qHash(source), 16);
    const auto built = [&] { return QDir(folder).entryInfoList({"*.whl"}).value(0).filePath(); };
    if (!built().isEmpty()) {
        return built();
    }
    Command builder =
        command(QStringList{"-m", "pip", "wheel", "--no-deps", "--wheel-dir", nativePath(folder), source.toString()} +
                indexOptions(query));
    passOnProxy(builder.environment, query.index);
    const QString failure =
        Text::tr("%1 has no wheel for this computer, and could not be built.").arg(source.fileName());
    return runTool(builder, failure, task).map([&](const auto&) { return built(); });
}

Result<> Pip::rewriteLaunchers(const QString& stagingFolder, const Task& task) const {
    const QString code = "import sys; from pip._vendor.distlib.scripts import ScriptMaker; "
                         "maker = ScriptMaker(None, sys.argv[1]); maker.clobber = True; "
                         "maker.variants = {'', 'X'}; maker.make('pip = pip._internal.cli.main:main')";
    return runTool(command({"-c", code, nativePath(stagingFolder + (hostOs == Os::Windows ? "/Scripts" : "/bin"))}),
                   Text::tr("pip.exe could not be set up."), task)
        .map([](const auto&) {});
}

Result<> Pip::precompile(const QString& folder, const Task& task) const {
    Command compiler = command({"-m", "compileall", "-qq", "-j", "0", nativePath(folder)});
    return runProcess(compiler, task).map([](const auto&) {});
}

} // namespace torchsetup
