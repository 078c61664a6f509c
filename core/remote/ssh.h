#pragma once

#include "remote/address.h"
#include "system/process.h"

namespace torchsetup {

// ssh starts our program to ask for a password, and this variable tells it whom to ask in turn.
inline constexpr const char* askpassVariable = "TORCH_SETUP_ASKPASS";

// What ssh wants to know before it lets us in.
struct LoginQuestion {
    QString text; // in ssh's own words, or the server's

    // Otherwise the answer is a secret.
    bool isAboutHostKey() const { return text.contains("(yes/no"); }
    // Of a host key.
    QString describeKey() const;
};

// An error ends the attempt.
using AskLogin = std::function<Result<QString>(const LoginQuestion&, const Task&)>;

// The system's OpenSSH, with the options that name the computer.
Result<Command> sshTo(const RemoteAddress& address);

// The same for a connection of ours, which runs `sh` there.
struct SshSession {
    Command command;
    bool asksOnlyWithoutConsole = false;
};
// With no `askPipe`, the user's own SSH_ASKPASS answers.
Result<SshSession> sshSession(const RemoteAddress& address, const QString& askPipe, const Task& task);

// From what ssh printed before it gave up.
Failed sshFailure(const RemoteAddress& address, const QString& output);

// The names in the user's SSH settings.
QStringList sshAliases();

} // namespace torchsetup
