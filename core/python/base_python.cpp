#include "python/base_python.h"

#include "base/platform.h"
#include "base/text.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

QString askPython(const QString& python, const QString& code, const Task& task) {
    // -I, so that neither the working folder nor the user's variables change what is imported.
    const auto outcome = runProcess({.program = python,
                                     .arguments = {"-I", "-B", "-c", code},
                                     .environment = cleanVariables(QDir::tempPath()),
                                     .timeout = std::chrono::seconds(30),
                                     .logsOutput = false},
                                    task);
    return outcome && outcome->succeeded() ? outcome->output.trimmed() : QString();
}

Failed unfit(const QString& code, const QString& message) {
    return Failed(Error{code,
                        message,
                        Text::tr("Name a 64-bit Python with --base-python, or use --env conda."),
                        {},
                        Failure::WishesUnmet});
}

Result<BasePython> inspect(const QString& python, const std::optional<Version>& wished, const Task& task) {
    const QStringList answer =
        askPython(python, "import sys; print('%d.%d.%d' % sys.version_info[:3], sys.maxsize > 2**32)", task).split(' ');
    const auto version = Version::parse(answer.first());
    if (task.isCancelled()) {
        return cancelled();
    }
    if (!version) {
        return unfit("no-python", Text::tr("%1 is not a working Python.").arg(nativePath(python)));
    }
    if (answer.last() != "True") {
        return unfit("python-32-bit",
                     Text::tr("%1 is a 32-bit Python, and PyTorch needs 64 bits.").arg(nativePath(python)));
    }
    if (wished && !wished->covers(*version)) {
        return unfit("python-unsupported",
                     Text::tr("%1 is Python %2, not %3.").arg(nativePath(python), version->text(), wished->text()));
    }
    return BasePython{python, *version};
}

} // namespace

Result<BasePython> findBasePython(const QString& given, const std::optional<Version>& wished, const Task& task) {
    if (!given.isEmpty()) {
        const QString onPath = QFile::exists(given) ? QString() : QStandardPaths::findExecutable(given);
        return inspect(onPath.isEmpty() ? QFileInfo(given).absoluteFilePath() : onPath, wished, task);
    }
    QStringList names{"python3", "python"};
    if (wished) {
        names.prepend("python" + wished->firstTwoParts().text());
    }
    Result<BasePython> found =
        unfit("no-python", Text::tr("A venv needs a Python, and none was found on this computer."));
    for (const QString& name : names) {
        if (const QString python = QStandardPaths::findExecutable(name); !python.isEmpty() && !found) {
            found = inspect(python, wished, task);
        }
    }
    return found;
}

Result<> createVenv(const BasePython& base, const QString& prefix, const QString& temporaryFolder, const Task& task) {
    const Command command{base.executable, {"-I", "-m", "venv", nativePath(prefix)}, cleanVariables(temporaryFolder)};
    return runTool(command, Text::tr("Python could not create the environment."), task).map([](const auto&) {});
}

QString pipDefaultIndex(const QString& python, const Task& task) {
    return askPython(python, "from pip._internal.models.index import PyPI; print(PyPI.simple_url)", task);
}

} // namespace torchsetup
