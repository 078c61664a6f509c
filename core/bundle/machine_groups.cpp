#include "bundle/machine_groups.h"

#include "base/files.h"
#include "base/try.h"
#include "machine/capability.h"
#include "machine/detect.h"
#include "resolve/conflict.h"
#include "resolve/rules.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

std::optional<Candidate> bestVerdict(const MachineProfile& machine, const Catalog& catalog, const BuildFilter& filter) {
    const auto working = workingBuilds({&catalog, hardwareOf(machine, catalog), filter});
    return working.empty() ? std::nullopt : std::optional(working.front());
}

std::optional<MachineProfile> mergeProfiles(const MachineProfile& first, const MachineProfile& second,
                                            const Catalog& catalog, const BuildFilter& filter) {
    const auto one = bestVerdict(first, catalog, filter);
    const auto other = bestVerdict(second, catalog, filter);
    if (!one || !other || one->build.os != other->build.os ||
        (first.glibc != second.glibc && catalog.glibcNeededBy(one->build) != catalog.glibcNeededBy(other->build)) ||
        one->build.computesOn != other->build.computesOn) {
        return std::nullopt;
    }
    MachineProfile both{.os = first.targetOs(),
                        .driver = std::min(hardwareOf(first, catalog).driver, hardwareOf(second, catalog).driver),
                        .gpus = first.gpus,
                        .glibc = first.glibc && second.glibc ? std::min(first.glibc, second.glibc)
                                                             : std::max(first.glibc, second.glibc)};
    both.gpus.insert(both.gpus.end(), second.gpus.begin(), second.gpus.end());
    const auto runtimeAge = [](const std::optional<SystemFacts>& system) {
        return std::pair(!system, system ? system->vcRuntime : std::nullopt);
    };
    both.system = std::ranges::min(first.system, second.system, {}, runtimeAge);
    const auto shared = bestVerdict(both, catalog, filter);
    // Beside a discrete Radeon an integrated one is not served, but on another computer it must be.
    const auto isServed = [&](const QString& target) { return shared->build.gfxTargets.contains(target); };
    const bool isAsGood = shared && std::ranges::all_of(one->build.gfxTargets + other->build.gfxTargets, isServed) &&
                          (!shared->isLastResort || (one->isLastResort && other->isLastResort));
    return isAsGood ? std::optional(both) : std::nullopt;
}

} // namespace

std::vector<MachineGroup> groupMachines(const std::vector<NamedMachine>& machines, const Catalog& catalog,
                                        const BuildFilter& filter) {
    std::vector<MachineGroup> groups;
    for (const NamedMachine& machine : machines) {
        std::optional<MachineProfile> merged;
        const auto group = std::ranges::find_if(groups, [&](const MachineGroup& each) {
            merged = mergeProfiles(each.profile, machine.profile, catalog, filter);
            return merged.has_value();
        });
        if (group == groups.end()) {
            groups.push_back({{machine.name}, machine.profile});
        } else {
            group->names << machine.name;
            group->profile = merged.value();
        }
    }
    return groups;
}

Result<MachineProfile> machineWithCard(const QString& name, Os os, const std::optional<Version>& driver,
                                       const Catalog& catalog) {
    static const QRegularExpression gluedNumber(R"((?<=TX)(?=\d)|(?<=\d)(?=TI\b|SUPER\b))");
    const Gpu gpu{.name =
                      name.normalized(QString::NormalizationForm_KC).toUpper().replace(gluedNumber, " ").simplified()};
    if (catalog.radeons.find({}, gpu.name) != nullptr) {
        return MachineProfile{.os = os, .gpus = {{.vendor = "amd", .name = gpu.name}}};
    }
    const auto capability = capabilityOf(gpu, catalog);
    if (!capability) {
        return wrongUsage(
            "unknown-card", Text::tr("\"%1\" is not an NVIDIA or Radeon card that Torch Setup knows.").arg(name),
            Text::tr("Write its full name, such as GeForce RTX 3060, or use a profile from that computer."));
    }
    // CUDA 12 serves the most cards; a newer card needs the first driver that knew it.
    Version assumed = catalog.minimumDriver(Version(12, 6), os);
    const auto first = std::ranges::find_if(catalog.cudaReleases, [&](const CudaRelease& release) {
        return release.newestCapability >= capability->value;
    });
    if (first != catalog.cudaReleases.end()) {
        assumed = std::max(assumed, first->drivers(os).native);
    }
    return MachineProfile{
        .os = os,
        .driver = driver.value_or(std::min(assumed, catalog.lastDriverFor(capability->value).value_or(assumed))),
        .gpus = {gpu}};
}

Result<MachineProfile> computeNodeOf(const MachineProfile& machine, const Request& request, const Catalog& catalog) {
    const ClusterRequest& cluster = request.cluster;
    if (cluster.card.trimmed().isEmpty()) {
        if (!machine.isLoginNode() || request.torch.wantsCpu()) {
            return machine;
        }
        return suggesting(suggesting(cannotBeMet("card-needed",
                                                 Text::tr("This is a cluster's login node. It has no GPU, so the card "
                                                          "of the compute nodes must be named."),
                                                 {}),
                                     {Text::tr("Name that card, such as A100."), "card"}),
                          useCpuBuild());
    }
    const auto driver = Version::parse(cluster.driver.trimmed());
    if (!driver && !cluster.driver.trimmed().isEmpty()) {
        return wrongUsage("wrong-usage",
                          Text::tr("\"%1\" is not a driver's version, such as 560.94.").arg(cluster.driver), {});
    }
    auto node = machineWithCard(cluster.card, machine.targetOs(), driver, catalog);
    TRY(node);
    node->system = machine.system;
    node->glibc = machine.glibc;
    return node;
}

Result<std::vector<NamedMachine>> readNamedMachines(const QStringList& paths) {
    std::vector<NamedMachine> machines;
    for (const QString& path : paths) {
        const auto profile = readMachineFiles({tidyPath(path)});
        if (!profile) {
            return failureOf(profile);
        }
        machines.push_back({QFileInfo(tidyPath(path)).completeBaseName(), *profile});
    }
    return machines;
}

Note assumedDriverNote(const MachineProfile& machineWithCard) {
    if (machineWithCard.gpus.front().isAmd()) {
        return {"driver-assumed", Note::Level::Info,
                Text::tr("The computer with %1 is assumed to have a current driver.")
                    .arg(machineWithCard.gpus.front().name)};
    }
    return {"driver-assumed", Note::Level::Warning,
            Text::tr("The computer with %1 is assumed to have driver %2 or newer. A profile from it would make sure.")
                .arg(machineWithCard.gpus.front().name, machineWithCard.driver.value_or(Version()).text())};
}

} // namespace torchsetup
