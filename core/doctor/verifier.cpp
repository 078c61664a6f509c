#include "base/files.h"
#include "catalog/packages.h"
#include "doctor/checks/file_checks.h"
#include "doctor/checks/gpu_checks.h"
#include "doctor/checks/library_checks.h"
#include "doctor/checks/radeon_checks.h"
#include "environment/inventory/records.h"
#include "system/host.h"

#include <QCryptographicHash>
#include <QDir>

#include <future>

namespace torchsetup {
namespace {

bool isInside(const QString& path, const QString& folder) {
    const auto real = [](const QString& each) { return QFileInfo(each).canonicalFilePath(); };
    return !real(folder).isEmpty() && real(path).startsWith(real(folder) + '/', Qt::CaseInsensitive);
}

// One verification. Each stage returns false when nothing after it can be tried.
class Verifier {
public:
    Verifier(Environment environment, const MachineProfile& machine, const VerifyOptions& options,
             QString temporaryFolder, const Context& context)
        : catalog_(context.catalog), environment_(std::move(environment)), machine_(machine), options_(options),
          hardware_(hardwareOf(machine, catalog_, options.onlyGpu)), temporary_(std::move(temporaryFolder)),
          task_(context.task) {}

    QString script() const { return temporary_ + "/probe.py"; }

    Result<Verification> run() {
        if (examinePython()) {
            const auto damaged = std::async(std::launch::async, findDamagedFiles, inventory(), options_.hashing,
                                            Context{catalog_, task_})
                                     .share();
            const auto damagedFiles = [&] { return damaged.get().value_or(QMap<QString, QStringList>()); };
            const bool isShadowed = !examineOrigins();
            result_.isFromLastCheck = options_.computing == Computing::UnlessUnchanged && !isShadowed &&
                                      lastGoodCheck(environment_.prefix) == fingerprint() && damagedFiles().isEmpty();
            if (!result_.isFromLastCheck) {
                examineTorch(isShadowed);
            }
            inventory().damagedFiles = damagedFiles();
            if (result_.hasFailed("import") || result_.callsFor("reinstall-torch")) {
                checkNeedsOfTorch(builder_);
            }
            checkFiles(builder_, result_.ok());
            checkForMixedInstallers(builder_);
            builder_.promote(codes::appControlBlocked); // nothing else can be mended before it
            checkGuard(builder_, environment_);
            checkLocation(builder_, environment_);
        }
        if (task_.isCancelled()) {
            return cancelled();
        }
        rememberGoodCheck(environment_.prefix, result_.ok() ? fingerprint() : QString());
        return result_;
    }

private:
    Inventory& inventory() { return result_.inventory; }

    QString fingerprint() const {
        QStringList parts{hardware_.cardNames(), hardware_.driver.value_or(Version()).text(), visibleCards(),
                          options_.cpuWasChosen ? "cpu" : ""};
        parts << packageRecordsIn(environment_.prefix);
        return QCryptographicHash::hash(parts.join('\n').toUtf8(), QCryptographicHash::Sha256).toHex();
    }

    Command pythonWith(const Environment& environment, QProcessEnvironment variables, const QString& folder) const {
        // That setting only hides a duplicate OpenMP runtime.
        variables.remove("KMP_DUPLICATE_LIB_OK");
        // No bytecode may be written into the environment. Where torch has none, it is compiled once, elsewhere.
        const Inventory& known = result_.inventory;
        if (!options_.isFreshInstall && environment.prefix == environment_.prefix && known.python >= Version(3, 8) &&
            !QFile::exists(known.sitePackages + "/torch/__pycache__")) {
            variables.insert("PYTHONPYCACHEPREFIX", nativePath(temporary_ + "/pyc"));
        } else if (!options_.isFreshInstall) {
            variables.insert("PYTHONDONTWRITEBYTECODE", "1");
        }
        // The first import of a CUDA build from a hard disk, under a virus scanner, takes minutes.
        return {environment.python(), {}, variables, folder, std::chrono::minutes(5)};
    }

