#include "system/piped_process.h"

#include "system/linux/posix.h"

#include <csignal>
#include <poll.h>
#include <sys/wait.h>

namespace torchsetup {
namespace {

QByteArray takeFrom(Descriptor& pipe, int milliseconds) {
    constexpr qsizetype mostBytes = 1 << 16;
    if (pollfd readable{pipe.get(), POLLIN, 0}; poll(&readable, 1, milliseconds) <= 0) {
        return {};
    }
    QByteArray bytes(mostBytes, Qt::Uninitialized);
    const ssize_t count = read(pipe.get(), bytes.data(), mostBytes);
    if (count == 0) {
        pipe.reset(-1);
    }
    return bytes.first(std::max<ssize_t>(count, 0));
}

} // namespace

struct PipedProcess::State {
    pid_t child = 0;
    Descriptor input;
    Descriptor output;
    Descriptor errors;
};

PipedProcess::PipedProcess(std::unique_ptr<State> state) : state_(std::move(state)) {}

Result<std::unique_ptr<PipedProcess>> PipedProcess::start(const Command& command, bool /*hasNoConsole*/) {
    auto state = std::make_unique<State>();
    std::array<Descriptor, 3> theirs;
    openPipe(theirs[0], state->input);
    openPipe(state->output, theirs[1]);
    openPipe(state->errors, theirs[2]);
    const ExecList words(QStringList{command.program} + command.arguments);
    const ExecList variables(command.environment.toStringList());
    std::signal(SIGPIPE, SIG_IGN);
    state->child = fork();
    if (state->child == 0) {
        setsid();
        for (size_t number = 0; number < theirs.size(); ++number) {
            dup2(theirs[number].get(), static_cast<int>(number));
        }
        execve(words.get()[0], words.get(), variables.get());
        _exit(127);
    }
    if (state->child < 0) {
        return programNotStarted(command.program, qt_error_string(errno));
    }
    return std::unique_ptr<PipedProcess>(new PipedProcess(std::move(state)));
}

PipedProcess::~PipedProcess() {
    if (state_->child > 0) {
        kill(state_->child, SIGKILL); // it may not have its own group yet
        killpg(state_->child, SIGKILL);
        waitpid(state_->child, nullptr, 0);
    }
}

QByteArray PipedProcess::read() {
    constexpr int milliseconds = 20;
    return takeFrom(state_->output, milliseconds);
}

QByteArray PipedProcess::readErrors() {
    return takeFrom(state_->errors, 0);
}

bool PipedProcess::write(QByteArrayView bytes) {
    while (!bytes.isEmpty()) {
        const ssize_t count = ::write(state_->input.get(), bytes.data(), static_cast<size_t>(bytes.size()));
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.sliced(std::max<ssize_t>(count, 0));
    }
    return true;
}

bool PipedProcess::hasEnded() {
    if (state_->child > 0 && waitpid(state_->child, nullptr, WNOHANG) != 0) {
        state_->child = 0;
    }
    return state_->child == 0;
}

} // namespace torchsetup
