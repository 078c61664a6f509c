#pragma once

#include "nvidia/toolkit_plan.h"
#include "operations/facts/facts.h"
#include "plan/package_work.h"
#include "steps/wheel_steps.h"

namespace torchsetup {

// What an environment needs besides its build.
struct Workload {
    Requirement numpy;
    std::vector<Requirement> requirements; // the project's, without NumPy
    PackageWork packages;
    std::vector<FolderPackage> folders;
    std::vector<CythonModule> cythonModules; // that must be built
    QStringList programs;
    QHash<QString, QString> programSpecs; // of those that must be of certain versions
    std::optional<ToolkitPlan> toolkit;
    std::optional<Step> compilerStep;
    QStringList builtCompanions;
    QHash<QString, PlannedPackage::From> wheelOrigins; // of the companions whose wheels are on no index
    std::vector<Requirement> buildTools;               // that must be in place before a build starts
    bool needsVcRuntime = false;

    Project project; // with the guesses and the companions that depend on the build
    CompanionFacts companions;
    QStringList turnedDown;
    std::vector<PlannedPackage> listed; // what the user is shown of its packages, folders and programs
    bool awaitsPython = false;          // it can be solved once there is one
    std::vector<Note> notes;

    // "compiler", "toolkit" or "git"
    QStringList packagesNeeding(const QString& tool) const;
};

// The name by which the guess that a project needs the CUDA Toolkit is turned down.
inline constexpr const char* toolkitGuess = "cuda-toolkit";

// As the project's files and the catalog have it, before any solver is asked.
Result<Workload> workloadFor(const Request& request, const Facts& facts, const Build& build, EnvironmentKind kind,
                             const Context& context);

// For the packages that are known to be there in the end. `inside` are the program folders of an environment that
// exists.
void addPrograms(Workload& workload, bool canAdd, const QStringList& inside, Os os, const ProjectFacts& facts);

// Nothing when the request names no project.
std::optional<Project> projectToCheck(const Request& request, const Workload& workload);

} // namespace torchsetup
