#pragma once

#include "doctor/verification.h"
#include "project/project.h"

namespace torchsetup {

// A module that the project imports, and that the environment lacks.
struct MissingModule {
    QString module;
    QString package; // empty when it is not known which one provides it
};

// Whether the packages beside torch agree with each other and serve a project.
struct ProjectCheck {
    bool isOfProject = false;
    bool hasFailedPackages = false; // in the install that it ends, and the scripts may need them
    std::vector<Check> checks;
    std::vector<Cause> causes;
    std::vector<MissingModule> missing;
    QStringList unmet;   // requirements that would mend what it found
    QStringList damaged; // name==version
    QSet<QString> brokenCompanions;
    bool hasDoubts = false;          // the code is likely to stop, although nothing has failed
    std::vector<EntryPoint> scripts; // that it was checked for

    // Every import that the chosen scripts need was tried and worked, and nothing else is known to stop them.
    bool isReady() const;
    QStringList missingPackages() const;
};

// What must work, beside torch. Any other fault only warns.
struct ProjectCheckScope {
    const Project* project = nullptr;
    QSet<QString> companions;
    bool keepsBytecode = false; // as in a new environment
};

// The first few, one on each line.
QString firstFew(const QStringList& sentences);

Result<ProjectCheck> checkProject(const Environment& environment, const Verification& ofTorch,
                                  const ProjectCheckScope& scope, const Context& context);

} // namespace torchsetup
