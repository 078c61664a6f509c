#include "system/process.h"

#include "base/platform.h"
#include "base/text.h"
#include "system/process_tree.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QProcess>

namespace torchsetup {
namespace {

// Collects one output channel, and logs each line as it completes.
class Channel {
public:
    Channel(const Task& task, bool logged) : task_(task), logged_(logged) {}

    void append(const QByteArray& bytes) {
        bytes_ += bytes;
        for (qsizetype end = 0; logged_ && (end = bytes_.indexOf('\n', loggedUpTo_)) >= 0; loggedUpTo_ = end + 1) {
            if (const QByteArray line = bytes_.sliced(loggedUpTo_, end - loggedUpTo_).trimmed(); !line.isEmpty()) {
                task_.log("  " + QString::fromUtf8(line));
            }
        }
    }
    QString text() const { return QString::fromUtf8(bytes_); }

private:
    const Task& task_;
    bool logged_;
    QByteArray bytes_;
    qsizetype loggedUpTo_ = 0;
};

} // namespace

Result<ProcessOutcome> runProcess(const Command& command, const Task& task) {
    if (task.isCancelled()) {
        return cancelled();
    }
    task.log("> " + nativePath(command.program) + ' ' +
             (command.arguments.join(' ') + ' ' + command.unquotedTail).trimmed());
    QProcess process;
    process.setProcessEnvironment(command.environment);
    process.setWorkingDirectory(command.workingFolder);
    ProcessTree tree(process, command.unquotedTail);
    process.start(command.program, command.arguments);
    if (!process.waitForStarted(-1)) {
        return programNotStarted(command.program, process.errorString());
    }
    tree.adopt();
    process.closeWriteChannel();

    const QDeadlineTimer deadline = command.timeout ? QDeadlineTimer(*command.timeout) : QDeadlineTimer::Forever;
    Channel output(task, command.logsOutput);
    Channel errors(task, true);
    const auto drain = [&] {
        output.append(tree.takeOutput());
        errors.append(tree.takeErrors());
    };
    constexpr int pollMilliseconds = 50;
    while (process.state() != QProcess::NotRunning && !task.isCancelled() && !deadline.hasExpired()) {
        process.waitForFinished(pollMilliseconds);
        drain();
    }
    const bool interrupted = process.state() != QProcess::NotRunning;
    tree.killAll();
    process.waitForFinished();
    drain();
    if (task.isCancelled()) {
        return cancelled();
    }
    using enum ProcessOutcome::End;
    const auto end = interrupted ? TimedOut : process.exitStatus() == QProcess::CrashExit ? Crashed : Exited;
    return ProcessOutcome{end, process.exitCode(), output.text(), errors.text()};
}

Failed programNotStarted(const QString& program, const QString& detail) {
    return fail("program-not-started", Text::tr("%1 could not be started.").arg(nativePath(program)),
                Text::tr("Check that it exists, and that no antivirus program has blocked it."), detail);
}

QString commandLineProgram() {
    // The one Linux file has its version in its name, and may be renamed.
    const QString beside = QCoreApplication::applicationDirPath() + '/' + executableName("torch-setup");
    return hostOs == Os::Linux && !QFile::exists(beside) ? QCoreApplication::applicationFilePath() : beside;
}

} // namespace torchsetup
