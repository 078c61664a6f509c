#pragma once

#include "environment/inventory/records.h"
#include "project/project.h"
#include "repository/reception.h"
#include "request/request.h"

namespace torchsetup {

// A request's projects, read from wherever their files are or will be.
struct GivenProject {
    Project project;
    Reception reception;
    // The request's, and where it is silent, those that the environment has for the same project.
    ProjectChoices choices;
    bool isOfEnvironment = false; // the environment was set up for it
};

// `prefix` is empty for a new environment.
Result<GivenProject> openProject(const Request& request, WorkloadRequest workload, const QString& prefix, Os os,
                                 const Context& context);

} // namespace torchsetup
