#include "system/console.h"

#include "system/linux/interrupt_signals.h"

#include <csignal>
#include <semaphore.h>
#include <thread>
#include <unistd.h>

namespace torchsetup {

bool isTerminal(FILE* stream) {
    return isatty(fileno(stream)) == 1;
}

void writeText(FILE* stream, const QString& text) {
    std::fputs(text.toUtf8().constData(), stream);
    std::fflush(stream);
}

std::stop_token stopOnInterrupt() {
    // A signal handler may post a semaphore, but not run the callbacks of a stop source.
    static sem_t interrupted;
    sem_init(&interrupted, 0, 0);
    for (const int signal : interruptSignals) {
        // nohup asks us to ignore a hang-up.
        if (std::signal(signal, [](int) { sem_post(&interrupted); }) == SIG_IGN && signal == SIGHUP) {
            std::signal(signal, SIG_IGN);
        }
    }
    // A closed pipe must not end us before we have cleaned up.
    std::signal(SIGPIPE, SIG_IGN);
    std::stop_source source;
    std::thread([source]() mutable {
        while (sem_wait(&interrupted) != 0) {
        }
        source.request_stop();
    }).detach();
    return source.get_token();
}

} // namespace torchsetup
