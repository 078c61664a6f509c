#include "setup/environment_maker.h"

#include "base/crew.h"
#include "base/files.h"
#include "base/version_range.h"
#include "python/installed.h"
#include "setup/conda_supply.h"
#include "setup/environment_files.h"
#include "setup/fastest_sources.h"
#include "setup/staging.h"

namespace torchsetup {
namespace {

// The steps overlap: torch downloads from the start, the dependencies are found from its tail, and each wheel is
// unpacked as it lands.
class EnvironmentMaker {
public:
    EnvironmentMaker(Plan& plan, const Workspace& workspace, Status& status)
        : plan_(plan), workspace_(workspace), status_(status), environment_{plan.place.prefix, plan.place.kind} {}

    Result<Outcome> make(const Task& task) {
        if (const auto ready = lookAgainIfBlind(task); !ready) {
            return failureOf(ready);
        }
        outcome_ = {.checkup = {environment_}, .build = plan_.build(), .cacheFolder = plan_.place.cacheFolder()};
        WheelSupply supply(plan_.bundle ? std::vector<RemoteFile>()
                                        : rankedFiles(plan_.selection.wheels, workspace_.wheels(), task),
                           plan_.request.sources, workspace_, status_.downloads());
        const auto torch = plan_.bundle                    ? fillFromBundle(task)
                           : plan_.request.wishes.viaConda ? fillWithConda(task)
                                                           : fillWithPip(supply, task);
        return torch.and_then([&] { return addExtras(supply, task); })
            .and_then([&] {
                return addInOneBatch(environment_.prefix, task, [&](const QString& staging) {
                    return writeOwnFiles(environment_, staging, outcome_.build, plan_.additions, plan_.request.sources,
                                         workspace_, status_, task);
                });
            })
            .and_then([&] { return plan_.wishes.allUsers ? pip().precompile(sitePackages(task), task) : Result<>(); })
            .map([&] { return outcome_; });
    }

private:
    Pip pip() const { return {environment_, workspace_.temporary()}; }
    Result<> unpack(const QStringList& wheels, const Task& task) const {
        return addInOneBatch(environment_.prefix, task, [&](const QString& staging) {
            return pip().unpack(wheels, staging, Pip::Bytecode::Kept, task);
        });
    }
    QString sitePackages(const Task& task) const {
        return askPythonFacts(environment_.python(), task).value_or(PythonFacts()).sitePackages;
    }

    CondaOrder condaOrder() const {
        const Request& request = plan_.request;
        CondaOrder order = pythonOrder(plan_.build().python, request.sources, request.wishes);
        order.files = request.condaFiles;
        if (plan_.additions.toolkit) {
            order.query.specs << plan_.additions.toolkit->condaSpecs();
        }
        if (request.wishes.viaConda) {
            const auto& driver = request.machine.driver;
            addTorchTo(order, plan_.build(), request.wishes, request.sources,
                       driver ? shippedCatalog().cudaOfDriver(*driver, hostOs) : request.machine.cudaMax);
        }
        return order;
    }

    // micromamba unpacks only from a plain, ASCII folder, which a stick or a share need not be.
    Result<CondaSolution> copyFromBundle(const BundledBuild& bundled) const {
        Result<> copied;
        for (const CondaPackage& package : bundled.conda) {
            copied = copied.and_then([&] {
                return workspace_.copyIn(plan_.wishes.bundle + '/' + bundlePathOf(package),
                                         workspace_.condaPackages() + '/' + package.subdir + '/' + package.fileName);
            });
        }
        return copied.map([&] { return CondaSolution{bundled.conda}; });
    }

    Result<> createConda(const Task& task) const {
        const auto solution =
            plan_.bundled ? copyFromBundle(*plan_.bundled)
                          : fetchConda(condaOrder(), workspace_.condaPackages(), workspace_, status_.downloads(), task);
        const bool breaksLaunchers = !isAscii(environment_.prefix) || environment_.prefix.contains(' ');
        return solution
            .and_then([&](const CondaSolution& found) {
                return addInOneBatch(environment_.prefix, task, [&](const QString& staging) {
                    return linkConda(found.packages, staging, {environment_.prefix, plan_.wishes.allUsers}, workspace_,
                                     task);
                });
            })
            .and_then([&] {
                return breaksLaunchers
                           ? addInOneBatch(environment_.prefix, task,
                                           [&](const QString& staging) { return pip().mendLaunchers(staging, task); })
                           : Result<>();
            });
    }

    Result<> create(const Task& task) {
        if (std::exchange(isCreated_, true)) {
            return {};
        }
        return status_.during("create-environment", [&] {
            return plan_.basePython ? addInOneBatch(environment_.prefix, task,
                                                    [&](const QString& staging) {
                                                        return createVenv(*plan_.basePython, environment_.prefix,
                                                                          staging, workspace_.temporary(), task);
                                                    })
                                    : createConda(task);
        });
    }

