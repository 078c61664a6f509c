#include "setup/plan.h"

#include "base/credentials.h"
#include "base/text.h"
#include "setup/bundle_choice.h"
#include "setup/driver_install.h"
#include "setup/locations.h"
#include "setup/repair.h"

#include <QStandardPaths>

namespace torchsetup {
namespace {

MachineProfile machineToServe(const Plan& plan) {
    return plan.installsDriver ? withNewDriver(plan.machine, shippedCatalog()) : plan.machine;
}

void block(Plan& plan, const Error& error) {
    plan.selection.advice.build = Failed(error);
    std::erase_if(plan.selection.advice.notes, [](const Note& note) { return note.level == Note::Level::Blocker; });
    plan.selection.advice.notes.push_back(blockerOf(error));
}

Result<> chooseForExisting(Plan& plan, const Task& task) {
    const Wishes wishes = plan.bundled ? wishesWithin(plan.wishes, *plan.bundled) : plan.wishes;
    return checkEnvironment(plan.place.prefix, plan.machine, wishes, task, CheckFor::Installing)
        .and_then([&](const Checkup& checkup) {
            return planRepair(checkup, machineToServe(plan), wishes, task, CheckFor::Installing);
        })
        .and_then([&](const RepairPlan& change) -> Result<> {
            if (!change.checkup.verification.ok() && change.steps.empty()) {
                return Failed(errorOf(change.checkup.verification));
            }
            plan.change = change;
            plan.request.sources = change.sources;
            plan.selection = {{.build = change.build, .reason = change.reason, .notes = change.notes}, change.wheels};
            plan.additions = change.additions;
            return {};
        });
}

// A venv has the version of the Python that it is made from. Mere advice needs no Python.
Result<> findBase(Plan& plan, PlanFor purpose, const Task& task) {
    if (plan.place.kind != EnvironmentKind::Venv || plan.machine.targetOs() != hostOs || purpose == PlanFor::Files) {
        return {};
    }
    const auto base = findBasePython(
        plan.wishes.basePython, plan.bundled ? plan.bundled->build.python.firstTwoParts() : plan.wishes.python, task);
    if (base) {
        plan.basePython = *base;
        plan.wishes.python = base->version.firstTwoParts();
    }
    return base || (purpose == PlanFor::Advice && plan.wishes.basePython.isEmpty()) ? Result<>() : failureOf(base);
}

Result<> choose(Plan& plan, PlanFor purpose, const Task& task) {
    if (!plan.wishes.bundle.isEmpty()) {
        if (plan.wishes.wantsToolkit() || plan.wishes.viaConda) {
            return notForBundles();
        }
        const auto manifest = readManifest(plan.wishes.bundle);
        const auto choice = manifest.and_then(
            [&](const Manifest& read) { return chooseFromBundle(read, machineToServe(plan), plan.wishes); });
        if (!choice) {
            return failureOf(choice);
        }
        plan.bundle = *manifest;
        plan.bundled = choice->bundled;
        plan.selection = choice->selection;
    }
    if (plan.place.exists && purpose != PlanFor::Files) {
        return chooseForExisting(plan, task);
    }
    return findBase(plan, purpose, task).and_then([&] {
        return chooseForNew(plan, plan.basePython ? plan.basePython->executable : anyPythonOnPath(), task);
    });
}

} // namespace

QString anyPythonOnPath() {
    const QString python = QStandardPaths::findExecutable("python3");
    return python.isEmpty() ? QStandardPaths::findExecutable("python") : python;
}

std::vector<Step> Plan::steps() const {
    std::vector<Step> first;
    if (installsDriver) {
        first.push_back(driverStep());
    }
    if (bundle && (!change || !change->steps.empty())) {
        first.push_back({"check-bundle", Text::tr("Check every file of the bundle")});
    }
    if (place.installsMiniforge) {
        first.push_back(
            {"install-miniforge", Text::tr("Install Miniforge, just for you, in %1").arg(nativePath(place.condaRoot))});
    }
    if (place.isHalfMade) {
        first.push_back(
            {"clear-half-made", Text::tr("Clear what an interrupted install left in %1; your own files stay")
                                    .arg(nativePath(place.prefix))});
    }
    const QString python = build().python.firstTwoParts().text();
    const QString create =
        place.kind == EnvironmentKind::Venv ? Text::tr("Create a venv with Python %1").arg(python)
        : place.isNamed ? Text::tr("Create the conda environment \"%1\" with Python %2").arg(place.name(), python)
                        : Text::tr("Create a conda environment with Python %1").arg(python);
    std::vector<Step> torch{{"create-environment", create}};
    if (request.wishes.viaConda || bundle) {
        torch.push_back({"install-packages",
                         (bundle ? Text::tr("Install %1") : Text::tr("Install %1 with conda")).arg(build().title())});
    } else {
        const bool isHere = !selection.wheels.empty() && !selection.wheels.front().localCopy.isEmpty();
        torch.insert(torch.end(),
                     {{"download-torch",
                       (isHere ? Text::tr("Check your files of %1") : Text::tr("Download %1")).arg(build().title())},
                      {"download-dependencies", Text::tr("Download the packages that it needs")},
                      {"install-packages", Text::tr("Install them in the environment")}});
    }
    const auto rest =
        change ? change->steps : additions.around(torch, {"verify", Text::tr("Check that PyTorch computes")});
    first.insert(first.end(), rest.begin(), rest.end());
    if (place.addsEnvsFolder) {
        first.push_back(
            {"add-envs-dir",
             Text::tr("Add %1 to envs_dirs in your .condarc").arg(nativePath(QFileInfo(place.prefix).path()))});
    }
    return first;
}

std::vector<Note> Plan::notes() const {
    std::vector<Note> all = selection.advice.notes;
    if (installsDriver) {
        all.push_back(flickerWarning());
    }
    const auto ofPlace = selection.advice.build ? place.notes() : std::vector<Note>();
    all.insert(all.end(), ofPlace.begin(), ofPlace.end());
    return all;
}

QStringList Plan::links() const {
    QStringList all;
    for (const RemoteFile& wheel : selection.wheels) {
        if (!wheel.mirrors.empty() && wheel.localCopy.isEmpty()) {
            all << withoutCredentials(wheel.mirrors.front().url.toEncoded());
        }
    }
    return all;
}

Result<> chooseForNew(Plan& plan, const QString& python, const Task& task) {
    const auto request = sourcesFor(plan.wishes).and_then([&](const SourceList& sources) {
        return readRequest(machineToServe(plan), plan.wishes, sources, python, task);
    });
    const auto selection = request.and_then(
        [&](const Request& read) { return plan.bundled ? plan.selection : read.select(read.wishes, task); });
    if (!selection) {
        return failureOf(selection);
    }
    plan.request = *request;
    plan.selection = *selection;
    if (!selection->advice.build) {
        return {};
    }
    if (plan.place.kind == EnvironmentKind::Venv && (request->wishes.viaConda || !request->condaFiles.empty())) {
        return wishesUnmet("needs-conda", Text::tr("conda packages cannot go into a venv."),
                           Text::tr("Choose a conda environment."));
    }
    return request
        ->additionsFor(plan.build(), plan.place.kind == EnvironmentKind::Conda, plan.selection.advice.notes, task)
        .map([&](const Additions& additions) {
            plan.additions = additions;
            plan.additions.handsOver = true;
        });
}

Result<Plan> makePlan(const MachineProfile& machine, const Wishes& typed, PlanFor purpose, const Task& task) {
    const auto identified = withIdentifiedGpu(typed, machine, shippedCatalog());
    if (!identified) {
        return failureOf(identified);
    }
    const Wishes wishes = withTidyPaths(*identified);
    const auto place = choosePlace(wishes, machine.targetOs());
    if (!place) {
        return failureOf(place);
    }
    if (const auto recovered =
            place->exists && purpose == PlanFor::ThisComputer ? recoverInterrupted(place->prefix, task) : Result<>();
        !recovered) {
        return failureOf(recovered);
    }
    Plan plan{.machine = machine,
              .wishes = wishes,
              .place = *place,
              .driver = driverNeedOf(machine, shippedCatalog(), wishes)};
    const bool needsDriver = plan.driver.kind == DriverNeed::Kind::Required;
    plan.installsDriver = wishes.installDriver && machine.targetOs() == Os::Windows && plan.driver.isMetByInstalling();
    if (const auto chosen = choose(plan, purpose, task); !chosen && chosen.error().kind != Failure::WishesUnmet) {
        return failureOf(chosen);
    } else if (!chosen) {
        plan.selection.advice.alternatives.clear(); // no other build would mend that
        block(plan, chosen.error());
    }
    if (plan.bundle && !plan.bundle->vcRuntime.isEmpty()) {
        plan.additions.vcRuntimeFile = wishes.bundle + '/' + plan.bundle->vcRuntime;
    }
    if (!plan.selection.advice.build && needsDriver && machine.targetOs() == Os::Linux && hostOs == Os::Linux) {
        Error error = plan.selection.advice.build.error();
        error.next += "\n\n" + linuxDriverAdvice();
        block(plan, error);
    }
    return plan;
}

} // namespace torchsetup
