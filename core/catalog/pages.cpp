#include "catalog/pages.h"

#include "catalog/fields.h"

namespace torchsetup {

QString libTorchPath(const CatalogBuild& build, bool isDebug) {
    if (!build.accelerator.isCpu() && !build.accelerator.isCuda()) {
        return {};
    }
    const QString linuxFlavour = build.release < Version(2, 8) ? "cxx11-abi-" : "";
    return build.folder().path() + "/libtorch-" + (build.os == Os::Windows ? "win-" : linuxFlavour) +
           "shared-with-deps-" + (isDebug ? "debug-" : "") + (build.isNightly() ? "latest" : build.label()) + ".zip";
}

QString Pages::libTorchAddress(const CatalogBuild& build) const {
    QString path = libTorchPath(build);
    return path.isEmpty() ? path : libTorch.text() + '/' + path.replace('+', "%2B");
}

QString Pages::linuxDriverCommand(const QString& distributionFamily) const {
    for (const QString& name : distributionFamily.split(' ')) {
        if (driverCommands.contains(name)) {
            return driverCommands.value(name);
        }
    }
    return {};
}

Pages readPages(const Json& file) {
    const auto address = [&](const char* key) {
        const Json& page = file.at(key);
        return page.is_string() ? BilingualText{page.get<QString>(), page.get<QString>()} : bilingualText(page);
    };
    Pages pages{address("wheels"),       address("libtorch"),       address("driver"),
                address("vc_runtime"),   address("build_tools"),    address("build_tools_licence"),
                address("cuda_licence"), address("cudnn_licence"),  address("cudnn_archive"),
                address("amd_driver"),   address("arm_cuda_wheels")};
    pages.driverCommands = textsByName(file.at("driver_commands"));
    return pages;
}

} // namespace torchsetup
