#include "doctor/checks/library_checks.h"

#include "base/files.h"
#include "base/try.h"
#include "doctor/checks/dependency_check.h"

namespace torchsetup {

bool hidesItsLibrary(const QString& error) {
    // Error 126 names the library that needs a missing one.
    return hostOs == Os::Windows && (error.contains("DLL load failed") || error.contains("[WinError 126]"));
}

Result<QString> findUnloadableLibrary(Command python, const QString& temporaryFolder, const Task& task) {
    const QString script = temporaryFolder + "/load_libraries.py";
    TRY(writeScratchFile(script, readResource("python/load_libraries.py")));
    python.arguments = {nativePath(script)};
    const auto outcome = runProcess(python, task);
    TRY(outcome);
    return textOrEmpty(objectOrEmpty(outcome->output.trimmed().section('\n', -1).toUtf8()), "fault");
}

void checkNeedsOfTorch(VerificationBuilder& builder) {
    Inventory& inventory = builder.inventory();
    const Catalog& catalog = builder.catalog();
    QStringList unmet =
        compareDependencies(inventory, {.requirements = {{.name = "torch"}}}, false, catalog.companions).unmet;
    // Another version of a plain Python package does not keep a library from loading.
    unmet.removeIf([&](const QString& text) {
        const QString name = nameOfRequirement(text);
        return inventory.find(name) != nullptr && !name.contains(catalog.packages.gpuLibraries);
    });
    // A namesake on PyPI must not take the place of these, so they come back only together with torch.
    const auto isOfOwnIndex = [&](const QString& text) {
        return nameOfRequirement(text).contains(catalog.packages.onBuildsOwnIndex);
    };
    if (unmet.isEmpty() || std::ranges::any_of(unmet, isOfOwnIndex)) {
        return;
    }
    inventory.unmetNeeds = unmet;
    builder.fail("torch-needs", Text::tr("Missing, or of another version: %1").arg(unmet.join(", ")),
                 "torch-needs-missing");
    builder.promote("torch-needs-missing");
}

} // namespace torchsetup