    // Activated and shielded from the user's settings: a fault seen here is in the environment.
    Command shielded(const Environment& environment) const {
        Command command = pythonWith(environment, activated(cleanVariables(temporary_), environment), temporary_);
        command.environment.remove("CUDA_VISIBLE_DEVICES");
        command.environment.insert("CUDA_DEVICE_ORDER", "PCI_BUS_ID");
        if (const QString cards = visibleCards(); !cards.isEmpty()) {
            command.environment.insert("CUDA_VISIBLE_DEVICES", cards);
        }
        return onChosenRadeons(command);
    }

    Command onChosenRadeons(Command command) const {
        if (!radeons_.devices.isEmpty()) {
            command.environment.insert("HIP_VISIBLE_DEVICES", radeons_.devices);
        }
        return command;
    }

    bool isRocm() const { return result_.inventory.accelerator.value_or(Accelerator()).isRocm(); }

    // As an editor runs it: not activated, with the user's variables, in the user's folder.
    Command asTheUserRunsIt() const {
        return pythonWith(environment_, userVariables(),
                          options_.scriptFolder.isEmpty() ? QDir::currentPath() : options_.scriptFolder);
    }

    // Empty when every NVIDIA card is to be used.
    QString visibleCards() const {
        QStringList served;
        int nvidiaCards = 0;
        const auto chosen = chosenCudaCard(machine_, catalog_, options_.onlyGpu);
        for (size_t index = 0; index < machine_.gpus.size(); ++index) {
            if (machine_.gpus[index].isNvidia()) {
                if (index == chosen.value_or(index) && canRunCuda(machine_.gpus[index], hostOs, catalog_)) {
                    served << QString::number(nvidiaCards);
                }
                ++nvidiaCards;
            }
        }
        return served.size() == nvidiaCards ? QString() : served.join(',');
    }

    ProbeAnswers ask(const Command& python, const QStringList& checks, const QString& devices = "cpu") const {
        return runProbeChecks(python, script(), devices, checks, task_).value_or(ProbeAnswers());
    }

    bool examinePython() {
        const ProbeAnswer answer = ask(shielded(environment_), {"python"})["python"];
        if (!answer.passed()) {
            builder_.fail("python", answer, "python-broken");
            return false;
        }
        const QString version = textField(answer.facts, "version");
        if (answer.facts.value("bits", 0) != 64) {
            builder_.fail("python", Text::tr("Python %1 is 32-bit.").arg(version), "python-32-bit");
            return false;
        }
        builder_.pass("python", Text::tr("Python %1, 64-bit").arg(version));
        const QString sitePackages = QDir::cleanPath(textField(answer.facts, "site_packages"));
        inventory() = {Version::parse(version.section('.', 0, 1)), sitePackages, installedDistributions(sitePackages),
                       condaRecords(environment_.prefix), installedAccelerator(sitePackages)};
        return true;
    }

    bool examineOrigins() {
        const ProbeAnswer answer = ask(asTheUserRunsIt(), {"origins"})["origins"];
        if (!answer.passed()) {
            builder_.fail("origins", answer);
            return false;
        }
        bool allOurs = true;
        const Json origins = answer.facts.value("origins", Json::object());
        for (const auto& entry : origins.items()) {
            const QString name = QString::fromStdString(entry.key());
            const QString file = QDir::cleanPath(entry.value().get<QString>());
            const bool isScript = file.endsWith('/' + name + ".py");
            // What the environment lacks may rightly come from elsewhere.
            if (isInside(file, environment_.prefix) || (inventory().find(name) == nullptr && !isScript)) {
                continue;
            }
            allOurs = false;
            const bool isUserSite = isInside(file, textField(answer.facts, "user_site"));
            if (isScript && !isUserSite) {
                inventory().shadowingScripts << file;
            }
            builder_.fail("origins",
                          Text::tr("\"import %1\" finds %2, outside this environment.").arg(name, nativePath(file)),
                          isUserSite ? "user-site-shadowing" : "local-module-shadowing");
        }
        if (allOurs) {
            builder_.pass("origins", Text::tr("No other file or package hides this environment's."));
        }
        return allOurs;
    }

