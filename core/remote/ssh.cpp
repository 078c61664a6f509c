#include "remote/ssh.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "base/version.h"
#include "system/host.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace torchsetup {
namespace {

// A user who accepts every key still gets no connection to a server whose key has changed.
QString hostKeyChecking(Command ssh, const Task& task) {
    static const QRegularExpression setting(R"(^stricthostkeychecking (\S+))", QRegularExpression::MultilineOption);
    ssh.arguments.prepend("-G");
    ssh.logsOutput = false;
    const QString value = setting.match(runProcess(ssh, task).value_or(ProcessOutcome()).output).captured(1);
    if (value == "false" || value == "accept-new") {
        return "accept-new";
    }
    return value == "true" ? "yes" : "ask";
}

} // namespace

QString LoginQuestion::describeKey() const {
    return Text::tr("You have not connected to this computer before. Check that its key is the one that its "
                    "administrator gave you:") +
           '\n' + text.section('\n', 0, 1).remove('\r');
}

Result<Command> sshTo(const RemoteAddress& address) {
    QString program = QStandardPaths::findExecutable("ssh", {systemLibraryFolder() + "/OpenSSH"});
    if (program.isEmpty()) {
        program = QStandardPaths::findExecutable(executableName("ssh"));
    }
    if (program.isEmpty()) {
        return fail("no-ssh", Text::tr("This computer has no ssh program."),
                    hostOs == Os::Windows
                        ? Text::tr("In Windows' Settings, open Optional features and add OpenSSH Client.")
                        : Text::tr("Install your distribution's OpenSSH client."));
    }
    Command command{program};
    if (!address.configFile.isEmpty()) {
        command.arguments << "-F" << nativePath(address.configFile);
    }
    if (address.port != 0) {
        command.arguments << "-p" << QString::number(address.port);
    }
    command.arguments << "-o" << "RemoteCommand=none" << "--" << address.name;
    return command;
}

Result<SshSession> sshSession(const RemoteAddress& address, const QString& askPipe, const Task& task) {
    static const QRegularExpression release(R"(OpenSSH\D*(\d+\.\d+))");
    auto ssh = sshTo(address);
    TRY(ssh);
    const auto banner = runProcess({ssh->program, {"-V"}}, task);
    TRY(banner);
    QStringList options{"-T", "-x"};
    for (const QString& option :
         QStringList{"StrictHostKeyChecking=" + hostKeyChecking(*ssh, task), "NumberOfPasswordPrompts=1",
                     "ServerAliveInterval=15", "ServerAliveCountMax=4"}) {
        options << "-o" << option;
    }
    ssh->arguments = options + ssh->arguments + QStringList{"sh"};
    QProcessEnvironment& variables = ssh->environment;
    if (!askPipe.isEmpty()) {
        variables.insert("SSH_ASKPASS", nativePath(commandLineProgram()));
        variables.insert(askpassVariable, askPipe);
    }
    // Before 8.4, ssh knows only the second, and uses it only when it has no terminal.
    variables.insert("SSH_ASKPASS_REQUIRE", "force");
    variables.insert("DISPLAY", variables.value("DISPLAY", "none"));
    return SshSession{*ssh, Version::parse(release.match(banner->allText()).captured(1)) < Version(8, 4)};
}

Failed sshFailure(const RemoteAddress& address, const QString& output) {
    const QString name = address.shown();
    if (output.contains("IDENTIFICATION HAS CHANGED")) {
        return fail(
            "host-key-changed",
            Text::tr("The key of %1 has changed, so this may be another computer. Nothing was sent to it.").arg(name),
            Text::tr("Ask its administrator. If the change is right, remove the old key with ssh-keygen -R."), output);
    }
    if (output.contains("Host key verification failed")) {
        return fail("host-key-unknown", Text::tr("The key of %1 was not accepted.").arg(name),
                    Text::tr("Connect once with ssh in a terminal, and check the key there."), output);
    }
    if (output.contains("Permission denied (") || output.contains("Too many authentication failures")) {
        return fail("login-refused", Text::tr("%1 did not accept the user name, password or key.").arg(name),
                    Text::tr("Check them, and try again."), output);
    }
    return fail("connection-failed", Text::tr("No connection to %1 could be made.").arg(name),
                Text::tr("Check the name and the port. From outside the campus, you may need its VPN."), output);
}

QStringList sshAliases() {
    static const QRegularExpression host(R"(^\s*Host[ \t=]+(\w[\w.-]*)(?=\s|\z))",
                                         QRegularExpression::MultilineOption |
                                             QRegularExpression::CaseInsensitiveOption);
    QStringList names;
    for (const QRegularExpressionMatch& match :
         host.globalMatch(readText(QDir::homePath() + "/.ssh/config", mebibyte).value_or(QString()))) {
        names << match.captured(1);
    }
    return names;
}

} // namespace torchsetup
