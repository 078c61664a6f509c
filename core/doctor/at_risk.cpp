#include "doctor/at_risk.h"

#include "base/files.h"
#include "packaging/wheel_name.h"
#include "system/file_tree.h"

namespace torchsetup {
namespace {

QStringList topModulesOf(const Distribution& package, const std::vector<RecordedFile>& files) {
    static const QRegularExpression topModule(R"(\A([A-Za-z]\w*)(?:/__init__\.py|\.py|(?:\.[\w-]+)?\.(?:so|pyd))\z)");
    static const QRegularExpression notLibrary(
        R"(\A(tests?|examples?|docs?|setup|scripts?|benchmarks?|_.*|.*\W.*|)\z)");
    const qsizetype siteLength = parentOf(package.infoFolder).size() + 1;
    QStringList modules;
    for (const RecordedFile& file : files) {
        modules << topModule.match(file.path.mid(siteLength)).captured(1);
    }
    // The code of an editable package is in no record.
    if (const auto listed = readText(package.infoFolder + "/top_level.txt", mebibyte);
        listed && package.origin().isEditable) {
        modules << listed->simplified().split(' ');
    }
    modules.removeIf([](const QString& module) { return module.contains(notLibrary); });
    modules.removeDuplicates();
    return modules;
}

} // namespace

QMap<QString, QStringList> modulesAtRisk(const std::vector<Distribution>& installed, const QSet<QString>& replaced,
                                         const Catalog& catalog) {
    QMap<QString, QStringList> atRisk;
    if (replaced.isEmpty()) {
        return atRisk;
    }
    for (const Distribution& package : installed) {
        const QString& name = package.name;
        if (torchPackages().contains(name) || name.contains(catalog.packages.gpuLibraries) ||
            name.contains(catalog.packages.comesWithTorch) || catalog.companions.find(name) != nullptr ||
            replaced.contains(name)) {
            continue;
        }
        const bool needsOne = std::ranges::any_of(package.needs(), [&](const Requirement& need) {
            return replaced.contains(need.name) && !need.marker.contains("extra");
        });
        // An extension often does not say that it needs torch. PyPI's own packages do.
        const bool mayBeExtension = replaced.contains("torch") && package.origin().kind != OriginKind::Public;
        if (!needsOne && !mayBeExtension) {
            continue;
        }
        const std::vector<RecordedFile> files = package.files();
        const bool isCompiled = package.origin().isEditable || std::ranges::any_of(files, [](const RecordedFile& file) {
                                    return file.path.endsWith(".so") || file.path.endsWith(".pyd");
                                });
        if (const QStringList modules = topModulesOf(package, files); !modules.isEmpty() && (needsOne || isCompiled)) {
            atRisk.insert(name, modules);
        }
    }
    return atRisk;
}

} // namespace torchsetup
