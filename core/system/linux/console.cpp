#include "system/console.h"

#include "system/linux/interrupt_signals.h"

#include <csignal>
#include <semaphore.h>
#include <termios.h>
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

void writeOutput(FILE* stream, const QByteArray& bytes) {
    std::fwrite(bytes.constData(), 1, static_cast<size_t>(bytes.size()), stream);
    std::fflush(stream);
}

void rewindInput() {
    static const off_t start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    lseek(STDIN_FILENO, start, SEEK_SET);
}

std::stop_token stopOnInterrupt() {
    // A signal handler may post a semaphore, but not run the callbacks of a stop source.
    static sem_t interrupted;
    sem_init(&interrupted, 0, 0);
    struct sigaction handling{};
    handling.sa_flags = SA_SIGINFO | SA_RESTART;
    handling.sa_sigaction = [](int signal, siginfo_t* sent, void*) {
        if (sent->si_code != SI_KERNEL || signal == SIGHUP) {
            signalSentToUs = signal;
        }
        sem_post(&interrupted);
    };
    for (const int signal : interruptSignals) {
        // nohup asks us to ignore a hang-up.
        if (signal != SIGHUP || std::signal(signal, SIG_IGN) != SIG_IGN) {
            sigaction(signal, &handling, nullptr);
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

void showTyping(bool shows) {
    if (termios settings{}; tcgetattr(STDIN_FILENO, &settings) == 0) {
        settings.c_lflag = shows ? settings.c_lflag | tcflag_t{ECHO} : settings.c_lflag & ~tcflag_t{ECHO};
        tcsetattr(STDIN_FILENO, TCSANOW, &settings);
    }
}

std::optional<QString> readInputLine() {
    // Byte by byte, so that the rest is left for a script, and no lock of the C library is held at the exit.
    QByteArray line;
    for (char byte = 0; read(STDIN_FILENO, &byte, 1) == 1; line += byte) {
        if (byte == '\n') {
            return QString::fromUtf8(line);
        }
    }
    return line.isEmpty() ? std::nullopt : std::optional(QString::fromUtf8(line));
}

} // namespace torchsetup
