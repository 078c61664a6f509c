#include "remote/connection.h"

#include "base/files.h"
#include "base/language.h"
#include "base/result_json.h"
#include "base/text.h"
#include "base/try.h"
#include "bundle/linux_program.h"
#include "machine/profile.h"
#include "remote/wsl.h"
#include "system/question_pipe.h"
#include "system/sha256.h"

#include <QDeadlineTimer>
#include <QUuid>

namespace torchsetup {
namespace {

// Nothing that the user has typed is in it.
QByteArray startScript(const QByteArray& program) {
    Sha256 hash;
    hash.add(program);
    return readResource("scripts/start-there.sh")
        .replace('\r', "")
        .replace("@FOLDER@", remoteProgramFolder)
        .replace("@SHA256@", hash.finish().toLatin1())
        .replace("@SIZE@", QByteArray::number(program.size()))
        .replace("@LANGUAGE@", currentLanguage().toLatin1());
}

Result<std::unique_ptr<PipedProcess>> startShell(const RemoteAddress& address, const QString& askPipe,
                                                 const Task& task) {
    if (address.isWsl()) {
        return PipedProcess::start(wslCommand(address, {"sh"}), false);
    }
    const auto ssh = sshSession(address, askPipe, task);
    TRY(ssh);
    task.log("> " + nativePath(ssh->command.program) + ' ' + ssh->command.arguments.join(' '));
    return PipedProcess::start(ssh->command, ssh->asksOnlyWithoutConsole);
}

} // namespace

Result<std::unique_ptr<Connection>> Connection::open(const RemoteAddress& address, const AskLogin& askLogin,
                                                     const Task& task) {
    const auto program = linuxProgram().and_then([](const QString& path) { return readFile(path, gibibyte); });
    TRY(program);
    task.announceWork(Text::tr("Connecting to %1...").arg(address.shown()));
    const QString pipeName = "torch-setup-" + QUuid::createUuid().toString(QUuid::Id128);
    QuestionPipe questions(pipeName);
    auto process = startShell(address, askLogin ? pipeName : QString(), task);
    TRY(process);
    auto connection = std::make_unique<Connection>(address, std::move(*process));
    // ssh would try an empty password if it got no answer, so a refusal ends it first.
    const auto answerQuestions = [&]() -> Result<> {
        if (const auto question = questions.takeQuestion()) {
            const auto answer = askLogin({QString::fromUtf8(*question).trimmed()}, task);
            TRY(answer);
            questions.answer(answer->toUtf8() + '\n');
        }
        return {};
    };
    TRY(connection->signIn(startScript(*program), answerQuestions, task));
    TRY(connection->startProgram(*program, task));
    return connection;
}

Result<> Connection::signIn(const QByteArray& script, const std::function<Result<>()>& answerQuestions,
                            const Task& task) {
    process_->write(script);
    while (!task.isCancelled()) {
        TRY(answerQuestions());
        const auto message = poll();
        if (!message) {
            return address_.isWsl() ? wslFailure(address_, output()) : sshFailure(address_, output());
        }
        if (const Message system = message->value_or(Message()); system.type() == "system") {
            if (const QString name = textOrEmpty(system.json, "name"); name != "Linux") {
                return cannotBeMet(
                    "wrong-os",
                    Text::tr("%1 runs %2, and Torch Setup can set up only Linux there.").arg(address_.shown(), name),
                    {});
            }
            return checkProcessor(textOrEmpty(system.json, "processor"));
        }
    }
    return cancelled();
}

Result<> Connection::startProgram(const QByteArray& program, const Task& task) {
    while (!task.isCancelled()) {
        const auto next = poll();
        if (!next && (output().contains("No space left") || output().contains("quota exceeded"))) {
            return diskFull(address_.shown() + ":~/" + remoteProgramFolder, output());
        }
        if (!next) {
            return fail("remote-program-failed",
                        Text::tr("Torch Setup could not be started on %1.").arg(address_.shown()),
                        Text::tr("It needs a Linux with glibc 2.17 or newer, and a home folder that allows programs."),
                        output());
        }
        const Message message = next->value_or(Message());
        if (message.type() == "hello") {
            return message.json.value("version", 0) == streamVersion ? Result<>() : formatTooNew(address_.shown());
        }
        if (message.type() == "send") {
            task.announceWork(Text::tr("Copying Torch Setup to %1...").arg(address_.shown()));
            constexpr qsizetype piece = 256 * kibibyte;
            for (qsizetype at = 0;
                 at < program.size() && !task.isCancelled() && process_->write(program.mid(at, piece)); at += piece) {
            }
        }
    }
    return cancelled();
}

// An older wsl.exe writes UTF-16, of which the error's code can still be read.
QString Connection::output() {
    errors_ += process_->readErrors();
    return QString::fromUtf8(QByteArray(reader_.otherText() + '\n' + errors_).replace('\0', "")).remove('\r').trimmed();
}

Failed Connection::lost() {
    return fail(
        "connection-lost", Text::tr("The connection to %1 was lost.").arg(address_.shown()),
        Text::tr("Try the same again. It connects to the work if that is still running, and downloads continue."),
        output());
}

Result<> Connection::send(const Message& message) {
    if (process_->write(message.encode())) {
        return {};
    }
    // So that isOpen agrees.
    for (const QDeadlineTimer wait(2000); !process_->hasEnded() && !wait.hasExpired();) {
        reader_.add(process_->read());
    }
    return lost();
}

Result<std::optional<Message>> Connection::poll() {
    if (auto message = reader_.take()) {
        return message;
    }
    const bool hadEnded = process_->hasEnded();
    const QByteArray bytes = process_->read();
    errors_ = QByteArray(errors_ + process_->readErrors()).right(16 * kibibyte);
    if (hadEnded && bytes.isEmpty()) {
        return lost();
    }
    reader_.add(bytes);
    return reader_.take();
}

Result<Json> Connection::call(Json request, const Task& task) {
    // The number tells its reply from that of an earlier call, which was cancelled.
    request["call"] = ++calls_;
    TRY(send({request}));
    while (!task.isCancelled()) {
        const auto message = poll();
        TRY(message);
        if (*message && (*message)->json.value("reply", 0) == calls_) {
            const Json& reply = (*message)->json;
            return reply.contains("error") ? Result<Json>(Failed(decodeError(reply.at("error")))) : reply;
        }
    }
    return cancelled();
}

} // namespace torchsetup
