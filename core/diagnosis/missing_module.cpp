#include "diagnosis/missing_module.h"

#include "catalog/library_names.h"
#include "project/code/code_base.h"

#include <QDir>

namespace torchsetup {
namespace {

// The project's folder that holds the module, the one nearest to the top first. Nothing when none does.
std::optional<QString> folderHolding(const QString& module, const CodeBase& code) {
    const QString path = '/' + QString(module).replace('.', '/');
    std::optional<QString> nearest;
    for (const QString& file : code.files()) {
        const QString rooted = '/' + file;
        const qsizetype found =
            rooted.endsWith(path + ".py") ? rooted.size() - path.size() - 3 : rooted.indexOf(path + '/');
        if (const QString folder = rooted.left(found).mid(1);
            found >= 0 && isPython(file) && (!nearest || folder.size() < nearest->size())) {
            nearest = folder;
        }
    }
    return nearest;
}

std::optional<Finding> findOwnModule(const QString& module, bool isKnownPackage, const Scene& scene,
                                     const Catalog& catalog) {
    if (scene.projectFolder.isEmpty()) {
        return std::nullopt;
    }
    const CodeBase code(scene.projectFolder, catalog.projects);
    const auto folder = folderHolding(module, code);
    // A file such as utils/wandb.py is named after the package that it imports.
    const QString top = module.section('.', 0, 0);
    if (!folder || (isKnownPackage && top == module && !code.has(pathIn(*folder, top + "/__init__.py"))) ||
        (isKnownPackage && top == module && !folder->isEmpty() && *folder != "src")) {
        return std::nullopt;
    }
    const QString holder = QDir::cleanPath(code.pathOf(*folder));
    Finding finding{causeWithCode(catalog, "own-module-not-found",
                                  Text::tr("%1 is in the folder %2.").arg(module, nativePath(holder))),
                    {fixByVariable("PYTHONPATH", nativePath(holder), scene.os)}};
    // A folder with no __init__.py loses to any installed package of its name, wherever it stands on the path.
    if (const QString marker = holder + '/' + top + "/__init__.py";
        top != module && !QFile::exists(marker) && scene.installed(scene.packageOf(top, catalog.projects)) != nullptr) {
        finding.fixes = {{.kind = Fix::Kind::Edits,
                          .summary = Text::tr("Add the empty file %1, so that the installed %2 no longer hides the "
                                              "project's folder.")
                                         .arg(nativePath(marker), top),
                          .edits = {{marker, std::nullopt, {}}}}};
    }
    return finding;
}

Finding findStandardModule(const QString& module, const Scene& scene, const Catalog& catalog) {
    if (catalog.projects.unixModules.contains(module) || module == "_curses") {
        return {causeWithCode(catalog, "unix-only-module", Text::tr("Windows has no module %1.").arg(module))};
    }
    Finding finding{causeWithCode(catalog, "standard-module-missing", Text::tr("The module is %1.").arg(module))};
    if (const QString package = catalog.fixes.backports.value(module); !package.isEmpty()) {
        if (const auto fix = scene.fixFor(checkedRequirement(package))) {
            finding.fixes = {*fix};
        }
    }
    return finding;
}

QString listedPackageFor(const QString& module, const Scene& scene, const ProjectFacts& facts) {
    for (const QString& name : facts.packagesOf(module) + QStringList{normalisedProject(module)}) {
        if (std::ranges::count(scene.listed, name, &Requirement::name) > 0) {
            return name;
        }
    }
    return {};
}

// For a companion with no release for the installed torch: offers its pure-Python version, or an older torch.
std::vector<Fix> fixesOfEndedCompanion(const Companion& companion, const Scene& scene) {
    constexpr size_t mostFixes = 3;
    const auto torch = scene.versionOf("torch");
    std::vector<CompanionRelease> releases = companion.releases;
    std::erase_if(releases, [&](const CompanionRelease& each) { return each.os.value_or(scene.os) != scene.os; });
    std::vector<Fix> fixes;
    if (!torch || !scene.torchFor ||
        std::ranges::any_of(releases, [&](const CompanionRelease& each) { return each.torch.allows(*torch); })) {
        return fixes;
    }
    if (companion.plainPython) {
        fixes.push_back(fixByInstalling(companion.name + companion.plainPython->text(), false));
    }
    for (auto release = releases.begin(); release != releases.end() && fixes.size() < mostFixes; ++release) {
        if (const auto change = scene.fixFor({.name = "torch", .range = release->torch})) {
            fixes.push_back(withChangeOfTorch(fixByInstalling(companion.name, true), *change));
        }
    }
    return fixes;
}

} // namespace

QString moduleMissedBy(const PythonError& error) {
    static const QRegularExpression missing(R"(\bNo module named ['"]?([\w.]*\w))",
                                            QRegularExpression::UseUnicodePropertiesOption);
    return missing.match(error.message).captured(1);
}

