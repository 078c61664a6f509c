#pragma once

#include "doctor/project_check.h"
#include "doctor/verification.h"

namespace torchsetup {

// An environment, with its verification.
struct HealthCheck {
    Environment environment;
    Verification verification; // of torch, which alone decides whether a change is kept
    ProjectCheck project;      // only where torch works
    QString scriptFolder;

    // Both as one, for the user.
    Verification whole() const;
    // It calls a project ready only when all of its imports were tried and worked.
    QString summary() const;
    // With no advice to run a repair. `isMended`: one is about to mend it.
    HealthCheck insideRepair(bool isMended) const;
};

// Only Health looks for torch in other environments, tests the Toolkit and hashes every file.
enum class CheckFor {
    Health,
    Installing,
    AfterChanging, // torch, before the steps that finish the change
    BeforeAdding,  // packages beside a torch that is to stay
    AfterAdding
};

// Verifies any environment, with what our records say of it, and changes nothing.
// The target may also be the folder of an application with a Python of its own. Of the request, only a choice of the
// CPU or of one GPU matters.
Result<HealthCheck> checkEnvironment(const TargetRequest& target, const MachineProfile& machine,
                                     const TorchRequest& asked, const Context& context,
                                     CheckFor purpose = CheckFor::Health);

// The same, from inside a repair, whose open journal is then no finding.
Result<Verification> verifyAsRecorded(const Environment& environment, const MachineProfile& machine,
                                      const TorchRequest& asked, const QString& scriptFolder, const Context& context,
                                      CheckFor purpose);

bool wasInterrupted(const HealthCheck& health);

// For the list of environments. With no `project`, the earlier one stays.
void rememberCheck(const HealthCheck& health, const QString& project = {});

// For a verification that is not ok.
Error errorOf(const Verification& verification);

} // namespace torchsetup
