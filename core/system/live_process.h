#pragma once

#include "system/process.h"

#include <memory>

namespace torchsetup {

// A program of the user's, whose output is passed on while it runs.
class LiveProcess {
public:
    struct Streams {
        bool sharesTerminal = true; // it reads our input, and Ctrl+C reaches it by itself
        bool passesOutput = true;   // its stdout is ours; otherwise it comes with its stderr
        QString outputFile;         // to which its stdout is appended instead
    };

    static Result<std::unique_ptr<LiveProcess>> start(const Command& command, const Streams& streams);
    // Ends it if it still runs.
    ~LiveProcess();
    Q_DISABLE_COPY_MOVE(LiveProcess)

    // What it has written since the last call. It waits for that no longer than a moment.
    QByteArray read();
    // Never waits: what does not fit into the pipe is lost.
    void write(const QByteArray& input);
    void closeInput();
    // As Ctrl+C does, where that has not reached it already.
    void interrupt();
    // Nothing while it runs. A signal counts as 128 and its number.
    std::optional<int> exitStatus();

private:
    struct State;
    explicit LiveProcess(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace torchsetup
