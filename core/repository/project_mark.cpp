#include "repository/project_mark.h"

#include "base/document.h"

namespace torchsetup {
namespace {

constexpr const char* projectMarkName = "/.torch-setup-project.json";

} // namespace

std::optional<ProjectMark> readProjectMark(const QString& folder) {
    return readRecordFile<ProjectMark>(folder + projectMarkName, [](const Json& json) {
        ProjectMark mark{textField(json, "source"),
                         {textField(json, "commit"), textField(json, "inner"), {}, textsField(json, "left_out")}};
        for (const auto& each : json.at("submodules").items()) {
            mark.checkout.submodules.insert(QString::fromStdString(each.key()), each.value());
        }
        return mark;
    });
}

Result<> writeProjectMark(const QString& folder, const ProjectMark& mark) {
    const Checkout& checkout = mark.checkout;
    Json submodules = Json::object();
    for (const auto& [path, commit] : checkout.submodules.asKeyValueRange()) {
        submodules[path.toStdString()] = commit;
    }
    return writeFile(folder + projectMarkName, jsonBytes({{"format", 1},
                                                          {"source", mark.source},
                                                          {"commit", checkout.commit},
                                                          {"inner", checkout.inner},
                                                          {"submodules", submodules},
                                                          {"left_out", jsonArray(checkout.leftOut, std::identity())}}));
}

} // namespace torchsetup
