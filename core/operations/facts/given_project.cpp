#include "operations/facts/given_project.h"

#include "base/try.h"
#include "environment/paths.h"
#include "project/read_project.h"

namespace torchsetup {
namespace {

template <class Value>
void recall(Value& asked, const Value& earlier) {
    if (asked.isEmpty()) {
        asked = earlier;
    }
}

} // namespace

Result<GivenProject> openProject(const Request& request, WorkloadRequest workload, const QString& prefix, Os os,
                                 const Context& context) {
    const auto reception =
        receiveProjects(workload.projects, {workload.into, projectsFolder, request.isOffline()}, context.task);
    TRY(reception);
    const QString folder = reception->lastingPaths.value(0);
    ProjectChoices earlier = prefix.isEmpty() ? ProjectChoices() : choicesFor(prefix);
    if (folder.isEmpty() || earlier.project != folder) {
        earlier = {};
    }
    if (!workload.projects.isEmpty()) {
        context.task.announceWork(Text::tr("Reading the project..."));
    }
    workload.projects = reception->paths;
    const WorkloadRequest typed = workload;
    recall(workload.entries, earlier.entries);
    recall(workload.extras, earlier.extras);
    recall(workload.without, earlier.without);
    recall(workload.published, earlier.published);
    recall(workload.asOf, earlier.asOf);
    auto project = readProject(workload, os, context);
    // The script or the optional part may have been renamed since.
    if (!project && project.error().kind == Failure::WrongUsage && earlier.isSetUp) {
        workload.entries = typed.entries;
        workload.extras = typed.extras;
        project = readProject(workload, os, context);
    }
    TRY(project);
    std::ranges::copy(reception->notes, std::back_inserter(project->notes));
    return GivenProject{*project,
                        *reception,
                        {folder, workload.entries, workload.extras, workload.without, workload.published, workload.asOf,
                         true, request.torch.torch || earlier.torchWasChosen},
                        earlier.isSetUp};
}

} // namespace torchsetup
