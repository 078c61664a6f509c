#include "catalog/toolkits.h"

namespace torchsetup {

std::optional<ToolkitRelease> Toolkits::find(const Version& cuda, const Version& torch) const {
    const Version newest = entries.empty() ? cuda : entries.back().release.cuda;
    const auto entry = std::ranges::find(entries, cuda > newest && cuda.part(0) == newest.part(0) ? newest : cuda,
                                         [](const Entry& each) { return each.release.cuda; });
    if (entry == entries.end()) {
        return std::nullopt;
    }
    ToolkitRelease release = entry->release;
    for (const auto& [firstTorch, cudnn] : entry->cudnnFromTorch) {
        if (firstTorch <= torch) {
            release.cudnn = cudnn;
        }
    }
    return release;
}

void Toolkits::addCudnn(const Version& cuda, const Version& torch, const Version& cudnn) {
    for (Entry& entry : entries) {
        if (entry.release.cuda == cuda) {
            entry.cudnnFromTorch.emplace_back(torch, cudnn);
            std::ranges::sort(entry.cudnnFromTorch);
        }
    }
}

Toolkits readToolkits(const Json& file) {
    Toolkits toolkits;
    for (const Json& json : file.at("toolkits")) {
        const auto cuda = json.at("cuda").get<Version>();
        Toolkits::Entry entry{{cuda, json.at("version").get<Version>(), textField(json, "installer"),
                               textField(json, "sha256"), json.at("msvc").at(0), json.at("msvc").at(1)}};
        for (const auto& cudnn : json.at("cudnn").items()) {
            entry.cudnnFromTorch.emplace_back(Json(cudnn.key()).get<Version>(), cudnn.value().get<Version>());
        }
        std::ranges::sort(entry.cudnnFromTorch);
        for (const auto& names : file.at("components_from_cuda").items()) {
            if (Json(names.key()).get<Version>() > cuda) {
                continue;
            }
            for (const Json& name : names.value()) {
                entry.release.components << name.get<QString>() + '_' + cuda.text();
            }
        }
        entry.release.windowsFlags = textField(json, "windows_flags");
        toolkits.entries.push_back(entry);
    }
    toolkits.driverDiskBytes = file.at("disk_gib").at("driver").get<qint64>() * gibibyte;
    toolkits.toolkitDiskBytes = file.at("disk_gib").at("toolkit").get<qint64>() * gibibyte;
    const Json& tools = file.at("build_tools");
    toolkits.buildTools = {tools.at("installer"), tools.at("major"), tools.at("disk_gib").get<qint64>() * gibibyte,
                           textsField(tools, "components")};
    for (const Json& toolset : tools.at("toolsets")) {
        toolkits.buildTools.toolsets.push_back({toolset.at("msvc"), textsField(toolset, "components")});
    }
    return toolkits;
}

} // namespace torchsetup
