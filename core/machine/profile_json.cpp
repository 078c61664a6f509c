#include "machine/profile_json.h"

#include "base/document.h"
#include "base/text.h"

namespace torchsetup {
namespace {

constexpr int profileFormat = 1;

Json gpuToJson(const Gpu& gpu) {
    return {{"vendor", gpu.vendor},
            {"name", orNull(gpu.name)},
            {"name_truncated", gpu.nameTruncated},
            {"compute_capability", orNull(gpu.computeCapability)},
            {"memory_mib", orNull(gpu.memoryMib)},
            {"pci_id", orNull(gpu.pciId)},
            {"driver", orNull(gpu.driver)}};
}

Json systemToJson(const SystemFacts& system) {
    const auto drive = [](const Drive& each) {
        return Json{{"root", nativePath(each.root)}, {"free_mib", each.freeMib}};
    };
    const auto toolkit = [](const CudaToolkit& each) {
        return Json{{"version", each.version}, {"folder", nativePath(each.folder)}};
    };
    return {{"os_name", system.osName},
            {"memory_mib", system.memoryMib},
            {"drives", jsonArray(system.drives, drive)},
            {"vc_runtime", orNull(system.vcRuntime)},
            {"long_paths", orNull(system.longPaths)},
            {"cuda_toolkits", jsonArray(system.cudaToolkits, toolkit)},
            {"laptop", system.isLaptop},
            {"smart_app_control", system.hasSmartAppControl},
            {"arm", system.isArm},
            {"scheduler", orNull(system.scheduler)}};
}

// A version typed as a JSON number has lost its zeros, so 432.10 and 432.1 cannot be told apart.
std::optional<Version> versionField(const Json& object, const char* key) {
    if (object.contains(key) && object.at(key).is_number()) {
        throw std::invalid_argument(Text::tr("\"%1\" must be in quotes").arg(key).toStdString());
    }
    return optionalField<Version>(object, key);
}

std::vector<Json> objectsField(const Json& object, const char* key) {
    auto objects = optionalField<std::vector<Json>>(object, key).value_or(std::vector<Json>());
    if (!std::ranges::all_of(objects, &Json::is_object)) {
        throw std::invalid_argument(Text::tr("\"%1\" must be a list of objects").arg(key).toStdString());
    }
    return objects;
}

Gpu gpuFromJson(const Json& json) {
    Gpu gpu{.name = textField(json, "name").simplified(),
            .nameTruncated = optionalField<bool>(json, "name_truncated").value_or(false),
            .computeCapability = versionField(json, "compute_capability"),
            .memoryMib = amountField(json, "memory_mib"),
            .pciId = textField(json, "pci_id").trimmed().toLower(),
            .driver = versionField(json, "driver")};
    gpu.vendor = optionalField<QString>(json, "vendor").value_or(gpu.vendor).trimmed().toLower();
    return gpu;
}

SystemFacts systemFromJson(const Json& json) {
    SystemFacts system{.osName = textField(json, "os_name"),
                       .memoryMib = amountField(json, "memory_mib").value_or(0),
                       .vcRuntime = versionField(json, "vc_runtime"),
                       .longPaths = optionalField<bool>(json, "long_paths"),
                       .isLaptop = optionalField<bool>(json, "laptop").value_or(false),
                       .hasSmartAppControl = optionalField<bool>(json, "smart_app_control").value_or(false),
                       .isArm = optionalField<bool>(json, "arm").value_or(false),
                       .scheduler = textField(json, "scheduler")};
    for (const Json& drive : objectsField(json, "drives")) {
        system.drives.push_back({textField(drive, "root"), amountField(drive, "free_mib").value_or(0)});
    }
    for (const Json& toolkit : objectsField(json, "cuda_toolkits")) {
        system.cudaToolkits.push_back({toolkit.at("version").get<Version>(), textField(toolkit, "folder")});
    }
    return system;
}

MachineProfile readProfile(const Json& json) {
    if (!json.contains("gpus") && !json.contains("os") && !json.contains("driver")) {
        throw std::invalid_argument(Text::tr("it has none of \"os\", \"driver\" and \"gpus\"").toStdString());
    }
    MachineProfile profile{.driver = versionField(json, "driver"),
                           .cudaMax = versionField(json, "cuda_max"),
                           .glibc = versionField(json, "glibc"),
                           .processor = textField(json, "processor")};
    if (const QString os = textField(json, "os").trimmed().toLower(); os == "windows" || os == "linux") {
        profile.os = osNamed(os);
    } else if (!os.isEmpty()) {
        throw std::invalid_argument(Text::tr("\"os\" must be \"windows\" or \"linux\"").toStdString());
    }
    for (const Json& gpu : objectsField(json, "gpus")) {
        profile.gpus.push_back(gpuFromJson(gpu));
    }
    for (const Json& problem : objectsField(json, "problems")) {
        profile.problems.push_back({textField(problem, "code"), textField(problem, "message")});
    }
    if (const auto system = optionalField<Json>(json, "system")) {
        profile.system = systemFromJson(*system);
    }
    return profile;
}

} // namespace

Json profileToJson(const MachineProfile& profile) {
    const auto problem = [](const Problem& each) { return Json{{"code", each.code}, {"message", each.message}}; };
    return {{"format", profileFormat},
            {"os", profile.os ? Json(osName(*profile.os)) : Json()},
            {"glibc", orNull(profile.glibc)},
            {"processor", orNull(profile.processor)},
            {"driver", orNull(profile.driver)},
            {"cuda_max", orNull(profile.cudaMax)},
            {"gpus", jsonArray(profile.gpus, gpuToJson)},
            {"problems", jsonArray(profile.problems, problem)},
            {"system", profile.system ? systemToJson(*profile.system) : Json()}};
}

Result<MachineProfile> profileFromJson(const QString& text, const QString& origin) {
    const auto invalid = [&](const QString& reason) {
        return fail("profile-invalid", Text::tr("%1 is not a machine profile: %2.").arg(origin, reason),
                    Text::tr("Save the profile again, with Torch Setup on that computer."));
    };
    return parseDocument<MachineProfile>(text, origin, {profileFormat, readProfile, invalid});
}

} // namespace torchsetup
