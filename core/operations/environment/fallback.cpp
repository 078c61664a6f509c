#include "operations/environment/fallback.h"

#include "project/preferences.h"
#include "resolve/resolver.h"

namespace torchsetup {

std::optional<Suggestion> fallbackFor(const Build& build, const MachineProfile& machine, const Request& request,
                                      const Catalog& catalog) {
    if (request.isOffline()) {
        return std::nullopt;
    }
    BuildFilter older =
        TorchRequest{.accelerator = Accelerator{build.computesOn}, .python = build.python, .gpu = request.torch.gpu};
    older.releases = releasesWhere(catalog, build.os, [&](const CatalogBuild& other) {
        return other.release < build.release && !other.isProvisional;
    });
    const bool isFromPypi = localTag(build.versionOf("torch")).isEmpty();
    const auto before = resolve(machine, catalog, older, {.onlyPypi = isFromPypi}).build;
    if (!before) {
        return std::nullopt;
    }
    return Suggestion{Text::tr("Use %1, the release before.").arg(before->title()), "torch", before->label()};
}

} // namespace torchsetup
