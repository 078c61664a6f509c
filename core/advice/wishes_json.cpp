#include "advice/wishes_json.h"

namespace torchsetup {
namespace {

constexpr std::array textWishes{std::pair{"variant", &Wishes::variant},
                                std::pair{"pypi_index", &Wishes::pypiIndex},
                                std::pair{"conda_channel", &Wishes::condaChannel},
                                std::pair{"prefix", &Wishes::prefix},
                                std::pair{"base_python", &Wishes::basePython},
                                std::pair{"project", &Wishes::project},
                                std::pair{"pasted_command", &Wishes::pastedCommand},
                                std::pair{"bundle", &Wishes::bundle},
                                std::pair{"cudnn_file", &Wishes::cudnnFile}};
constexpr std::array listWishes{std::pair{"packages", &Wishes::packages}, std::pair{"sources", &Wishes::torchSources},
                                std::pair{"with", &Wishes::with}, std::pair{"files", &Wishes::files}};
constexpr std::array flagWishes{std::pair{"offline", &Wishes::offline},
                                std::pair{"starter", &Wishes::starter},
                                std::pair{"via_conda", &Wishes::viaConda},
                                std::pair{"toolkit", &Wishes::toolkit},
                                std::pair{"system_toolkit", &Wishes::systemToolkit},
                                std::pair{"cudnn", &Wishes::cudnn},
                                std::pair{"visual_studio_integration", &Wishes::visualStudioIntegration},
                                std::pair{"miniforge", &Wishes::miniforge},
                                std::pair{"add_envs_dir", &Wishes::addEnvsDir},
                                std::pair{"keep_mirrors", &Wishes::keepMirrors},
                                std::pair{"kernel", &Wishes::kernel},
                                std::pair{"all_users", &Wishes::allUsers}};

} // namespace

Json wishesToJson(const Wishes& wishes) {
    Json json{{"torch", orNull(wishes.torch)}, {"python", orNull(wishes.python)}, {"card", gpuIdToJson(wishes.gpu)}};
    json["venv"] = wishes.environmentKind ? Json(wishes.environmentKind == EnvironmentKind::Venv) : Json();
    for (const auto& [key, wish] : textWishes) {
        json[key] = wishes.*wish;
    }
    for (const auto& [key, wish] : listWishes) {
        json[key] = jsonArray(wishes.*wish, std::identity());
    }
    for (const auto& [key, wish] : flagWishes) {
        json[key] = wishes.*wish;
    }
    return json;
}

Wishes wishesFromJson(const Json& json) {
    Wishes wishes{.torch = optionalField<Version>(json, "torch"),
                  .python = optionalField<Version>(json, "python"),
                  .gpu = gpuIdIn(json)};
    if (const auto isVenv = optionalField<bool>(json, "venv")) {
        wishes.environmentKind = *isVenv ? EnvironmentKind::Venv : EnvironmentKind::Conda;
    }
    for (const auto& [key, wish] : textWishes) {
        wishes.*wish = textField(json, key);
    }
    for (const auto& [key, wish] : listWishes) {
        wishes.*wish = json.contains(key) ? textsField(json, key) : wishes.*wish;
    }
    for (const auto& [key, wish] : flagWishes) {
        wishes.*wish = json.value(key, false);
    }
    return wishes;
}

} // namespace torchsetup
