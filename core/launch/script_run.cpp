#include "launch/script_run.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "system/live_process.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QElapsedTimer>
#include <QRegularExpression>
#include <QStandardPaths>

namespace torchsetup {
namespace {

Result<QString> findProgram(const Invocation& call, const Environment& environment,
                            const QProcessEnvironment& variables) {
    static const QRegularExpression python(R"(\A(python[\d.]*|py)(\.exe)?\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QString& name = call.words.first();
    if (name.contains(python)) {
        return environment.python();
    }
    const QString found = QDir::fromNativeSeparators(name).contains('/')
                              ? QStandardPaths::findExecutable(QDir(call.folder).absoluteFilePath(name))
                              : QStandardPaths::findExecutable(
                                    name, variables.value("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts) +
                                              (hostOs == Os::Windows ? QStringList{call.folder} : QStringList()));
    if (found.isEmpty()) {
        return fail("command-not-found", Text::tr("There is no program \"%1\" in this environment.").arg(name),
                    Text::tr("Check its spelling, or add the package that brings it."));
    }
    return found;
}

// Passes the output on, and keeps its end for the diagnosis.
class OutputSink {
public:
    explicit OutputSink(const Console& console) : console_(console) {}

    Result<> beginFile(const Invocation& call) {
        file_.close();
        file_.setFileName(call.outputFile);
        if (!call.outputFile.isEmpty() && !file_.open(call.appends ? QIODevice::Append : QIODevice::WriteOnly)) {
            return cannotWrite(call.outputFile, file_.errorString());
        }
        if (!call.isShownToo && call.kind == Invocation::Kind::Program) {
            file_.close();
        }
        return {};
    }

    void add(const QByteArray& bytes) {
        constexpr qsizetype keptBytes = 256 * 1024;
        if (bytes.isEmpty()) {
            return;
        }
        console_.show(bytes);
        if (file_.isOpen()) {
            file_.write(bytes);
            file_.flush();
        }
        tail_ += bytes;
        if (tail_.size() > 2 * keptBytes) {
            tail_ = tail_.last(keptBytes);
        }
    }

    QString takeText() { return QString::fromUtf8(std::exchange(tail_, {})); }

private:
    const Console& console_;
    QFile file_;
    QByteArray tail_;
};

int followToEnd(LiveProcess& process, const Console& console, OutputSink& sink, const Task& task) {
    // In a terminal the user can press Ctrl+C again, so a script may take its time to save.
    constexpr std::chrono::seconds graceInWindow{5};
    std::optional<QDeadlineTimer> grace;
    while (!process.exitStatus()) {
        sink.add(process.read());
        const bool hasInputEnded = console.hasInputEnded();
        if (const QByteArray input = console.takeInput(); !input.isEmpty()) {
            process.write(input);
        } else if (hasInputEnded) {
            process.closeInput();
        }
        if (task.isCancelled() && (console.isTerminal || !grace)) {
            process.interrupt();
            grace = console.isTerminal ? QDeadlineTimer(QDeadlineTimer::Forever) : QDeadlineTimer(graceInWindow);
        }
        if (grace && grace->hasExpired()) {
            return static_cast<int>(Failure::Cancelled);
        }
    }
    // A child that it has left behind may never stop writing.
    constexpr int mostReads = 64;
    QByteArray rest;
    for (int reads = 0; reads < mostReads && !(rest = process.read()).isEmpty(); ++reads) {
        sink.add(rest);
    }
    return process.exitStatus().value_or(1);
}

Result<int> runOne(const Invocation& call, const Environment& environment, QProcessEnvironment variables,
                   const Console& console, OutputSink& sink, const Task& task) {
    if (!QFileInfo(call.folder).isDir()) {
        return wrongUsage("bad-command", Text::tr("There is no folder %1.").arg(nativePath(call.folder)), {});
    }
    TRY(sink.beginFile(call));
    if (call.kind == Invocation::Kind::Echo) {
        sink.add(call.words.mid(1).join(' ').toUtf8() + '\n');
        return 0;
    }
    if (call.kind == Invocation::Kind::MakeFolders) {
        for (const QString& folder : call.words.mid(1)) {
            TRY(folder.startsWith('-') ? Result<>() : makeWritableFolder(QDir(call.folder).filePath(folder)));
        }
        return 0;
    }
    for (const auto& [name, value] : call.variables.asKeyValueRange()) {
        variables.insert(name, value);
    }
    const auto program = findProgram(call, environment, variables);
    TRY(program);
    const bool isLogged = !call.outputFile.isEmpty() && call.isShownToo;
    const auto process = LiveProcess::start(
        {*program, call.words.mid(1), variables, call.folder},
        {console.isTerminal, console.passesOutput && !isLogged, isLogged ? QString() : call.outputFile});
    TRY(process);
    return followToEnd(**process, console, sink, task);
}

} // namespace

Result<ScriptEnd> runInvocations(const std::vector<Invocation>& invocations, const Environment& environment,
                                 const QProcessEnvironment& variables, const Console& console, const Task& task) {
    QElapsedTimer clock;
    clock.start();
    OutputSink sink(console);
    ScriptEnd end;
    for (auto call = invocations.begin(); call != invocations.end() && end.exitStatus == 0; ++call) {
        if (task.isCancelled()) {
            return cancelled();
        }
        const auto status = runOne(*call, environment, variables, console, sink, task);
        TRY(status);
        end = {*status, sink.takeText(), call->folder, std::chrono::milliseconds(clock.elapsed())};
    }
    return end;
}

} // namespace torchsetup
