#include "plan/existing_environment.h"

#include "base/try.h"
#include "doctor/remedy.h"
#include "environment/change/lock.h"
#include "environment/change/staging.h"
#include "system/file_tree.h"
#include "system/host.h"

namespace torchsetup {
namespace {

Failed antivirusSuspected(const QString& file) {
    const QStringList products = antivirusProducts();
    return fail("antivirus-removes-files",
                Text::tr("%1 was restored and has vanished again, so %2 is probably removing it.")
                    .arg(nativePath(file),
                         products.isEmpty() ? Text::tr("an antivirus program") : products.join(Text::tr(" or "))),
                Text::tr("Add the environment's folder to the antivirus program's exclusions, then run Repair again."));
}

QStringList missingFilesOf(const Inventory& inventory) {
    QStringList files;
    for (const QStringList& ofOne : inventory.damagedFiles) {
        files += ofOne;
    }
    files.removeIf([](const QString& file) { return QFile::exists(file); });
    return files;
}

Result<> checkNoneVanishedAgain(const QStringList& restored, const Inventory& inventory) {
    for (const QString& file : missingFilesOf(inventory)) {
        if (restored.contains(file)) {
            return antivirusSuspected(file);
        }
    }
    return {};
}

// Someone may have installed something while the user read the plan, or during the download.
Result<> checkStillAsPlanned(const HealthCheck& health) {
    const Inventory& planned = health.verification.inventory;
    const auto distributions = installedDistributions(planned.sitePackages);
    if (std::ranges::equal(distributions, planned.distributions, {}, &Distribution::infoFolder,
                           &Distribution::infoFolder) &&
        std::ranges::equal(condaRecords(health.environment.prefix), planned.condaRecords, {}, &CondaRecord::path,
                           &CondaRecord::path)) {
        return {};
    }
    return fail("environment-changed",
                Text::tr("The packages in %1 have changed since they were checked, so nothing was changed.")
                    .arg(nativePath(health.environment.prefix)),
                Text::tr("Start again, so that the plan fits what is there now. What was downloaded is kept."));
}

// A fault that only the user can mend does not spoil a repair that mended the rest.
Result<> checkThatItHelped(const Verification& before, const Verification& after, const Catalog& catalog) {
    const auto wasThere = [&](const Cause& cause) { return before.hasCause(cause.code); };
    const bool onlyUsersFaultsLeft = !after.causes.empty() && after.causes.size() < before.causes.size() &&
                                     std::ranges::all_of(after.causes, wasThere) &&
                                     chooseRemedy(after, {}, catalog, hostOs).isEmpty();
    if (after.ok() || onlyUsersFaultsLeft || hasUncoveredAnotherFault(before, after)) {
        return {};
    }
    TRY(checkNoneVanishedAgain(missingFilesOf(before.inventory), after.inventory));
    const Error error = errorOf(after);
    const QString sentence =
        before.ok() ? Text::tr("PyTorch did not work after the change, so the environment was put back as it was. %1")
                    : Text::tr("The repair did not help, so the environment was put back as it was. %1");
    return fail(codes::repairDidNotHelp, sentence.arg(error.message), error.hint, error.detail);
}

} // namespace

ExistingEnvironment::ExistingEnvironment(HealthCheck planned, std::optional<EnvironmentRecord> record, QString series,
                                         const Context& context)
    : planned_(std::move(planned)), record_(std::move(record)), series_(std::move(series)), catalog_(context.catalog),
      prefix_(planned_.environment.prefix), options_(swapOptionsOf(catalog_)), lock_(lockPathIn(prefix_)),
      journal_(prefix_, context.task) {
    options_.movesStrayLibraries = planned_.verification.callsFor("move-stray-libraries");
}

Result<std::unique_ptr<Transaction>> ExistingEnvironment::open(const HealthCheck& planned,
                                                               const std::optional<EnvironmentRecord>& record,
                                                               const QString& series, const Context& context) {
    Journal earlier(planned.environment.prefix);
    if (const auto intact = checkNoneVanishedAgain(earlier.restoredFiles(), planned.verification.inventory); !intact) {
        earlier.forgetRestoredFiles(); // stops this attempt, not the one after the user has dealt with it
        return failureOf(intact);
    }
    return std::make_unique<ExistingEnvironment>(planned, record, series, context);
}

Result<> ExistingEnvironment::begin() {
    if (hasBegun_) {
        return {};
    }
    TRY(lockEnvironment(lock_, prefix_));
    // An install was killed in it, and yet its torch works. No undo may make it half-made again.
    if (auto present = readRecord(prefix_); present && !present->isComplete && !lacksTorchDependencies(prefix_)) {
        present->isComplete = true;
        TRY(OwnFiles::of(prefix_).saveIn(prefix_));
        TRY(writeRecord(prefix_, *present));
    }
    TRY(journal_.begin());
    hasBegun_ = true;
    return {};
}

Result<> ExistingEnvironment::stage(const Fill& fill) {
    TRY(begin());
    return fill(stagingFolderIn(prefix_));
}

Result<> ExistingEnvironment::rename(const QString& from, const QString& to) {
    usersRenames_.push_back({from, to});
    return {};
}

Result<> ExistingEnvironment::commit() {
    TRY(begin());
    if (record_) {
        TRY(writeRecord(stagingFolderIn(prefix_), *record_));
    }
    TRY(checkStillAsPlanned(planned_));
    // A change of nothing must not take the place of the earlier undo.
    if (filesAt(QFileInfo(stagingFolderIn(prefix_))).isEmpty() && usersRenames_.empty() &&
        options_.removedPackages.isEmpty() && options_.replacedCondaPackages.isEmpty()) {
        hasBegun_ = false;
        return journal_.commit();
    }
    auto change = planMoveIn(prefix_, options_);
    TRY(change);
    change->renames.insert(change->renames.end(), usersRenames_.begin(), usersRenames_.end());
    return journal_.apply(*change, missingFilesOf(planned_.verification.inventory));
}

Result<> ExistingEnvironment::conclude(const Verification& verification) {
    TRY(checkThatItHelped(planned_.verification, verification, catalog_));
    if (hasBegun_) {
        TRY(journal_.finish(series_));
        remember(prefix_, LastAction::Repair);
    }
    return {};
}

Result<> ExistingEnvironment::rollBack() {
    if (hasBegun_) {
        TRY(journal_.rollBack());
    }
    return {};
}

} // namespace torchsetup
