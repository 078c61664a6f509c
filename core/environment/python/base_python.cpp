#include "environment/python/base_python.h"

#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/try.h"
#include "machine/probes/pe_version.h"
#include "system/disks.h"
#include "system/file_tree.h"
#include "system/programs.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

QString askPython(const QString& python, const QString& code, const Task& task,
                  std::chrono::seconds timeout = std::chrono::seconds(30)) {
    // -I, so that neither the working folder nor the user's variables change what is imported.
    const auto outcome = runProcess({.program = python,
                                     .arguments = {"-I", "-B", "-c", code},
                                     .environment = cleanVariables(QDir::tempPath()),
                                     .timeout = timeout,
                                     .logsOutput = false},
                                    task);
    return outcome && outcome->succeeded() ? outcome->output.trimmed() : QString();
}

Failed unfit(const QString& code, const QString& message) {
    return suggesting(
        suggesting(cannotBeMet(code, message, {}), {Text::tr("Name a 64-bit Python for the venv."), "base-python"}),
        {Text::tr("Use a conda environment, which brings its own Python."), "env", "conda"});
}

Result<BasePython> inspect(const QString& python, const std::optional<Version>& wanted, const Task& task) {
    const auto facts = askPythonFacts(python, task);
    if (task.isCancelled()) {
        return cancelled();
    }
    if (facts ? !facts->is64Bit : is32BitProgram(python)) {
        return unfit("python-32-bit",
                     Text::tr("%1 is a 32-bit Python, and PyTorch needs 64 bits.").arg(nativePath(python)));
    }
    if (!facts && isStoreAlias(python)) {
        return unfit("store-python-stub",
                     nativePath(python) + ": " + Text::tr("Not a Python: it only opens the Microsoft Store."));
    }
    if (!facts) {
        return unfit("no-python", Text::tr("%1 is not a working Python.").arg(nativePath(python)));
    }
    if (wanted && !wanted->covers(facts->version)) {
        return unfit(
            "python-unsupported",
            Text::tr("%1 is Python %2, not %3.").arg(nativePath(python), facts->version.text(), wanted->text()));
    }
    return BasePython{python, facts->version, facts->seedWheels};
}

} // namespace

std::optional<PythonFacts> askPythonFacts(const QString& python, const Task& task) {
    const Json facts = objectOrEmpty(askPython(python, decodeText(readResource("python/facts.py")), task).toUtf8());
    const auto version = Version::parse(textOrEmpty(facts, "version"));
    if (!version) {
        return std::nullopt;
    }
    return PythonFacts{*version, facts.value("wide", false), QDir::cleanPath(textOrEmpty(facts, "site")),
                       textsField(facts, "seeds")};
}

bool isStoreAlias(const QString& python) {
    return QDir::fromNativeSeparators(python).contains("/Microsoft/WindowsApps/", Qt::CaseInsensitive);
}

Result<BasePython> findBasePython(const QString& given, const std::optional<Version>& wanted, const Task& task) {
    if (!given.isEmpty()) {
        const QString onPath = QFile::exists(given) ? QString() : QStandardPaths::findExecutable(given);
        return inspect(onPath.isEmpty() ? QFileInfo(given).absoluteFilePath() : onPath, wanted, task);
    }
    QStringList names{"python3", "python"};
    if (wanted) {
        names.prepend("python" + wanted->firstTwoParts().text());
    }
    Result<BasePython> found =
        unfit("no-python", Text::tr("A venv needs a Python, and none was found on this computer."));
    for (QString& name : names) {
        name = QStandardPaths::findExecutable(name);
    }
    for (const QString& python : names + registeredPythons()) {
        if (!python.isEmpty() && !found) {
            found = inspect(python, wanted, task);
        }
    }
    return found;
}

Result<> createVenv(const QString& python, bool withPip, const QString& prefix, const QString& staging,
                    const QString& temporaryFolder, const Task& task) {
    Command command{python,
                    {"-I", "-B", "-m", "venv", "--prompt=" + QFileInfo(prefix).fileName()},
                    cleanVariables(temporaryFolder)};
    if (!withPip) {
        command.arguments << "--without-pip";
    }
    command.arguments << nativePath(staging);
    TRY(runTool(command, Text::tr("Python could not create the environment."), task));
    // A venv's own path is only in these. pip.exe finds its script from the end of the file, so it may get shorter.
    const QString tail = staging.sliced(prefix.size());
    for (const QFileInfo& file : entriesOf(staging + "/bin") + entriesOf(staging + "/Scripts") +
                                     QFileInfoList{QFileInfo(staging + "/pyvenv.cfg")}) {
        const QByteArray before =
            isLink(file) ? QByteArray() : readFile(file.filePath(), 16 * mebibyte).value_or(QByteArray());
        const QByteArray after = QByteArray(before).replace(tail.toUtf8(), "").replace(nativePath(tail).toUtf8(), "");
        TRY(after == before ? Result<>() : writeFile(file.filePath(), after));
    }
    return {};
}

bool importsTorch(const QString& python, const Task& task) {
    // A first import from a hard disk, under a virus scanner, takes minutes.
    return !askPython(python, "import torch; print(torch.__version__)", task, std::chrono::minutes(5)).isEmpty();
}

} // namespace torchsetup