Finding findingOfMissingPackage(const QString& package, const QString& evidence, const Scene& scene,
                                const Catalog& catalog) {
    Finding finding{causeWithCode(catalog, "package-missing", evidence)};
    const auto listed = std::ranges::find(scene.listed, package, &Requirement::name);
    if (listed != scene.listed.end() && listed->text() != package && !torchPackages().contains(package)) {
        finding.fixes.push_back(fixByInstalling(listed->text(), false));
    }
    // A public package of the same name must not take the place of one that the project takes from an address.
    if (listed == scene.listed.end() || listed->url.isEmpty()) {
        finding.fixes.push_back(fixByInstalling(package, false));
        if (const Companion* companion = catalog.companions.find(package)) {
            std::ranges::copy(fixesOfEndedCompanion(*companion, scene), std::back_inserter(finding.fixes));
        }
    }
    return finding;
}

std::optional<Finding> findMissingModule(const PythonError& error, const Scene& scene, const Catalog& catalog) {
    const ProjectFacts& facts = catalog.projects;
    QString module = moduleMissedBy(error);
    if (module.isEmpty()) {
        return std::nullopt;
    }
    const QString top = module.section('.', 0, 0);
    // Of "import google.protobuf", the message names only the first part.
    const QRegularExpression longer(R"(\A(?:from|import) ()" + QRegularExpression::escape(module) + R"(\.\w+))");
    const QString whole = longer.match(error.frames.empty() ? QString() : error.frames.back().code).captured(1);
    if (facts.modules.contains(whole)) {
        module = whole;
    }
    const QString listed = listedPackageFor(module, scene, facts);
    const QString package = listed.isEmpty() ? facts.packagesOf(module).value(0) : listed;
    const bool isStandard = facts.standardModules.contains(top) || catalog.fixes.backports.contains(top) ||
                            facts.standardModules.contains(top.mid(1));
    const bool isAskedByLibrary = !error.frames.empty() && !error.frames.back().library().isEmpty();
    if (const auto own =
            isAskedByLibrary ? std::nullopt : findOwnModule(module, !package.isEmpty() || isStandard, scene, catalog)) {
        return own;
    }
    // A folder with no __init__.py is the project's own too, if it has the part that is asked for.
    if (const auto own =
            isAskedByLibrary || whole.isEmpty() ? std::nullopt : findOwnModule(whole, true, scene, catalog)) {
        return own;
    }
    if (error.message.contains("is not a package")) {
        return Finding{causeWithCode(catalog, "module-hidden", Text::tr("The name is %1.").arg(top))};
    }
    if (isStandard && top == module) {
        return findStandardModule(module, scene, catalog);
    }
    if (top != module && !facts.modules.contains(module) && !scene.packageOf(top, facts).isEmpty()) {
        return std::nullopt;
    }
    if (package.isEmpty()) {
        Finding finding{causeWithCode(catalog, "module-unknown", Text::tr("The module is %1.").arg(module))};
        if (const QString repository = catalog.fixes.repositories.value(top); !repository.isEmpty()) {
            finding.cause = causeWithCode(catalog, "module-not-on-index", finding.cause.evidence);
            finding.cause.fix =
                Text::tr("Install it from its makers, as the project's README or theirs says: %1").arg(repository);
        } else if (scene.projectHasBuilds) {
            finding.fixes = {{.kind = Fix::Kind::Repair,
                              .summary = Text::tr("Build and install the project's own packages."),
                              .options = {{{}, "project", nativePath(scene.projectFolder)}}}};
        }
        return finding;
    }
    if (const Distribution* present = scene.installed(package)) {
        return Finding{causeWithCode(
            catalog, "module-not-in-package",
            Text::tr("%1 is installed, but %2 was not found.").arg(package + ' ' + present->version, module))};
    }
    return findingOfMissingPackage(
        package, Text::tr("%1 is not installed. The package %2 provides it.").arg(module, package), scene, catalog);
}

} // namespace torchsetup
