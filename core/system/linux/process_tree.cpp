#include "system/process_tree.h"

#include "system/linux/interrupt_signals.h"

#include <QProcess>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace torchsetup {

struct ProcessTree::State {
    QProcess& process;
    pid_t group = 0;
    sigset_t usualMask{};
};

// Until its exec, Qt 6.4 runs a child in our memory on 4 kB of stack, which a signal handler would overflow. So the
// interrupts are blocked while it starts, and the child drops our handlers before it unblocks them.
ProcessTree::ProcessTree(QProcess& notYetStarted, const QString& /*unquotedTail*/) : state_(new State{notYetStarted}) {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (const int signal : interruptSignals) {
        sigaddset(&interrupts, signal);
    }
    pthread_sigmask(SIG_BLOCK, &interrupts, &state_->usualMask);
    notYetStarted.setChildProcessModifier([mask = &state_->usualMask] {
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        for (const int signal : interruptSignals) {
            // Ignoring also discards one that came before setsid.
            if (std::signal(signal, SIG_IGN) != SIG_IGN) {
                std::signal(signal, SIG_DFL);
            }
        }
        pthread_sigmask(SIG_SETMASK, mask, nullptr);
    });
}

ProcessTree::~ProcessTree() {
    pthread_sigmask(SIG_SETMASK, &state_->usualMask, nullptr);
}

void ProcessTree::adopt() {
    pthread_sigmask(SIG_SETMASK, &state_->usualMask, nullptr);
    state_->group = static_cast<pid_t>(state_->process.processId());
}

QByteArray ProcessTree::takeOutput() {
    return state_->process.readAllStandardOutput();
}

QByteArray ProcessTree::takeErrors() {
    return state_->process.readAllStandardError();
}

void ProcessTree::killAll() {
    if (state_->group > 0) {
        killpg(state_->group, SIGKILL);
    }
}

} // namespace torchsetup
