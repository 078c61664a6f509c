#include "operations/action.h"

#include "base/files.h"
#include "base/try.h"
#include "environment/paths.h"
#include "environment/python/private_python.h"
#include "operations/environment/plan_add.h"
#include "operations/environment/plan_clone.h"
#include "operations/models/plan_models.h"
#include "operations/upkeep/plan_clean.h"
#include "operations/upkeep/plan_export.h"
#include "operations/upkeep/plan_removal.h"

namespace torchsetup {
namespace {

Result<Proposal> proposeUpgradeOfInstalled(const Request& request, const Machines& machines, const Context& context) {
    TRY(openEnvironmentWithTorch(request.target.prefix, context.catalog));
    return proposeUpgrade(request, machines, context);
}

} // namespace

QString Action::describeNothingToDo(const Proposal& proposal) const {
    if (kind == Kind::Clean) {
        return Text::tr("There is nothing to free.");
    }
    if (kind == Kind::Fetch) {
        return proposal.modelFiles.empty() ? Text::tr("No model is chosen.")
                                           : Text::tr("These models are already on this computer.");
    }
    if (kind == Kind::Upgrade && proposal.build()) {
        return Text::tr("This environment already has %1, the newest that fits it.").arg(proposal.build()->title());
    }
    return Text::tr("This environment already has all of that, and PyTorch works. Nothing will be changed.");
}

QString Action::describe(const Outcome& outcome) const {
    switch (kind) {
    case Kind::Add:
        return Text::tr("The packages were added, and torch is as it was.");
    case Kind::Upgrade:
        return Text::tr("The environment now has %1. The old files are kept for an undo, until you clean up.")
            .arg(outcome.build.title());
    case Kind::Export:
        return Text::tr("The list of packages is in %1").arg(nativePath(tidyPath(out)));
    case Kind::Clone:
        return Text::tr("The copy is in %1").arg(nativePath(tidyPath(out)));
    case Kind::Clean:
        return Text::tr("%1 was freed.").arg(formatBytes(outcome.freedBytes));
    case Kind::Remove:
        return Text::tr("The environment was removed.");
    case Kind::Fetch:
        return Text::tr("The models are in place.");
    case Kind::Undo:
        break;
    }
    return Text::tr("The last change was undone.");
}

Result<Proposal> proposeAction(const Action& action, const Machines& machines, const Context& context) {
    const QString& folder = action.request.target.prefix;
    switch (action.kind) {
    case Action::Kind::Add:
        return proposeAdding(action.request, machines, context);
    case Action::Kind::Upgrade:
        return proposeUpgradeOfInstalled(action.request, machines, context);
    case Action::Kind::Export:
        return proposeExport(action.request, action.out, context);
    case Action::Kind::Clone:
        return proposeClone(action.request, action.out, machines, context);
    case Action::Kind::Clean:
        return withModelsToDelete(proposeCleaning(action.keepsUndo), action.request.workload.models);
    case Action::Kind::Fetch:
        return proposeFetching(action.request, context);
    case Action::Kind::Remove:
        return proposeRemoval(folder);
    case Action::Kind::Undo:
        break;
    }
    // The user may have given the folder of an application.
    return proposeUndo(openEnvironmentOf(tidyPath(folder), context.catalog).map(&Environment::prefix).value_or(folder));
}

Operation actionOperation(const Action& action, const Machines& machines) {
    const ProjectChoices choices = action.kind == Action::Kind::Clone
                                       ? choicesFor(environmentFolderOf(action.request.target.prefix))
                                       : ProjectChoices();
    return {.propose = [action, machines](const Outcome&,
                                          const Context& context) { return proposeAction(action, machines, context); },
            .choices = choices};
}

} // namespace torchsetup
