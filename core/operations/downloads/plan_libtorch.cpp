#include "operations/downloads/plan_libtorch.h"

#include "base/try.h"
#include "nvidia/host_compiler.h"
#include "operations/facts/learning.h"
#include "request/options.h"
#include "resolve/conflict.h"
#include "sources/ranking.h"
#include "steps/libtorch_steps.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

// A source of the user's is a copy of PyTorch's folder libtorch, or of its folder whl, which lies beside that.
std::vector<Source> libTorchSources(const SourceList& all, const SourceRequest& asked) {
    static const QRegularExpression wheels(R"(/whl(/[^/]+)?/*\z)");
    if (asked.torch.isEmpty()) {
        return all.libTorch;
    }
    std::vector<Source> sources = all.torch;
    for (Source& source : sources) {
        source.address.replace(wheels, "/libtorch");
    }
    return sources;
}

// The best build whose zip is really there.
Result<AvailableBuild> findLibTorch(const MachineProfile& machine, const TorchRequest& asked, bool isDebug,
                                    const std::vector<Source>& sources, const Context& context) {
    constexpr qsizetype mostTries = 8;
    Availability availability;
    QString firstMissing;
    while (availability.missing.size() < mostTries && !context.task.isCancelled()) {
        AvailableBuild available{resolve(machine, context.catalog, asked, availability)};
        const Result<Build>& build = available.recommendation.build;
        if (!build) {
            if (firstMissing.isEmpty()) {
                return available;
            }
            break;
        }
        const QString path = libTorchPath(*build, isDebug);
        RemoteFile zip{.name = path.section('/', -1), .mirrors = mirrorsOf(sources, path)};
        const Presence presence = checkPresence(zip.mirrors, context.task);
        if (sources.empty() || (!presence.isAbsent && presence.holders.isEmpty())) {
            return fail("no-network", Text::tr("No download source could be reached."),
                        Text::tr("Check your internet connection and proxy, then try again."));
        }
        if (!presence.isAbsent) {
            zip.size = presence.size;
            available.wheels = {zip};
            if (!firstMissing.isEmpty()) {
                available.recommendation.notes.push_back({"newest-unavailable", Note::Level::Warning,
                                                          Text::tr("No source has %1.").arg(firstMissing) +
                                                              Text::gap() +
                                                              Text::tr("%1 is the next best.").arg(build->title())});
            }
            return available;
        }
        firstMissing = firstMissing.isEmpty() ? zip.name : firstMissing;
        availability.missing << build->label();
    }
    return context.task.isCancelled()
               ? cancelled()
               : cannotBeMet(codes::indexHasNoBuild, Text::tr("No source has %1.").arg(firstMissing),
                             Text::tr("Choose another version."));
}

// Of those that come with Visual Studio's component for CMake. Empty when none has it.
QString toolOfVisualStudio(const std::vector<MsvcToolset>& toolsets, const QString& path) {
    for (const MsvcToolset& toolset : toolsets) {
        const QString tool =
            toolset.vcvars.section('/', 0, -5) + "/Common7/IDE/CommonExtensions/Microsoft/CMake/" + path;
        if (QFile::exists(tool)) {
            return tool;
        }
    }
    return {};
}

// The error is why the example cannot be built here.
tl::expected<ExampleTools, QString> findExampleTools(const Build& build, const MachineProfile& machine,
                                                     const Context& context) {
    using Reason = tl::unexpected<QString>;
    if (build.os != hostOs) {
        return Reason(Text::tr("It is for another operating system."));
    }
    ExampleTools tools{QStandardPaths::findExecutable("cmake")};
    const auto toolsets = hostOs == Os::Windows ? findMsvcToolsets(context.task) : std::vector<MsvcToolset>();
    if (hostOs == Os::Windows && toolsets.empty()) {
        return Reason(
            Text::tr("Install Microsoft's C++ Build Tools first: %1").arg(context.catalog.pages.buildTools.text()));
    }
    if (hostOs == Os::Linux && QStandardPaths::findExecutable("c++").isEmpty()) {
        return Reason(Text::tr("Install g++ from your distribution first."));
    }
    // Visual Studio's own CMake knows that Visual Studio.
    if (const QString own = toolOfVisualStudio(toolsets, "CMake/bin/cmake.exe"); !own.isEmpty()) {
        tools.cmake = own;
    }
    if (tools.cmake.isEmpty()) {
        return Reason(Text::tr("Install CMake first."));
    }
    const auto cuda = build.accelerator.cuda();
    if (!cuda) {
        return tools;
    }
    std::vector<CudaToolkit> toolkits = machine.system.value_or(SystemFacts()).cudaToolkits;
    std::erase_if(toolkits, [&](const CudaToolkit& each) { return each.version.part(0) != cuda->part(0); });
    if (toolkits.empty()) {
        return Reason(Text::tr("CMake needs the CUDA Toolkit %1 for this build, installed for the whole computer.")
                          .arg(cuda->text()));
    }
    const CudaToolkit toolkit = std::ranges::min(
        toolkits, {}, [&](const CudaToolkit& each) { return std::abs(each.version.part(1) - cuda->part(1)); });
    tools.toolkit = QDir::fromNativeSeparators(toolkit.folder);
    if (hostOs == Os::Windows) {
        const auto release = context.catalog.toolkits.find(toolkit.version.firstTwoParts(), build.release);
        const auto accepted = std::ranges::find_if(toolsets, [&](const MsvcToolset& each) {
            return !release || (each.mscVer() >= release->oldestMsvc && each.mscVer() <= release->newestMsvc);
        });
        if (accepted == toolsets.end()) {
            return Reason(Text::tr("The CUDA Toolkit %1 accepts none of the installed C++ compilers.")
                              .arg(toolkit.version.text()));
        }
        tools.toolset = *accepted;
        tools.ninja = toolOfVisualStudio(toolsets, "Ninja/ninja.exe");
    }
    return tools;
}

