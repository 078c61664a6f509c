#include "operations/remote/wire.h"

#include "base/json.h"

namespace torchsetup {
namespace {

// Each of these lists a type's fields once, for both directions.
auto fieldsOf(Check& it) {
    return std::tie(it.id, it.status, it.detail);
}
auto fieldsOf(Cause& it) {
    return std::tie(it.code, it.message, it.fix, it.avoid, it.evidence);
}
auto fieldsOf(MissingModule& it) {
    return std::tie(it.module, it.package);
}
auto fieldsOf(EntryPoint& it) {
    return std::tie(it.command, it.file, it.from, it.isChosen);
}
auto fieldsOf(Benchmark& it) {
    return std::tie(it.cpuGflops, it.gpuGflops);
}
auto fieldsOf(Environment& it) {
    return std::tie(it.prefix, it.kind, it.executable);
}
auto fieldsOf(StepInfo& it) {
    return std::tie(it.id, it.summary, it.downloads, it.unpacks);
}
auto fieldsOf(DownloadProgress& it) {
    return std::tie(it.doneBytes, it.totalBytes, it.bytesPerSecond, it.source, it.receivedBytes, it.presentBytes);
}

template <class T>
Json packed(T value) {
    return std::apply([](const auto&... field) { return Json::array({Json(field)...}); }, fieldsOf(value));
}

template <class T>
T unpacked(const Json& json) {
    T value{};
    size_t index = 0;
    std::apply([&](auto&... field) { (json.at(index++).get_to(field), ...); }, fieldsOf(value));
    return value;
}

template <class T>
Json allPacked(const std::vector<T>& values) {
    return jsonArray(values, packed<T>);
}

template <class T>
std::vector<T> allUnpacked(const Json& json) {
    std::vector<T> values;
    std::ranges::transform(json, std::back_inserter(values), unpacked<T>);
    return values;
}

} // namespace

Json encodeHealth(const HealthCheck& health) {
    const Verification& torch = health.verification;
    const ProjectCheck& project = health.project;
    return {{"environment",
             packed(Environment{health.environment.prefix, health.environment.kind, health.environment.python()})},
            {"torch", torch.inventory.versionOf("torch")},
            {"checks", allPacked(torch.checks)},
            {"causes", allPacked(torch.causes)},
            {"devices", jsonArray(torch.devices, std::identity())},
            {"benchmark", torch.benchmark ? packed(*torch.benchmark) : Json()},
            {"of_project", project.isOfProject},
            {"failed_packages", project.hasFailedPackages},
            {"doubts", project.hasDoubts},
            {"project_checks", allPacked(project.checks)},
            {"project_causes", allPacked(project.causes)},
            {"missing", allPacked(project.missing)},
            {"scripts", allPacked(project.scripts)}};
}

HealthCheck decodeHealth(const Json& json) {
    const Json& benchmark = json.at("benchmark");
    HealthCheck health{unpacked<Environment>(json.at("environment")),
                       {allUnpacked<Check>(json.at("checks")), allUnpacked<Cause>(json.at("causes")),
                        textsField(json, "devices"),
                        benchmark.is_null() ? std::nullopt : std::optional(unpacked<Benchmark>(benchmark))},
                       {.isOfProject = json.at("of_project"),
                        .hasFailedPackages = json.at("failed_packages"),
                        .checks = allUnpacked<Check>(json.at("project_checks")),
                        .causes = allUnpacked<Cause>(json.at("project_causes")),
                        .missing = allUnpacked<MissingModule>(json.at("missing")),
                        .hasDoubts = json.at("doubts"),
                        .scripts = allUnpacked<EntryPoint>(json.at("scripts"))}};
    health.verification.inventory.distributions.push_back({"torch", json.at("torch")});
    return health;
}

Json encodeSteps(const Progress& progress) {
    return jsonArray(progress.entries(), [](const Progress::Entry& entry) { return packed(entry.step); });
}

std::shared_ptr<Progress> decodeSteps(const Json& json) {
    return std::make_shared<Progress>(allUnpacked<StepInfo>(json));
}

Json encodeProgress(Progress& progress) {
    const Progress::Status status = progress.status();
    return {{"states", jsonArray(progress.entries(), std::mem_fn(&Progress::Entry::state))},
            {"fraction", status.fraction},
            {"downloads", packed(status.downloads)},
            {"activity", status.activity}};
}

void decodeProgress(const Json& json, Progress& progress) {
    for (size_t index = 0; index < json.at("states").size(); ++index) {
        progress.set(index, json.at("states").at(index));
    }
    progress.mirror({json.at("fraction"), unpacked<DownloadProgress>(json.at("downloads")), json.at("activity")});
}

} // namespace torchsetup
