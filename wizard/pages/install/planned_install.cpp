#include "pages/install/planned_install.h"

namespace torchsetup {

QString describeSizes(const PlanView& view) {
    const bool downloads = view.downloadBytes > 0 && !view.steps.empty();
    return (downloads ? Text::tr("Download: about %1").arg(formatRoughBytes(view.downloadBytes)) + "      "
                      : QString()) +
           view.describeSizes();
}

Planned planned(const Result<Proposal>& proposal, Operation operation) {
    operation.agreed = proposal ? *proposal : Proposal{.canStart = failureOf(proposal)};
    return {*operation.agreed, operation};
}

Planned planRemotely(const std::shared_ptr<RemoteComputer>& computer, const QString& command, const Request& request,
                     const Context& context) {
    RemoteWork work{.command = command, .request = request, .showsPlanFirst = true};
    if (command == "add") {
        work.words << "--" << request.workload.packages;
    }
    const Operation operation = remoteOperation(computer, work);
    return planned(withoutExceptions([&] { return operation.propose({}, context); }), operation);
}

Operation agreedInstall(const Proposal& proposal, Request request, const MachineProfile& machine) {
    // A retry or a restart must go on in this folder, whatever the default is by then.
    request.target.prefix = proposal.target.prefix;
    request.target.name.clear();
    Operation operation = installOperation(request, Machines::of(machine));
    operation.agreed = proposal;
    operation.savedRequest = {SavedRequest::Stage::Install, request};
    return operation;
}

} // namespace torchsetup
