#pragma once

#include "system/process.h"

#include <memory>

namespace torchsetup {

// A program that we talk to over its input and output for a long time. Any thread may use it, one at a time.
class PipedProcess {
public:
    // It gets no terminal to ask on. On Windows it has a hidden console unless `hasNoConsole`.
    static Result<std::unique_ptr<PipedProcess>> start(const Command& command, bool hasNoConsole);
    // Ends it if it still runs.
    ~PipedProcess();
    Q_DISABLE_COPY_MOVE(PipedProcess)

    // What it has written since the last call. Only `read` waits, and for no longer than a moment.
    QByteArray read();
    QByteArray readErrors();
    // Waits until all is taken. False when the program takes no more.
    bool write(QByteArrayView bytes);
    bool hasEnded();

private:
    struct State;
    explicit PipedProcess(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace torchsetup