Result<Proposal> proposeLibTorchFrom(const LibTorchRequest& wanted, const MachineProfile& machine,
                                     const Context& context) {
    if (wanted.isDebug && machine.targetOs() != Os::Windows) {
        return misuse(Text::tr("Only LibTorch for Windows has a build for debugging."));
    }
    const auto request = withIdentifiedGpu(wanted.request, machine, context.catalog);
    TRY(request);
    TorchRequest asked = request->torch;
    const Hardware hardware = hardwareOf(machine, context.catalog);
    const QString onlyCudaAndCpu = Text::tr("LibTorch is offered only for NVIDIA's cards and for the CPU.");
    if (asked.accelerator && (asked.accelerator->isRocm() || asked.accelerator->isXpu())) {
        return suggesting(cannotBeMet("no-libtorch", onlyCudaAndCpu, {}), useCpuBuild());
    }
    const bool leavesRadeonOut = !asked.accelerator && hardware.usualKind() == Accelerator::Kind::Rocm;
    asked.accelerator = leavesRadeonOut ? Accelerator::cpu() : asked.accelerator;
    const auto sources = sourcesFor(request->sources, request->origin, context.catalog);
    TRY(sources);
    const std::vector<Source> servers = libTorchSources(*sources, request->sources);
    if (request->isOffline() || !std::ranges::all_of(servers, &Source::isUrl)) {
        return cannotBeMet("libtorch-needs-network", Text::tr("LibTorch can only be downloaded from a server."),
                           Text::tr("Fetch it on a computer that has a network, and copy the folder."));
    }
    auto available = findLibTorch(machine, asked, wanted.isDebug, servers, context);
    TRY(available);
    const Target target{.prefix = tidyPath(wanted.folder)};
    Recommendation& recommendation = available->recommendation;
    if (!recommendation.build) {
        return proposeWithoutBuild(*available, target);
    }
    // These speak of Python's packages, or of builds that LibTorch does not have.
    std::erase_if(recommendation.notes, [&](const Note& note) {
        return note.code.contains("torchvision") || note.code == "intel-xpu" || note.code == "amd-gpu" ||
               (leavesRadeonOut && note.code == "cpu-build");
    });
    if (leavesRadeonOut) {
        recommendation.reason =
            onlyCudaAndCpu + Text::gap() + Text::tr("%1 will not be used.").arg(hardware.radeonNames());
        recommendation.notes.push_back({"cpu-build", Note::Level::Warning, recommendation.reason});
    }
    const LibTorchFolder folder{target.prefix, *recommendation.build, wanted.isDebug};
    const RemoteFile& zip = available->wheels.front();
    Proposal proposal{
        .canStart = folder.checkIsFree(), .notes = recommendation.notes, .target = target, .available = *available};
    Plan plan{.known = {.build = folder.build}};
    if (!QFile::exists(folder.library())) {
        plan.steps = {downloadLibTorchStep(folder, zip), unpackLibTorchStep(folder, zip)};
        proposal.downloadBytes = zip.size.value_or(0);
        proposal.diskBytes = 4 * proposal.downloadBytes; // the zip, and at most three times that unpacked
        proposal.canStart = proposal.canStart.and_then([&] { return checkSpace(folder.path, proposal.diskBytes); });
    }
    plan.steps.push_back(writeExampleStep(folder));
    if (const auto tools = findExampleTools(folder.build, machine, context)) {
        plan.steps.push_back(buildExampleStep(folder, *tools));
    } else {
        proposal.notes.push_back(
            {"example-not-built", Note::Level::Warning,
             Text::tr("The example will not be built, so LibTorch stays untested.") + Text::gap() + tools.error()});
    }
    proposal.plan = std::make_shared<Plan>(plan);
    return proposal;
}

} // namespace

Result<Proposal> proposeLibTorch(const LibTorchRequest& wanted, const MachineProfile& machine, const Context& context) {
    return proposeWithLearning(wanted.request, {machine}, context,
                               std::bind_front(proposeLibTorchFrom, wanted, machine));
}

Operation libTorchOperation(const LibTorchRequest& wanted, const MachineProfile& machine) {
    return {
        .propose = [=](const Outcome&, const Context& context) { return proposeLibTorch(wanted, machine, context); }};
}

QString describeLibTorch(const Outcome& outcome, const QString& folder) {
    const LibTorchFolder made{tidyPath(folder)};
    return Text::tr("LibTorch is in %1, and a CMake project that uses it is in %2")
               .arg(nativePath(made.library()), nativePath(made.example())) +
           '\n' +
           (outcome.exampleOutput ? Text::tr("The example was built, and printed: %1").arg(*outcome.exampleOutput)
                                  : Text::tr("The example was not built, so LibTorch is untested."));
}

} // namespace torchsetup