    void reportNoTorch() {
        for (const QString& prefix : options_.otherEnvironments) {
            const auto other = Environment::open(prefix);
            if (other && QDir(other->prefix) != QDir(environment_.prefix) && computesWell(*other)) {
                builder_.fail(
                    "import",
                    Text::tr("torch is not installed here, but it works in %1").arg(nativePath(other->python())),
                    "wrong-interpreter");
                return;
            }
        }
        builder_.fail("import", Text::tr("torch is not installed here."), "torch-not-installed");
    }

    bool computesWell(const Environment& other) const {
        const bool needsGpu = !hardware_.cards.empty() && hardware_.driver && !options_.cpuWasChosen;
        const auto answers = runProbeChecks(shielded(other), script(), needsGpu ? "cuda" : "cpu", {"matmul"}, task_);
        return answers && answers->contains("matmul") && answers->at("matmul").passed();
    }

    // Where torch will compute, as far as its files tell.
    QString likelyDevices() {
        const auto cuda = inventory().accelerator.value_or(Accelerator()).cuda();
        Verification scratch{.inventory = {.accelerator = inventory().accelerator}};
        VerificationBuilder unshown(scratch, catalog_);
        return checkBuildFit(unshown, {{"cuda", orNull(cuda)}, {"hip", isRocm() ? "yes" : ""}}, hardware_,
                             options_.cpuWasChosen);
    }

    // Importing torch takes seconds, so one process does all, and the unactivated one runs beside it.
    void examineTorch(bool isShadowed) {
        const QString likely = likelyDevices();
        if (isRocm() && likely != "cpu") {
            radeons_ = chooseRadeons(ask(shielded(environment_), {"hip_devices"})["hip_devices"], hardware_);
            inventory().hipDevices = radeons_.devices;
        }
        const QStringList checks = computingChecks();
        const bool triesUnactivated = !isShadowed && options_.computing != Computing::Essentials;
        const bool runsBoth = triesUnactivated && inventory().accelerator;
        auto unactivated =
            std::async(runsBoth ? std::launch::async : std::launch::deferred,
                       [this, likely, command = asTheUserRunsIt()] { return askUnactivated(command, likely); });
        ProbeAnswers answers = ask(shielded(environment_), QStringList{"import"} + checks, likely);
        // A failure counts only when its process ran alone. A small PC may lack the memory for two, and a card in
        // exclusive mode takes only one.
        if (runsBoth &&
            std::ranges::any_of(answers, [this](const auto& each) { return isFault(each.first, each.second); })) {
            unactivated.wait();
            answers = ask(shielded(environment_), QStringList{"import"} + checks, likely);
        }
        if (!examineImport(answers["import"]) || !checkDevicePackages(builder_, radeons_)) {
            return;
        }
        if (devices_ != likely) {
            answers = ask(shielded(environment_), checks, devices_);
        }
        if (!examineComputing(checks, answers) || !triesUnactivated) {
            return;
        }

        ProbeAnswer answer = unactivated.get();
        if (!answer.passed() || devices_ != likely) {
            answer = askUnactivated(asTheUserRunsIt(), devices_);
        }
        const bool isOnOtherGpu =
            answer.passed() && textsField(answer.facts, "devices").value(0) != result_.devices.value(0);
        if (!radeons_.devices.isEmpty() &&
            (answer.passed() ? isOnOtherGpu : radeons_.leavesSomeOut || answer.error.contains("No HIP GPUs"))) {
            builder_.fail("unactivated",
                          Text::tr("In your own scripts, \"cuda\" is not %1.").arg(result_.devices.value(0)),
                          "amd-other-gpu-first");
        } else if (answer.passed()) {
            builder_.pass("unactivated", Text::tr("It also works without activation, as editors run it."));
        } else {
            builder_.fail("unactivated", answer);
        }
    }