    // pip's default index has no address until there is a pip to ask.
    Result<> lookAgainIfBlind(const Task& task) {
        const Request& request = plan_.request;
        const bool lacksSurvey = !request.survey.isComplete && request.python.isEmpty() &&
                                 std::ranges::any_of(request.sources.pypi, &Source::isPypi);
        if (request.wishes.viaConda || (!plan_.selection.wheels.empty() && !lacksSurvey)) {
            return {};
        }
        const QStringList specs = condaOrder().query.specs;
        const auto chosen = create(task).and_then([&] { return chooseForNew(plan_, environment_.python(), task); });
        if (!chosen || !plan_.selection.advice.build) {
            return chosen ? failureOf(plan_.selection.advice.build) : chosen;
        }
        for (const Note& note : plan_.selection.advice.notes) {
            task.tell(note);
        }
        if (!plan_.basePython && condaOrder().query.specs != specs) {
            isCreated_ = false;
            if (const auto cleared = deleteEnvironmentFiles(environment_.prefix, Packages::Ours, task); !cleared) {
                return cleared;
            }
        }
        return plan_.selection.wheels.empty() ? noSourceReached(plan_.selection) : Result<>();
    }

    Result<> fillFromBundle(const Task& task) {
        QStringList wheels;
        for (const RemoteFile& wheel : plan_.selection.wheels) {
            wheels << wheel.localCopy;
        }
        return create(task).and_then(
            [&] { return status_.during("install-packages", [&] { return unpack(wheels, task); }); });
    }

    Result<> fillWithConda(const Task& task) {
        status_.start("install-packages");
        return create(task).map([&] {
            // conda-forge's releases and CUDA versions are its own.
            const QString site = sitePackages(task);
            const Inventory installed{.distributions = installedDistributions(site)};
            Build& build = outcome_.build;
            build.torch = installed.versionOf("torch");
            build.torchvision = installed.versionOf("torchvision");
            build.torchaudio = installed.versionOf("torchaudio");
            build.release = leadingRelease(build.torch).value_or(build.release);
            build.variant = installedTorchVariant(site);
            status_.finish("install-packages");
        });
    }

    Result<> fillWithPip(WheelSupply& supply, const Task& task) {
        status_.downloads().expectAtLeast(plan_.estimatedDownloadBytes());
        status_.start("download-torch");
        Crew crew(task);
        crew.start([&](const Task& member) {
            return status_.during("download-torch", [&] { return supply.fetchTorch(member); });
        });
        crew.run([&](const Task& member) {
            return create(member).and_then([&] { return fetchAndUnpack(supply, crew, member); });
        });
        return crew.finish();
    }

    // torch does not ask for NumPy, but warns without it, and nearly every tutorial uses it.
    QString plainNumpy() const { return "numpy" + outcome_.build.numpyBound; }

    Result<> fetchAndUnpack(WheelSupply& supply, Crew& crew, const Task& task) {
        status_.start("download-dependencies");
        const QString numpy = plan_.additions.numpy;
        const auto set = listWithExtras(supply, environment_, {plainNumpy()},
                                        numpy == plainNumpy() ? QStringList() : QStringList{numpy}, task);
        if (!set) {
            return failureOf(set);
        }
        outcome_.failedPackages = set->failed;
        crew.start([this, &supply, files = set->files](const Task& member) {
            status_.downloads().expectAtLeast(0);
            return status_.during("download-dependencies", [&] { return supply.fetchOthers(files, member); });
        });
        const auto count = std::ssize(plan_.selection.wheels) + std::ssize(set->files);
        while (unpacked_ < count) {
            status_.start("install-packages");
            if (const auto done = unpackLanded(supply, task); !done) {
                return done;
            }
        }
        status_.finish("install-packages");
        return {};
    }

    Result<> unpackLanded(WheelSupply& supply, const Task& task) {
        return supply.landedAfter(unpacked_, task).and_then([&](const QStringList& wheels) {
            unpacked_ += wheels.size();
            return unpack(wheels, task);
        });
    }

    // After torch, so that nothing here can cost the user that.
    Result<> addExtras(WheelSupply& supply, const Task& task) {
        const QStringList& wanted = plan_.additions.requirements;
        if (wanted.isEmpty()) {
            return {};
        }
        QStringList held{outcome_.failedPackages.empty() && !plan_.request.wishes.viaConda ? plan_.additions.numpy
                                                                                           : plainNumpy()};
        for (const QString& package : outcome_.build.packages()) {
            held << package + "==" + outcome_.build.versionOf(package);
        }
        supply.allowExtras(plan_.additions.indexes);
        const auto added = status_.during("install-extras", [&] {
            return listWithExtras(supply, environment_, held, wanted, task).and_then([&](const WheelSet& set) {
                outcome_.failedPackages.insert(outcome_.failedPackages.end(), set.failed.begin(), set.failed.end());
                return supply.fetchOthers(set.files, task).and_then([&] {
                    return set.files.empty() ? Result<>() : unpackLanded(supply, task);
                });
            });
        });
        if (!added && !added.error().isCancelled()) {
            outcome_.failedPackages.push_back({wanted.join(", "), added.error().message});
            return {};
        }
        return added;
    }

    Plan& plan_;
    const Workspace& workspace_;
    Status& status_;
    Environment environment_;
    Outcome outcome_;
    bool isCreated_ = false;
    qsizetype unpacked_ = 0;
};

} // namespace

Result<Outcome> makeEnvironment(Plan& plan, const Workspace& workspace, Status& status, const Task& task) {
    return EnvironmentMaker(plan, workspace, status).make(task);
}

} // namespace torchsetup
