#include "catalog/packages.h"

#include "catalog/fields.h"
#include "packaging/specifier.h"

namespace torchsetup {

bool CrashingNumpy::includes(const QString& version, Os os) const {
    const auto release = leadingRelease(version);
    return os == Os::Windows && release && *release >= from && *release < before;
}

PackageFacts readPackageFacts(const Json& file) {
    const auto wholeName = [&](const char* key) {
        return checkedPattern(QRegularExpression::anchoredPattern(textField(file, key)));
    };
    const auto message = [&](const char* key) { return checkedPattern(file.at("installer_messages").at(key)); };
    PackageFacts facts{.starter = textsField(file, "starter"),
                       .optionalCompanions = textsField(file, "optional_companions"),
                       .uv = {file.at("uv").at("version"), file.at("uv").at("linux").at("sha256")},
                       .micromamba = {file.at("micromamba").at("version"), file.at("micromamba").at("linux_sha256")},
                       .installerMessages = {message("blocked"), message("disk_full"), message("pip_build_failed"),
                                             message("build_needs_unmet"), message("too_new"), message("not_built"),
                                             message("not_found"), message("no_wheel"), message("conflict"),
                                             message("undated"), message("pip_source_package")},
                       .sharedFiles = {file.at("shared_files").at("from_bytes"),
                                       checkedPattern(file.at("shared_files").at("pattern"))},
                       .comesWithTorch = wholeName("comes_with_torch"),
                       .gpuLibraries = wholeName("gpu_libraries"),
                       .onBuildsOwnIndex = wholeName("on_builds_own_index"),
                       .condaOnly = wholeName("conda_only"),
                       .tiedToTorch = textsField(file, "tied_to_torch"),
                       .privatePythons = textsField(file, "private_pythons")};
    facts.pypiNames = textsByName(file.at("pypi_names"));
    facts.condaParts = listsByName(file.at("conda_parts"));
    for (const auto& entry : file.at("one_wheel_for_all_pythons_from").items()) {
        facts.oneWheelForAllPythonsFrom.insert(QString::fromStdString(entry.key()), entry.value().get<Version>());
    }
    const Json& paths = file.at("longest_paths");
    facts.longestPaths = {paths.at("torch_wheel"),  {},
                          paths.at("conda_python"), paths.at("conda_toolkit"),
                          paths.at("conda_torch"),  paths.at("rocm_wheels")};
    for (const auto& entry : paths.at("torch_wheel_of").items()) {
        facts.longestPaths.torchWheelOf.insert(QString::fromStdString(entry.key()), entry.value().get<int>());
    }
    for (const auto& entry : file.at("numpy_pythons").items()) {
        facts.numpy.push_back(
            {Json(entry.key()).get<Version>(), entry.value().at(0).get<Version>(), entry.value().at(1).get<Version>()});
    }
    const Json& crashing = file.at("numpy_crashing_on_windows");
    facts.crashingNumpy = {crashing.at("from").get<Version>(), crashing.at("before").get<Version>()};
    return facts;
}

} // namespace torchsetup