    ProbeAnswer withLibraryAtFault(ProbeAnswer answer) const {
        if (!hidesItsLibrary(answer.error)) {
            return answer;
        }
        const auto fault = findUnloadableLibrary(shielded(environment_), temporary_, task_);
        if (fault && !fault->isEmpty()) {
            answer.error = "OSError: " + *fault;
        }
        return answer;
    }

    bool examineImport(const ProbeAnswer& answer) {
        if (!answer.passed()) {
            if (inventory().find("torch") == nullptr &&
                !QFile::exists(inventory().sitePackages + "/torch/__init__.py")) {
                reportNoTorch();
            } else {
                builder_.fail("import", withLibraryAtFault(answer));
            }
            return false;
        }
        builder_.pass("import", Text::tr("torch %1, from %2")
                                    .arg(textField(answer.facts, "version"),
                                         nativePath(QFileInfo(textField(answer.facts, "file")).path())));
        if (options_.onlyGpu && !findGpu(machine_, *options_.onlyGpu)) {
            builder_.warn("chosen-gpu", Text::tr("The card that was chosen for this environment is not in this "
                                                 "computer, so every card is checked."));
        }
        devices_ = checkBuildFit(builder_, answer.facts, hardware_, options_.cpuWasChosen);
        return true;
    }

    QStringList computingChecks() {
        if (options_.computing == Computing::Essentials) {
            return inventory().find("numpy") != nullptr ? QStringList{"device", "matmul", "numpy", "openmp"}
                                                        : QStringList{"device", "matmul"};
        }
        QStringList checks{"device", "elementwise", "matmul", "convolution", "backward"};
        // AMD's MIOpen compiles these two when they are first used, which fails where all else works.
        if (isRocm()) {
            checks << "batch_norm" << "lstm";
        }
        for (const char* package : {"numpy", "torchvision", "torchaudio"}) {
            if (inventory().find(package) != nullptr) {
                checks << package;
            }
        }
        if (checks.contains("numpy")) {
            checks << "openmp";
        }
        return checks << "dataloader" << "benchmark";
    }

    bool examineComputing(const QStringList& checks, const ProbeAnswers& answers) {
        for (const QString& check : checks) {
            if (const auto answer = answers.find(check); answer != answers.end()) {
                answer->second.passed() ? recordSuccess(check, answer->second.facts)
                                        : recordFailure(check, answer->second);
            }
        }
        if (!checks.contains("numpy")) {
            builder_.skip("numpy", Text::tr("NumPy is not installed."));
        }
        if (hostOs == Os::Windows) {
            checkRoomForWorkers(builder_, hostMemory().commitFreeBytes,
                                inventory().accelerator.value_or(Accelerator()).isCuda());
        }
        return answers.contains("matmul") && answers.at("matmul").passed();
    }

    void recordSuccess(const QString& check, const Json& facts) {
        if (check == "device") {
            for (const Json& name : facts.value("devices", Json::array())) {
                result_.devices << name.get<QString>();
            }
            const auto cudnn = isRocm() ? std::nullopt : optionalField<int>(facts, "cudnn");
            builder_.pass(check, result_.devices.join(", ") + (cudnn ? QString(", cuDNN %1").arg(*cudnn) : QString()));
            checkCardsLeftOut(builder_, machine_, cudnn.value_or(0), visibleCards());
            if (const QStringList busy = textsField(facts, "busy"); !busy.isEmpty()) {
                builder_.warn("busy-gpu",
                              Text::tr("Other programs fill or hold these cards, so they were not checked: %1")
                                  .arg(busy.join(", ")));
            }
        } else if (check == "benchmark") {
            const Benchmark speeds{facts.value("cpu_gflops", 0.0), facts.value("gpu_gflops", 0.0)};
            result_.benchmark = speeds;
            const QString gpu =
                speeds.gpuGflops > 0 ? QString(", GPU %1 GFLOPS").arg(qRound(speeds.gpuGflops)) : QString();
            builder_.pass(check, QString("CPU %1 GFLOPS").arg(qRound(speeds.cpuGflops)) + gpu);
        } else if (facts.contains("version")) {
            builder_.pass(check, Text::tr("%1 %2 works with torch.").arg(check, textField(facts, "version")));
        } else {
            const QHash<QString, QString> details{{"elementwise", Text::tr("Element-wise arithmetic is correct.")},
                                                  {"matmul", Text::tr("A matrix product is correct.")},
                                                  {"convolution", Text::tr("A convolution is correct.")},
                                                  {"backward", Text::tr("A backward pass is correct.")},
                                                  {"batch_norm", Text::tr("Batch normalisation is correct.")},
                                                  {"lstm", Text::tr("An LSTM is correct.")},
                                                  {"openmp", Text::tr("torch and NumPy can both use several threads.")},
                                                  {"dataloader", Text::tr("A DataLoader with two workers runs.")}};
            builder_.pass(check, details.value(check));
        }
    }

