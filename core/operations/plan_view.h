#pragma once

#include "base/json.h"
#include "base/result.h"
#include "models/model.h"
#include "packaging/install_rules.h"
#include "plan/step.h"
#include "project/code/findings.h"

namespace torchsetup {

// A plan as the user sees it and agrees to it. It is plain data, and both front ends draw it.
struct PlanView {
    QString title; // the build of torch; empty for a plan that has none
    QString reason;
    QString prefix;
    std::vector<StepInfo> steps;
    std::vector<PlannedPackage> packages;
    std::vector<Note> notes;
    QStringList manualCommands;
    QStringList links; // for a download manager: the best address of each of torch's wheels and GPU libraries
    qint64 downloadBytes = 0;
    qint64 diskBytes = 0;
    qint64 freedBytes = 0;
    bool removesEnvironment = false;
    bool isProvisional = false; // its packages are solved once it has fetched a Python
    std::optional<Error> obstacle;
    QString projectFolder; // where the project is or will be
    std::vector<EntryPoint> entryPoints;
    QDate asOf;
    std::vector<ListedModel> models;
    std::vector<ManualDownload> byHand;
    QString gpu; // the cards that it computes on; empty for the CPU
    bool isOnCpu = false;
    qint64 freeBytes = -1; // where the environment goes; -1 when that is not known

    // With only the steps, packages and warnings that `agreed` did not show.
    PlanView beyond(const PlanView& agreed) const;
    // False when there are any, or when the folder is another.
    bool isCoveredBy(const PlanView& agreed) const;
    QStringList packageLines() const;
    // The short table at the top of a plan: each row's name, and its text.
    std::vector<std::pair<QString, QString>> summary() const;
    // Empty for a plan that needs no space.
    QString describeSizes() const;
};

// False for what only says how the plan was made, or what was chosen in the user's place.
bool needsDecision(const Note& note);

Json packagesToJson(const std::vector<PlannedPackage>& packages);
Json entryPointsToJson(const std::vector<EntryPoint>& entries);
Json modelsToJson(const std::vector<ListedModel>& models);
Json manualDownloadsToJson(const std::vector<ManualDownload>& downloads);
Json planViewToJson(const PlanView& view);
Result<PlanView> planViewFromJson(const Json& json);

} // namespace torchsetup
