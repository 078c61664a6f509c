#pragma once

#include "remote/ssh.h"
#include "remote/stream.h"
#include "system/piped_process.h"

namespace torchsetup {

// Of our program on another computer, below the user's home folder. It needs no quotes in any shell.
inline constexpr const char* remoteProgramFolder = ".cache/torch-setup/" TORCH_SETUP_VERSION;

// Our program on another computer, behind one ssh or wsl.exe. Windows' ssh cannot share a login between several.
class Connection {
public:
    // Signs in, copies the program there unless it is there already, and starts it.
    static Result<std::unique_ptr<Connection>> open(const RemoteAddress& address, const AskLogin& askLogin,
                                                    const Task& task);

    Result<> send(const Message& message);
    // Waits no longer than a moment.
    Result<std::optional<Message>> poll();
    // Sends a request, and waits for its reply.
    Result<Json> call(Json request, const Task& task);
    bool isOpen() { return !process_->hasEnded(); }

    Connection(RemoteAddress address, std::unique_ptr<PipedProcess> process)
        : address_(std::move(address)), process_(std::move(process)) {}

private:
    Result<> signIn(const QByteArray& script, const std::function<Result<>()>& answerQuestions, const Task& task);
    Result<> startProgram(const QByteArray& program, const Task& task);
    QString output();
    Failed lost();

    RemoteAddress address_;
    std::unique_ptr<PipedProcess> process_;
    MessageReader reader_;
    QByteArray errors_;
    int calls_ = 0;
};

} // namespace torchsetup
