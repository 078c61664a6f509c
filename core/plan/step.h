#pragma once

#include "base/result.h"
#include "base/task.h"

#include <QStringList>

#include <optional>

namespace torchsetup {

struct RunState;

// What the user is shown of a step.
struct StepInfo {
    QString id; // stable, for scripts
    QString summary;
    bool downloads = false;
    bool unpacks = false;

    bool operator==(const StepInfo&) const = default;
};

// The runner takes these in order. It opens the plan's transaction before Stage, and commits it before Verify.
enum class Phase { System, Stage, Verify, Finish };

enum class OnFailure {
    Abort,  // roll back, and end with the error
    Report, // keep torch, and end with the error once the other steps have run
    Warn    // tell of it in a note
};

// One thing that is shown to the user, and the code that does it. It holds its inputs by value, so it can run again.
struct Step {
    using Action = std::function<Result<>(RunState&, const Task&)>;

    StepInfo info;
    Phase phase = Phase::Stage;
    Action run;
    // The earlier steps, by id, that must succeed first; it overlaps with the others. Without a list, it starts when
    // all earlier steps have ended.
    std::optional<QStringList> after;
    OnFailure onFailure = OnFailure::Abort;
    bool needsWorkingTorch = false;
    // What comes after it must be planned afresh.
    bool changesFacts = false;
    // It is left out of the later plans of the same operation, which would otherwise never get past its failure.
    bool isTriedOnce = false;
    // What a step of another phase must do in the transaction, such as adding files that an undo takes back. It runs
    // at the end of Stage.
    Action stageFiles;
};

} // namespace torchsetup
