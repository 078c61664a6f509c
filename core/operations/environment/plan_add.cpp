#include "operations/environment/plan_add.h"

#include "base/files.h"
#include "base/try.h"
#include "environment/python/private_python.h"
#include "operations/environment/plan_install.h"

namespace torchsetup {

Result<Environment> openEnvironmentWithTorch(const QString& folder, const Catalog& catalog) {
    const auto environment = openEnvironmentOf(tidyPath(folder), catalog);
    TRY(environment);
    const auto installed = installedIn(environment->prefix);
    if (std::ranges::count(installed, "torch", &Distribution::name) == 0 || isHalfMade(environment->prefix)) {
        return fail("no-torch-here", Text::tr("PyTorch is not installed in %1.").arg(nativePath(environment->prefix)),
                    Text::tr("Set up PyTorch in that environment first."));
    }
    return environment;
}

Result<Proposal> proposeAdding(Request request, const Machines& machines, const Context& context) {
    const auto environment = openEnvironmentWithTorch(request.target.prefix, context.catalog);
    TRY(environment);
    request.target.prefix = environment->prefix;
    request.torch.packages = {"torch"};
    auto proposal = proposeInstall(request, machines, ProposalFor::Adding, context);
    if (!proposal || !proposal->health || wasInterrupted(*proposal->health)) {
        return proposal;
    }
    const Verification& verification = proposal->health->verification;
    if (!verification.ok()) {
        return needsRepairFirst(verification);
    }
    const QString present = verification.inventory.versionOf("torch");
    if (const QString coming = proposal->build()->versionOf("torch"); coming != present) {
        return cannotBeMet("torch-is-held",
                           Text::tr("That would replace torch %1 with %2, and adding a package never changes torch.")
                               .arg(present, coming),
                           Text::tr("Choose another version of the package, or first change PyTorch with Upgrade."));
    }
    if (const auto moved = std::ranges::find(proposal->notes, "pins-moved", &Note::code);
        moved != proposal->notes.end() && proposal->steps().empty()) {
        return cannotBeMet("version-cannot-work", Text::tr("No such version works with this PyTorch and this Python."),
                           Text::tr("Choose another version of the package, or first change PyTorch with Upgrade."));
    }
    // Nothing would be left to add.
    if (const auto& refused = proposal->plan->known.failedPackages; !refused.empty() && proposal->packages.empty()) {
        proposal->canStart = Failed(errorOf(refused));
    }
    return proposal;
}

} // namespace torchsetup
