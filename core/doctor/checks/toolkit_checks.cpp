#include "doctor/checks/toolkit_checks.h"

#include "base/files.h"
#include "base/text.h"
#include "doctor/verification_builder.h"
#include "environment/integration/activation.h"
#include "packaging/specifier.h"

namespace torchsetup {

Result<> checkToolkit(Verification& verification, const Environment& environment, const QString& temporaryFolder,
                      const Context& context) {
    const QString folder = temporaryFolder + "/extension";
    const QString script = folder + "/build_extension.py";
    Command build = pythonInTerminal(environment, {script, folder}, temporaryFolder);
    build.environment.insert("PYTHONDONTWRITEBYTECODE", "1");
    build.timeout = std::chrono::minutes(20);
    const auto outcome = writeFileAndFolders(script, readResource("python/build_extension.py")).and_then([&] {
        return runProcess(build, context.task);
    });
    if (!outcome) {
        return failureOf(outcome);
    }
    const Json facts = objectInFile(folder + "/facts.json");
    const auto nvcc = leadingRelease(textOrEmpty(facts, "nvcc"));
    const auto cuda = verification.inventory.accelerator.value_or(Accelerator()).cuda();
    VerificationBuilder builder(verification, context.catalog);
    if (!nvcc) {
        builder.fail("nvcc", Text::tr("nvcc does not run in the environment's terminal."), "toolkit-unusable");
        return {};
    }
    if (!cuda || cuda->part(0) != nvcc->part(0)) {
        builder.warn("nvcc",
                     Text::tr("nvcc %1 cannot build extensions for this torch. Let Repair add the matching Toolkit.")
                         .arg(nvcc->text()));
        return {};
    }
    builder.pass("nvcc", Text::tr("nvcc %1 runs.").arg(nvcc->text()));
    if (textOrEmpty(facts, "compiler").isEmpty()) {
        builder.warn("extension", Text::tr("No C++ compiler that nvcc accepts was found, so no extension was built."));
    } else if (!outcome->succeeded()) {
        builder.fail("extension", ProbeAnswer{.error = outcome->allText()}, "toolkit-unusable");
    } else {
        builder.pass("extension",
                     facts.contains("ran")
                         ? Text::tr("A CUDA extension was built, and computes correctly.")
                         : Text::tr("A CUDA extension was built and loaded; there is no GPU to run it on."));
    }
    return {};
}

} // namespace torchsetup
