#include "setup/install.h"

#include "base/crew.h"
#include "setup/create_environment.h"
#include "setup/locations.h"
#include "setup/prefix_claim.h"
#include "setup/wheel_supply.h"
#include "system/desktop.h"

namespace torchsetup {
namespace {

// The steps overlap: torch downloads from the start, the dependencies are found from its tail, and each wheel is
// unpacked as it lands.
class Installer {
public:
    Installer(Plan& plan, const Workspace& workspace, Status& status)
        : plan_(plan), workspace_(workspace), status_(status), environment_{plan.prefix, plan.environmentKind} {}

    const Environment& environment() const { return environment_; }

    Result<> fill(const Task& task) {
        // pip's default index has no address until there is a pip to ask.
        if (plan_.selection.wheels.empty()) {
            if (const auto found = create(task).and_then([&] { return findWheelsLate(task); }); !found) {
                return found;
            }
        }
        status_.downloads().expectAtLeast(plan_.estimatedDownloadBytes());
        status_.start("download-torch");
        WheelSupply supply(rankedWheels(plan_.selection.wheels, workspace_.wheels(), task), plan_.sources,
                           plan_.wishes.offline, workspace_, status_.downloads());
        Crew crew(task);
        crew.start([&](const Task& member) {
            return status_.during("download-torch", [&] { return supply.fetchTorch(member); });
        });
        crew.run([&](const Task& member) {
            return create(member).and_then([&] { return fetchAndUnpack(supply, crew, member); });
        });
        return crew.finish();
    }

private:
    Result<> create(const Task& task) {
        if (std::exchange(isCreated_, true)) {
            return {};
        }
        return status_.during("create-environment",
                              [&] { return createEnvironment(plan_, workspace_, status_.downloads(), task); });
    }

    Result<> findWheelsLate(const Task& task) {
        Wishes wishes = plan_.wishes;
        wishes.python = plan_.build().python;
        const auto selection = selectBuild(plan_.machine, wishes, plan_.sources.torch, environment_.python(), task);
        if (!selection || !selection->advice.build) {
            return selection ? failureOf(selection->advice.build) : failureOf(selection);
        }
        for (const Note& note : selection->advice.notes) {
            task.tell(note);
        }
        plan_.selection = *selection;
        return selection->wheels.empty() ? noSourceReached(*selection) : Result<>();
    }

    Result<> fetchAndUnpack(WheelSupply& supply, Crew& crew, const Task& task) {
        status_.start("download-dependencies");
        // torch does not ask for NumPy, but warns without it, and nearly every tutorial uses it.
        const auto dependencies = supply.listDependencies(environment_, {"numpy" + plan_.build().numpyBound}, task);
        if (!dependencies) {
            return failureOf(dependencies);
        }
        crew.start([this, &supply, files = *dependencies](const Task& member) {
            status_.downloads().expectAtLeast(0);
            return status_.during("download-dependencies", [&] { return supply.fetchOthers(files, member); });
        });
        const auto count = std::ssize(plan_.selection.wheels) + std::ssize(*dependencies);
        for (qsizetype unpacked = 0; unpacked < count;) {
            const auto done = supply.landedAfter(unpacked, task).and_then([&](const QStringList& wheels) {
                status_.start("install-packages");
                unpacked += wheels.size();
                return Pip(environment_, workspace_.temporary()).unpack(wheels, task);
            });
            if (!done) {
                return done;
            }
        }
        status_.finish("install-packages");
        return {};
    }

    Plan& plan_;
    const Workspace& workspace_;
    Status& status_;
    Environment environment_;
    bool isCreated_ = false;
};

Result<Installation> installInto(Plan& plan, const MachineProfile& realMachine, const Workspace& workspace,
                                 Status& status, const Task& task) {
    const auto claim = PrefixClaim::take(plan.prefix);
    if (!claim) {
        return failureOf(claim);
    }
    const EnvironmentRecord record{.cpuWasChosen = plan.wishes.variant == "cpu", .onlyGpu = plan.wishes.gpu};
    const VerifyOptions options{.cpuWasChosen = record.cpuWasChosen, .onlyGpu = record.onlyGpu, .isFreshInstall = true};
    Installer installer(plan, workspace, status);
    const auto verification = installer.fill(task).and_then([&] {
        return status.during("verify", [&] {
            return verify(installer.environment(), realMachine, options, workspace.temporary(), task);
        });
    });
    if (!verification) {
        return failureOf(verification);
    }
    return (*claim)->complete(record).map([&] {
        remember(plan.prefix, LastAction::Install);
        return Installation{installer.environment(), plan.build(), *verification, cacheFolderFor(plan.prefix)};
    });
}

} // namespace

Result<> checkPlan(const Plan& plan) {
    if (!plan.selection.advice.build) {
        return failureOf(plan.selection.advice.build);
    }
    if (plan.machine.targetOs() != hostOs) {
        return Failed(Error{"wrong-os",
                            Text::tr("That profile is of a computer with another operating system."),
                            Text::tr("Install on that computer, or fetch its files with \"torch-setup download\"."),
                            {},
                            Failure::WishesUnmet});
    }
    const bool waitsForPip = !plan.wishes.offline && plan.selection.unreachable.isEmpty() &&
                             std::ranges::any_of(plan.sources.torch, &Source::isPypi);
    return checkLocation(plan).and_then(
        [&] { return plan.selection.wheels.empty() && !waitsForPip ? noSourceReached(plan.selection) : Result<>(); });
}

Result<Installation> install(Plan plan, const MachineProfile& realMachine, Status& status, const Task& task) {
    const StayAwake awake;
    return checkPlan(plan)
        .and_then([&] { return Workspace::open(cacheFolderFor(plan.prefix)); })
        .and_then([&](const auto& workspace) { return installInto(plan, realMachine, *workspace, status, task); })
        .map_error(withDiagnosis);
}

Result<> downloadWheels(const Plan& plan, const QString& folder, Status& status, const Task& task) {
    if (plan.selection.wheels.empty()) {
        return noSourceReached(plan.selection);
    }
    const StayAwake awake;
    return status.during("download-torch", [&] {
        return Downloader(folder, Downloader::Folder::Users, status.downloads())
            .fetchAll(rankedWheels(plan.selection.wheels, folder, task), task);
    });
}

} // namespace torchsetup
