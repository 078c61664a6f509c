#include "pages/install/planned_install.h"

namespace torchsetup {

QString describeSizes(const PlanView& view, const Request& request, qint64 freeBytes) {
    const bool downloads = request.bundleFolder().isEmpty() && view.downloadBytes > 0;
    return (downloads ? Text::tr("Download: about %1").arg(formatBytes(view.downloadBytes)) + "      " : QString()) +
           Text::tr("Disk space needed: about %1      Free: %2")
               .arg(formatBytes(view.diskBytes), formatBytes(freeBytes));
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
