#pragma once

#include "environment/environment.h"
#include "launch/invocations.h"

namespace torchsetup {

// Where a script's input comes from, and where its output goes.
struct Console {
    bool isTerminal = true;   // ours, which the script then shares; otherwise a window
    bool passesOutput = true; // the script's stdout is ours, and only its stderr goes to `show`
    std::function<void(const QByteArray&)> show;
    std::function<QByteArray()> takeInput = [] { return QByteArray(); };
    std::function<bool()> hasInputEnded = [] { return false; };
};

struct ScriptEnd {
    int exitStatus = 0;
    QString output; // only its end
    QString folder; // in which the last program ran
    std::chrono::milliseconds duration{};
};

// Runs one after the other, until one fails. After a stop, the script still decides how it ends.
Result<ScriptEnd> runInvocations(const std::vector<Invocation>& invocations, const Environment& environment,
                                 const QProcessEnvironment& variables, const Console& console, const Task& task);

} // namespace torchsetup