    // Without a DataLoader's workers all else still works, and nothing that we could install would help.
    // The checks before the benchmark show that torch computes, and a display driver may end a long product.
    bool isFault(const QString& check, const ProbeAnswer& answer) const {
        const auto isOfTorch = [this](const Cause& cause) {
            return !catalog_.fixes.onlyOfWorkers.contains(cause.code);
        };
        return !answer.passed() && check != "benchmark" &&
               (check != "dataloader" || std::ranges::any_of(diagnose(answer.error, catalog_), isOfTorch));
    }

    void recordFailure(const QString& check, const ProbeAnswer& answer) {
        if (answer.error.contains("OMP: Error #15")) {
            builder_.fail(check,
                          Text::tr("Two OpenMP runtimes were loaded. Copies: %1")
                              .arg(openMpRuntimesIn(environment_, inventory().sitePackages).join("; ")),
                          "openmp-duplicate-runtime");
            return;
        }
        if (!isFault(check, answer)) {
            builder_.warn(check, check == "benchmark"
                                     ? Text::tr("The speed could not be measured: %1").arg(errorLineOf(answer.error))
                                     : Text::tr("Loading data in several processes does not work here. Write "
                                                "num_workers=0 in your DataLoader. The log has the error."));
            return;
        }
        // That check is the first to multiply large matrices with NumPy.
        if (check == "openmp" && catalog_.packages.crashingNumpy.includes(inventory().versionOf("numpy"), hostOs)) {
            builder_.fail(check, answer, "numpy-crashes");
            return;
        }
        const QHash<QString, QString> usualCauses{{"numpy", "numpy-abi-mismatch"},
                                                  {"torchvision", "torchvision-mismatch"},
                                                  {"torchaudio", "torchvision-mismatch"}};
        builder_.fail(check, answer, usualCauses.value(check));
    }

    ProbeAnswer askUnactivated(const Command& python, const QString& devices) const {
        if (!radeons_.devices.isEmpty()) {
            return ask(options_.choosesRadeonLater ? onChosenRadeons(python) : python, {"unactivated"},
                       "cuda:0")["unactivated"];
        }
        // The user's own numbering may put a card that we leave out first.
        return ask(python, {"unactivated"},
                   devices == "cuda" && !visibleCards().isEmpty() ? "cpu" : devices)["unactivated"];
    }

    const Catalog& catalog_;
    Environment environment_;
    const MachineProfile& machine_;
    const VerifyOptions& options_;
    Hardware hardware_;
    QString temporary_;
    const Task& task_;
    QString devices_ = "cpu";
    RadeonChoice radeons_;
    Verification result_;
    VerificationBuilder builder_{result_, catalog_};
};

} // namespace

Result<Verification> verify(const Environment& environment, const MachineProfile& machine, const VerifyOptions& options,
                            const QString& temporaryFolder, const Context& context) {
    Verifier verifier(environment, machine, options, temporaryFolder, context);
    return writeFile(verifier.script(), readResource("python/probe.py")).and_then([&] { return verifier.run(); });
}

} // namespace torchsetup
