#include "base/try.h"
#include "cli/commands/commands.h"
#include "machine/capability.h"
#include "machine/detect.h"
#include "machine/profile_json.h"

namespace torchsetup {
namespace {

QString describeGpu(const Gpu& gpu, const Catalog& catalog) {
    QStringList parts{displayName(gpu) + (gpu.nameTruncated ? ' ' + Text::tr("(name cut short)") : QString())};
    if (gpu.memoryMib) {
        parts << formatBytes(*gpu.memoryMib * mebibyte);
    }
    if (const auto capability = capabilityOf(gpu, catalog); capability && !capability->isAssumed) {
        parts << Text::tr("compute capability") + ' ' + capability->value.text();
    }
    return parts.join(Text::tr(", "));
}

void showSystem(const SystemFacts& system, const Terminal& terminal) {
    terminal.print(Text::tr("System: %1, %2 of memory").arg(system.osName, formatBytes(system.memoryMib * mebibyte)));
    for (const Drive& drive : system.drives) {
        terminal.print(
            Text::tr("Drive %1: %2 free").arg(nativePath(drive.root), formatBytes(drive.freeMib * mebibyte)));
    }
    if (system.vcRuntime) {
        terminal.print(Text::tr("Visual C++ runtime: %1").arg(system.vcRuntime->text()));
    }
    for (const CudaToolkit& toolkit : system.cudaToolkits) {
        terminal.print(QString("CUDA Toolkit %1: %2").arg(toolkit.version.text(), nativePath(toolkit.folder)));
    }
}

} // namespace

Result<MachineProfile> machineToChooseFor(const Arguments& arguments, const Context& context) {
    const QStringList files = arguments.values("machine") + arguments.values("from");
    if (!files.isEmpty()) {
        return readMachineFiles(files);
    }
    const MachineProfile profile = detectMachine(context.catalog, context.task);
    if (context.task.isCancelled()) {
        return cancelled();
    }
    return profile;
}

Result<Machines> machinesOf(const Arguments& arguments, const Context& context) {
    const auto machine = machineToChooseFor(arguments, context);
    TRY(machine);
    if (!arguments.has("machine")) {
        return Machines::of(*machine);
    }
    return Machines{*machine, detectMachine(context.catalog, context.task), true};
}

Result<> runDetect(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto found = machineToChooseFor(arguments, context);
    TRY(found);
    const MachineProfile& profile = *found;
    terminal.document() = profileToJson(profile);
    for (size_t index = 0; index < profile.gpus.size(); ++index) {
        terminal.print(QString("GPU %1: %2").arg(index).arg(describeGpu(profile.gpus[index], context.catalog)));
    }
    if (profile.gpus.empty()) {
        terminal.print(Text::tr("No graphics card was found."));
    }
    if (profile.driver) {
        terminal.print(Text::tr("NVIDIA driver: %1").arg(profile.driver->text()));
    }
    if (profile.cudaMax) {
        terminal.print(Text::tr("The driver's CUDA version: %1").arg(profile.cudaMax->text()));
    }
    if (profile.glibc) {
        terminal.print("glibc: " + profile.glibc->text());
    }
    if (profile.system) {
        showSystem(*profile.system, terminal);
    }
    for (const Problem& problem : profile.problems) {
        terminal.print(Text::tr("Note: %1").arg(problem.message));
    }
    return {};
}

} // namespace torchsetup
