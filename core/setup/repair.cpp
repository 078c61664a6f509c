#include "setup/repair.h"

#include "base/crew.h"
#include "base/files.h"

#include "setup/conda_supply.h"
#include "setup/environment_lock.h"
#include "setup/fastest_sources.h"
#include "setup/locations.h"
#include "setup/records.h"
#include "setup/staging.h"
#include "setup/system_installs.h"
#include "setup/wheel_supply.h"
#include "system/desktop.h"

#include <QDir>

#include <ranges>

namespace torchsetup {
namespace {

// Python runs this line at start, however it is started; an activation script would miss editors.
constexpr const char* userSiteLast =
    "import site, sys; sys.path.sort(key=lambda folder, personal=site.getusersitepackages(): "
    "folder.startswith(personal))\n";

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

struct Fetched {
    QStringList wheels;
    CondaSolution conda;
    std::vector<FailedPackage> failed;
};

Result<> fetchOtherWheels(const RepairPlan& plan, WheelSupply& supply, Fetched& fetched, size_t& count,
                          const Task& task) {
    const Environment& environment = plan.checkup.environment;
    QStringList needed = plan.treatment.requirements;
    if (!plan.additions.requirements.isEmpty()) {
        supply.allowExtras(plan.additions.indexes);
        needed << "numpy" + plan.build.numpyBound;
    }
    // What stays must not be swapped by another package's needs.
    for (const QString& package : plan.wheels.empty() && needed.isEmpty() ? QStringList() : plan.build.packages()) {
        if (std::ranges::none_of(plan.wheels,
                                 [&](const RemoteFile& wheel) { return wheel.name.startsWith(package + '-'); })) {
            needed << package + "==" + plan.build.versionOf(package);
        }
    }
    auto set = listWithExtras(supply, environment, needed, plan.additions.requirements, task);
    const auto again =
        set.and_then([&](const auto&) { return supply.listAgain(environment, plan.treatment.reinstalls, task); });
    if (!again) {
        return failureOf(again);
    }
    const auto projectOf = [](const RemoteFile& file) { return file.name.section('-', 0, 0).toLower(); };
    for (const RemoteFile& file : *again) {
        if (std::ranges::find(set->files, projectOf(file), projectOf) == set->files.end()) {
            set->files.push_back(file);
        }
    }
    fetched.failed = set->failed;
    count += set->files.size();
    return supply.fetchOthers(set->files, task);
}

Result<CondaSolution> fetchToolkit(const RepairPlan& plan, const Workspace& workspace, DownloadMeter& meter,
                                   const Task& task) {
    const QStringList specs = plan.additions.toolkit ? plan.additions.toolkit->condaSpecs() : QStringList();
    if (specs.isEmpty()) {
        return {};
    }
    const CondaOrder order{
        {.specs = specs, .existingPrefix = plan.checkup.environment.prefix, .offline = plan.wishes.offline},
        {plan.sources.conda}};
    return fetchConda(order, workspace.condaPackages(), workspace, meter, task)
        .and_then([](const CondaSolution& solution) -> Result<CondaSolution> {
            if (const QStringList touched = solution.replaced.filter(QRegularExpression(R"(torch|\Apython\z|\Anumpy)"));
                !touched.isEmpty()) {
                return wishesUnmet(
                    "no-toolkit",
                    Text::tr("conda could add the Toolkit here only by replacing %1.").arg(touched.join(", ")),
                    Text::tr("Use NVIDIA's own installer (--toolkit system), or a new environment."));
            }
            return solution;
        });
}

Result<Fetched> downloadAll(const RepairPlan& plan, const Workspace& workspace, DownloadMeter& meter,
                            const Task& task) {
    WheelSupply supply(rankedFiles(plan.wheels, workspace.wheels(), task), plan.sources, workspace, meter);
    Fetched fetched;
    size_t count = plan.wheels.size();
    Crew crew(task);
    crew.start([&](const Task& member) { return supply.fetchTorch(member); });
    crew.start([&](const Task& member) {
        return fetchToolkit(plan, workspace, meter, member).map([&](const CondaSolution& conda) {
            fetched.conda = conda;
        });
    });
    crew.run([&](const Task& member) { return fetchOtherWheels(plan, supply, fetched, count, member); });
    return crew.finish()
        .and_then([&] { return count == 0 ? QStringList() : supply.landedAfter(0, task); })
        .map([&](const QStringList& wheels) {
            fetched.wheels = wheels;
            return fetched;
        });
}

Result<> stage(const RepairPlan& plan, const Fetched& fetched, const Workspace& workspace, const Task& task) {
    const QString staging = stagingFolderIn(plan.checkup.environment.prefix);
    const QStringList& wheels = fetched.wheels;
    const Environment& environment = plan.checkup.environment;
    qint64 bytes = 0;
    for (const QString& wheel : wheels) {
        bytes += 2 * QFileInfo(wheel).size();
    }
    Result<> staged = checkSpace(environment.prefix, bytes);
    if (staged && !fetched.conda.packages.empty()) {
        staged = linkConda(fetched.conda.packages, staging, {.finalPrefix = environment.prefix}, workspace, task);
    }
    if (staged && !wheels.isEmpty()) {
        staged = Pip(environment, workspace.temporary()).unpack(wheels, staging, Pip::Bytecode::NotWritten, task);
    }
    if (staged && plan.treatment.demotesUserSite) {
        const QString site =
            QDir(environment.prefix).relativeFilePath(plan.checkup.verification.inventory.sitePackages);
        QDir(staging).mkpath(site);
        staged = writeFile(staging + '/' + site + "/torch-setup-environment-first.pth", userSiteLast);
    }
    if (staged && (!plan.wishes.variant.isEmpty() || plan.wishes.gpu)) {
        EnvironmentRecord record = readRecord(environment.prefix).value_or(EnvironmentRecord());
        record.cpuWasChosen = plan.wishes.variant.isEmpty() ? record.cpuWasChosen : plan.wishes.variant == "cpu";
        record.onlyGpu = plan.wishes.gpu ? plan.wishes.gpu : record.onlyGpu;
        staged = writeRecord(staging, record);
    }
    return staged;
}

// Someone may have installed something while the user read the plan, or during the download.
Result<> checkStillAsPlanned(const Checkup& checkup) {
    const Inventory& planned = checkup.verification.inventory;
    const auto distributions = installedDistributions(planned.sitePackages);
    if (std::ranges::equal(distributions, planned.distributions, {}, &Distribution::infoFolder,
                           &Distribution::infoFolder) &&
        std::ranges::equal(condaRecords(checkup.environment.prefix), planned.condaRecords, {}, &CondaRecord::path,
                           &CondaRecord::path)) {
        return {};
    }
    return fail(environmentChanged,
                Text::tr("The packages in %1 have changed since they were checked, so nothing was changed.")
                    .arg(nativePath(checkup.environment.prefix)),
                Text::tr("Start again, so that the plan fits what is there now. What was downloaded is kept."));
}

Result<> swapIn(const RepairPlan& plan, const Fetched& fetched, Journal& journal) {
    const Verification& before = plan.checkup.verification;
    const SwapOptions options{fetched.conda.replaced,
                              before.hasCause("dll-bad-image") || before.hasCause("dll-version-conflict")};
    auto change = checkStillAsPlanned(plan.checkup).and_then([&] {
        return planMoveIn(plan.checkup.environment.prefix, options);
    });
    if (!change) {
        return failureOf(change);
    }
    for (const QString& script : plan.treatment.scriptsToRename) {
        change->renames.push_back({script, harmlessNameFor(script)});
    }
    return journal.apply(*change, missingFilesOf(before.inventory));
}

// A fault that only the user can mend does not spoil a repair that mended the rest.
Result<> checkThatItHelped(const Verification& before, const Verification& after) {
    const auto wasThere = [&](const Cause& cause) { return before.hasCause(cause.code); };
    const bool onlyUsersFaultsLeft = !after.causes.empty() && after.causes.size() < before.causes.size() &&
                                     std::ranges::all_of(after.causes, wasThere) &&
                                     prescribe(after, {}, shippedCatalog(), hostOs).isEmpty();
    if (after.ok() || onlyUsersFaultsLeft) {
        return {};
    }
    return checkNoneVanishedAgain(missingFilesOf(before.inventory), after.inventory).and_then([&]() -> Result<> {
        const Error error = errorOf(after);
        return fail(
            "repair-did-not-help",
            Text::tr("The repair did not help, so the environment was put back as it was. %1").arg(error.message),
            error.next, error.detail);
    });
}

Result<Verification> change(const RepairPlan& plan, const Fetched& fetched, const MachineProfile& realMachine,
                            const Workspace& workspace, Status& status, const Task& task) {
    const auto forEachChange = [&](void (Status::*mark)(const QString&)) {
        for (const Step& step :
             plan.steps | std::views::take_while([](const Step& each) { return each.id != "verify"; })) {
            if (step.id != "download" && step.id != "install-vc-runtime") {
                (status.*mark)(step.id);
            }
        }
    };
    Journal journal(plan.checkup.environment.prefix, task);
    if (const auto begun = journal.begin(); !begun) {
        return failureOf(begun);
    }
    forEachChange(&Status::start);
    auto after =
        stage(plan, fetched, workspace, task)
            .and_then([&] {
                return writeOwnFiles(plan.checkup.environment, stagingFolderIn(plan.checkup.environment.prefix),
                                     plan.build, plan.additions, plan.sources, workspace, status, task);
            })
            .and_then([&] { return swapIn(plan, fetched, journal); })
            .and_then([&] {
                forEachChange(&Status::finish);
                return status.during("verify", [&] {
                    return verifyAsRecorded(plan.checkup.environment, realMachine, plan.wishes, task,
                                            CheckFor::Installing);
                });
            });
    const auto kept = after.and_then([&](const Verification& verification) {
        return checkThatItHelped(plan.checkup.verification, verification).and_then([&] { return journal.finish(); });
    });
    if (!kept) {
        const auto restored = journal.rollBack();
        return restored ? failureOf(kept) : failureOf(restored);
    }
    remember(plan.checkup.environment.prefix, LastAction::Repair);
    return after;
}

} // namespace

Result<> recoverInterrupted(const QString& prefix, const Task& task) {
    const QString folder = environmentFolderOf(prefix);
    if (!Journal(folder).wasInterrupted()) {
        return {};
    }
    return whileLocked(folder, [&] { return Journal(folder, task).rollBack(); }).map([&](bool wentBack) {
        if (wentBack) {
            task.tell({"repair-rolled-back", Note::Level::Info,
                       Text::tr("An earlier repair was cut off, so the environment was first put back as it was.")});
        }
    });
}

Result<Outcome> repair(const RepairPlan& plan, const MachineProfile& realMachine, Status& status, const Task& task) {
    const QString prefix = plan.checkup.environment.prefix;
    Outcome outcome{.checkup = plan.checkup, .build = plan.build, .cacheFolder = cacheFolderForExisting(prefix)};
    if (plan.steps.empty()) {
        return outcome;
    }
    Journal journal(prefix);
    if (const auto intact = checkNoneVanishedAgain(journal.restoredFiles(), plan.checkup.verification.inventory);
        !intact) {
        journal.forgetRestoredFiles(); // stops this attempt, not the one after the user has dealt with it
        return failureOf(intact);
    }
    if (const auto fits = checkPathLengths(plan); !fits) {
        return failureOf(fits);
    }
    const StayAwake awake;
    const auto workspace = Workspace::open(outcome.cacheFolder);
    if (!workspace) {
        return failureOf(workspace);
    }
    return installVcRuntime(plan.additions, plan.sources, **workspace, status, task)
        .and_then([&] {
            return status.during("download", [&] { return downloadAll(plan, **workspace, status.downloads(), task); });
        })
        .and_then([&](const Fetched& fetched) {
            outcome.failedPackages = fetched.failed;
            return whileLocked(prefix, [&] { return change(plan, fetched, realMachine, **workspace, status, task); });
        })
        .map([&](const Verification& after) {
            outcome.checkup.verification = after;
            finishUp(outcome, plan.additions, plan.sources, **workspace, status, task);
            return outcome;
        })
        .map_error(withDiagnosis);
}

} // namespace torchsetup
