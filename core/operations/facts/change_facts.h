#pragma once

#include "doctor/health_check.h"
#include "doctor/remedy.h"
#include "environment/inventory/records.h"
#include "operations/facts/origin.h"
#include "operations/workload/workload.h"

namespace torchsetup {

// What our own files say that an environment already has.
struct EnvironmentState {
    EnvironmentRecord record;
    std::optional<ToolkitRecord> toolkit;
    bool hasCompilerScript = false;
    bool isGuarded = false;
    bool hasKeptMirrors = false;
    bool hasKernel = false;
    bool trustsModelFiles = false;
    bool lacksShortcut = false; // as after a kill
    bool isForEveryone = false;
    bool isShared = false; // and the program with it
};

// All that is known for changing an environment that exists.
struct ChangeFacts {
    HealthCheck health;
    EnvironmentState state;
    Facts facts;
    TorchRequest asked; // with the CPU, where a project or a file chose that
    Remedy remedy;
    Build build; // as it will be
    QString reason;
    std::vector<RemoteFile> wheels; // of torch and its companions, as far as they must be replaced
    TorchLibraries libraries;       // those that must be downloaded
    QStringList oldGpuLibraries;    // of a torch that another replaces
    std::vector<Note> notes;
    QStringList outdatedRuntime;      // its files, where they would keep this build from starting
    Workload workload;                // before what is already there is taken away
    QStringList modulesToKeepWorking; // of the installed packages that the change could break
    bool choosesRadeon = false;
    bool triesVcRuntime = false; // an error points to it, and installing it could help
    std::optional<Suggestion> fallback;

    // Another version or build, and not the same one again.
    bool bringsOtherTorch() const;
};

// What to look into, beside torch's health.
struct ChangeScope {
    bool addsMissing = false; // as for an install, an absent companion is added
    bool checksProject = true;
    bool keepsTorch = false; // as when packages are added
    bool upgrades = false;   // replace a healthy torch with a newer one
};

// Changes nothing. `machine` chooses the build.
Result<ChangeFacts> observeChange(const Request& request, const HealthCheck& health, const MachineProfile& machine,
                                  const Origin& origin, ChangeScope scope, const Context& context);

} // namespace torchsetup
