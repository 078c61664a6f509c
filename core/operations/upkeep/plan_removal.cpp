#include "operations/upkeep/plan_removal.h"

#include "base/try.h"
#include "environment/change/journal.h"
#include "environment/change/lock.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "steps/integration_steps.h"
#include "steps/removal_steps.h"
#include "system/file_tree.h"

namespace torchsetup {
namespace {

// The shortcut and conda's list know it by the path that it was made under, which a link may spell otherwise.
QString knownFolderOf(const QString& typed) {
    const QString folder = environmentFolderOf(typed);
    const QStringList known = knownEnvironments();
    const auto same = std::ranges::find_if(known, std::bind_front(isSameFile, folder));
    return known.contains(folder) || same == known.end() ? folder : *same;
}

} // namespace

Result<Proposal> proposeRemoval(const QString& prefix) {
    const QString folder = knownFolderOf(prefix);
    if (deletedEnvironments().contains(folder)) {
        return Proposal{.plan = std::make_shared<Plan>(Plan{{forgetEnvironmentStep(folder)}}),
                        .removesEnvironment = true};
    }
    if (isThere(lockPathIn(folder)) && !readRecord(folder) && !Environment::open(folder)) {
        return Proposal{.plan = std::make_shared<Plan>(Plan{{removeLeftoversStep(folder)}}),
                        .removesEnvironment = true};
    }
    if (!readRecord(folder).value_or(EnvironmentRecord()).madeHere) {
        return fail("not-ours",
                    Text::tr("Torch Setup did not make %1, so it will not remove it.").arg(nativePath(folder)),
                    Text::tr("Remove it with the program that made it, such as: conda env remove"));
    }
    return Proposal{.plan = std::make_shared<Plan>(Plan{{removeEnvironmentStep(folder)}}), .removesEnvironment = true};
}

Result<Proposal> proposeUndo(const QString& prefix) {
    const QString folder = knownFolderOf(prefix);
    if (const Journal journal(folder);
        !isHalfMade(folder) && (journal.wasInterrupted() || journal.hasFinishedChange())) {
        return Proposal{.plan = std::make_shared<Plan>(Plan{{undoChangeStep(folder)}})};
    }
    if (!isThere(folder) || !proposeRemoval(folder) || (!isHalfMade(folder) && !wasLastInstalled(folder))) {
        return fail("nothing-to-undo",
                    Text::tr("There is no install or repair to take back in %1.").arg(nativePath(folder)),
                    Text::tr("Only the last install or repair that Torch Setup made in a folder can be undone."));
    }
    if (const QStringList added = packagesAddedByUser(folder); !added.isEmpty()) {
        return fail(codes::changedSince,
                    Text::tr("Undoing the install would also delete the packages that were added since: %1")
                        .arg(added.join(", ")),
                    Text::tr("To delete the environment with them, remove it."));
    }
    return Proposal{.plan = std::make_shared<Plan>(Plan{{undoInstallStep(folder)}}), .removesEnvironment = true};
}

Result<Proposal> proposeKeepingMirrors(const Request& request, const Catalog& catalog) {
    const auto environment = Environment::open(tidyPath(request.target.prefix));
    TRY(environment);
    const auto sources = sourcesFor(request.sources, request.origin, catalog);
    TRY(sources);
    return Proposal{.plan = std::make_shared<Plan>(Plan{{resetMirrorsStep(), keepMirrorsInPlaceStep(*sources)},
                                                        *environment,
                                                        cacheFolderFor(environment->prefix)})};
}

Result<Proposal> proposeResettingMirrors(const QString& prefix) {
    const auto environment = Environment::open(tidyPath(prefix));
    TRY(environment);
    return Proposal{.plan = std::make_shared<Plan>(Plan{{resetMirrorsStep()}, *environment})};
}

Operation operationOf(const Result<Proposal>& proposal) {
    return {.propose = [proposal](const Outcome&, const Context&) { return proposal; }};
}

} // namespace torchsetup
