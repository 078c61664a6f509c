#pragma once

#include "operations/drive.h"
#include "operations/facts/change_facts.h"

namespace torchsetup {

// The computer that the build is chosen for, and this one, on which it is verified. They differ with a saved profile.
struct Machines {
    MachineProfile chosenFor;
    MachineProfile real;
    bool isFromProfile = false;

    static Machines of(const MachineProfile& here) { return {here, here}; }
};

// Installing into an environment is a repair that also adds what is missing, and a shortcut.
enum class ChangeGoal { Repair, Install };

// Pure. It has no steps when there is nothing that we can or need do.
Plan planChange(const Request& request, const ChangeFacts& change, const Origin& origin, const Target& target,
                const MachineProfile& real, ChangeGoal goal);

// That plan, with all that is shown beside it.
Proposal proposeChange(const Request& request, const ChangeFacts& change, const Origin& origin, const Target& target,
                       const MachineProfile& real, ChangeGoal goal, const Catalog& catalog);

// For an environment whose last change was cut off. Nothing else can be planned before that is taken back.
Proposal proposeRollBack(const HealthCheck& health, const Target& target);

// Changes nothing. It fails only when the environment cannot be checked; any later error is the proposal's obstacle.
Result<Proposal> proposeRepair(const Request& request, const Machines& machines, const Context& context);
// Like proposeRepair, but replaces a working torch with the newest that fits.
Result<Proposal> proposeUpgrade(const Request& request, const Machines& machines, const Context& context);
Failed needsRepairFirst(const Verification& verification);
Operation repairOperation(const Request& request, const Machines& machines);

} // namespace torchsetup
