#include "operations/run/plan_fix.h"

#include "base/try.h"
#include "environment/change/journal.h"
#include "environment/change/lock.h"
#include "launch/script_variables.h"
#include "operations/environment/plan_add.h"
#include "operations/models/plan_models.h"
#include "request/options.h"

namespace torchsetup {
namespace {

// An undo of the environment takes these edits back.
Proposal proposeEdits(const std::vector<FileEdit>& edits, const QString& summary, const Request& request) {
    const auto run = [edits, prefix = request.target.prefix, series = request.series](RunState&, const Task& task) {
        return whileLocked(prefix, [&] { return Journal(prefix, task).editFiles(edits, series); });
    };
    const Step step{.info = {"edit-files", summary}, .phase = Phase::System, .run = run};
    return {.plan = std::make_shared<Plan>(Plan{{step}})};
}

} // namespace

Result<Request> requestWith(const Fix& fix, Request request) {
    request.workload.packages += fix.packages;
    request.workload.models = fix.models;
    if (fix.asOf.isValid()) {
        request.workload.asOf = fix.asOf.toString(Qt::ISODate);
    }
    for (const Suggestion& option : fix.options) {
        TRY(applySuggestion(request, option));
    }
    return request;
}

Operation fixOperation(const Fix& fix, const Request& request, const QString& project, const Machines& machines) {
    return {.propose = [=](const Outcome&, const Context& context) -> Result<Proposal> {
        if (fix.kind == Fix::Kind::Edits) {
            return proposeEdits(fix.edits, fix.summary, request);
        }
        if (fix.kind == Fix::Kind::Variables) {
            return proposeEdits({editThatKeeps(fix.variables, request.target.prefix, project)}, fix.summary, request);
        }
        const auto wanted = requestWith(fix, request);
        TRY(wanted);
        if (fix.kind == Fix::Kind::Models) {
            return proposeFetching(*wanted, context);
        }
        return fix.kind == Fix::Kind::Packages ? proposeAdding(*wanted, machines, context)
                                               : proposeRepair(*wanted, machines, context);
    }};
}

} // namespace torchsetup
