#include "system/live_process.h"

#include "system/linux/interrupt_signals.h"
#include "system/linux/posix.h"

#include <QFile>

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace torchsetup {
namespace {

// Progress bars and colours need a terminal, so the program gets one of the size of ours.
void openTerminalLikeOurs(Descriptor& ours, Descriptor& theirs) {
    termios settings{};
    winsize size{};
    tcgetattr(STDERR_FILENO, &settings);
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    settings.c_oflag &= ~tcflag_t{OPOST};
    int master = -1;
    int slave = -1;
    if (openpty(&master, &slave, nullptr, &settings, &size) != 0) {
        openPipe(ours, theirs);
        return;
    }
    fcntl(master, F_SETFD, FD_CLOEXEC);
    fcntl(slave, F_SETFD, FD_CLOEXEC);
    ours.reset(master);
    theirs.reset(slave);
}

} // namespace

struct LiveProcess::State {
    pid_t child = 0;
    bool sharesTerminal = true;
    Descriptor output;
    Descriptor input;
    std::optional<int> status;
};

LiveProcess::LiveProcess(std::unique_ptr<State> state) : state_(std::move(state)) {}

Result<std::unique_ptr<LiveProcess>> LiveProcess::start(const Command& command, const Streams& streams) {
    auto state = std::make_unique<State>();
    state->sharesTerminal = streams.sharesTerminal;
    Descriptor errors;
    Descriptor input;
    Descriptor file;
    Descriptor faultToRead;
    Descriptor faultToWrite;
    if (streams.sharesTerminal && isatty(STDERR_FILENO) == 1) {
        openTerminalLikeOurs(state->output, errors);
    } else {
        openPipe(state->output, errors);
    }
    if (!streams.sharesTerminal) {
        std::signal(SIGPIPE, SIG_IGN); // it may end before it has read what was typed
        openPipe(input, state->input);
        fcntl(state->input.get(), F_SETFL, O_NONBLOCK);
    }
    if (!streams.outputFile.isEmpty()) {
        file.reset(open(QFile::encodeName(streams.outputFile).constData(), O_WRONLY | O_APPEND | O_CLOEXEC));
    }
    openPipe(faultToRead, faultToWrite);
    const int output = file.get() >= 0 ? file.get() : streams.passesOutput ? STDOUT_FILENO : errors.get();
    const ExecList words(QStringList{command.program} + command.arguments);
    const ExecList variables(command.environment.toStringList());
    const QByteArray folder = QFile::encodeName(command.workingFolder);
    state->child = fork();
    if (state->child == 0) {
        if (!streams.sharesTerminal) {
            setsid();
            dup2(input.get(), STDIN_FILENO);
        }
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        std::signal(SIGPIPE, SIG_DFL);
        dup2(output, STDOUT_FILENO);
        dup2(errors.get(), STDERR_FILENO);
        if (chdir(folder.constData()) == 0) {
            execve(words.get()[0], words.get(), variables.get());
        }
        const int fault = errno;
        std::ignore = ::write(faultToWrite.get(), &fault, sizeof fault);
        _exit(127);
    }
    int fault = errno;
    faultToWrite.reset(-1);
    if (state->child < 0) {
        return programNotStarted(command.program, qt_error_string(fault));
    }
    std::unique_ptr<LiveProcess> process(new LiveProcess(std::move(state)));
    if (::read(faultToRead.get(), &fault, sizeof fault) > 0) {
        return programNotStarted(command.program, qt_error_string(fault));
    }
    return process;
}

LiveProcess::~LiveProcess() {
    if (!state_->status) {
        kill(state_->sharesTerminal ? state_->child : -state_->child, SIGKILL);
        waitpid(state_->child, nullptr, 0);
    }
}

QByteArray LiveProcess::read() {
    constexpr int milliseconds = 20;
    constexpr qsizetype mostBytes = 1 << 16;
    pollfd readable{state_->output.get(), POLLIN, 0};
    // Once it has closed its end, only its exit is still to come.
    if (poll(&readable, 1, state_->status ? 0 : readable.fd < 0 ? 1 : milliseconds) <= 0) {
        return {};
    }
    QByteArray bytes(mostBytes, Qt::Uninitialized);
    const ssize_t count = ::read(readable.fd, bytes.data(), mostBytes);
    if (count == 0 || (count < 0 && errno != EINTR)) {
        state_->output.reset(-1);
    }
    return bytes.first(std::max<ssize_t>(count, 0));
}

void LiveProcess::write(const QByteArray& input) {
    std::ignore = ::write(state_->input.get(), input.constData(), static_cast<size_t>(input.size()));
}

void LiveProcess::closeInput() {
    state_->input.reset(-1);
}

void LiveProcess::interrupt() {
    if (!state_->sharesTerminal) {
        killpg(state_->child, SIGINT);
    } else if (const int signal = signalSentToUs.exchange(0); signal != 0) {
        kill(state_->child, signal);
    }
}

std::optional<int> LiveProcess::exitStatus() {
    constexpr int firstOfSignals = 128;
    if (int status = 0; !state_->status && waitpid(state_->child, &status, WNOHANG) > 0) {
        state_->status = WIFSIGNALED(status) ? firstOfSignals + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return state_->status;
}

} // namespace torchsetup
