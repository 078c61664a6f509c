#include "diagnosis/drift.h"

#include "base/files.h"
#include "catalog/library_names.h"
#include "diagnosis/missing_module.h"
#include "project/code/python_source.h"
#include "sources/wheel_metadata.h"

#include <ranges>

namespace torchsetup {
namespace {

// Anyone can write an error message, so it may name only a package that is known, listed or installed.
QString trustedPackage(const QString& written, const Scene& scene, const ProjectFacts& facts) {
    const QString name = normalisedProject(written == "PyTorch" ? "torch" : written);
    const bool isInTable =
        std::ranges::any_of(facts.modules, [&](const QStringList& each) { return each.contains(name); });
    if (isInTable || scene.installed(name) != nullptr ||
        std::ranges::count(scene.listed, name, &Requirement::name) > 0) {
        return name;
    }
    return facts.packagesOf(written).value(0);
}

std::optional<Requirement> needIn(const QRegularExpressionMatch& match, const StatedNeed& form, const Scene& scene,
                                  const ProjectFacts& facts) {
    const QString package = trustedPackage(match.captured("package"), scene, facts);
    const QString version = match.captured("version");
    QString range = match.captured("range").remove(' ');
    if (form.bound == "at-least") {
        range = ">=" + version;
    } else if (form.bound == "at-most") {
        // "1.21 or less" takes in 1.21.6.
        range = '<' + version.section('.', 0, 0) + '.' + QString::number(version.section('.', 1, 1).toInt() + 1);
    }
    return package.isEmpty() ? std::nullopt : Requirement::parse(package + range);
}

QDate dateOfInstalled(const QString& package, const Scene& scene, const Task& task) {
    const auto version = scene.versionOf(package);
    if (!version || hasTableOfNames(package) || !scene.wheelsOf) {
        return version ? dateOfSeries(package, *version) : QDate();
    }
    for (const WheelLink& link : scene.wheelsOf(package)) {
        if (link.wheel.version == scene.installed(package)->version) {
            return link.uploaded.isValid() ? link.uploaded
                                           : WheelPeek({link.fileName, {{.url = link.url}}}, task).lastModified();
        }
    }
    return {};
}

// The packages whose code ran below the user's last line, and those of which that line or the message names something.
QStringList packagesInvolvedIn(const PythonError& error, const Scene& scene, const ProjectFacts& facts) {
    static const QRegularExpression nonWord(R"(\W+)");
    const Frame* last = error.lastFrameOfUser();
    QStringList modules;
    if (last == nullptr) {
        return modules;
    }
    std::transform(last + 1, &error.frames.back() + 1, std::back_inserter(modules), std::mem_fn(&Frame::library));
    const QString file = scene.fileOf(*last);
    const QString source = file.isEmpty() ? QString() : readText(file, mebibyte).value_or(QString());
    const QStringList words = QString(last->code + ' ' + error.message).split(nonWord);
    for (const Statement& statement : statementsIn(source)) {
        for (const ImportedName& imported : namesImportedBy(statement)) {
            modules << (words.contains(imported.boundName()) ? imported.module : QString());
        }
    }
    modules.removeAll(QString());
    QStringList packages;
    for (const QString& module : std::as_const(modules)) {
        packages << scene.packageOf(module, facts);
    }
    packages.removeDuplicates();
    return packages;
}

// The installed ones below the user's last line, the outermost first, without torch's own.
QStringList librariesBelowUser(const PythonError& error, const Scene& scene, const ProjectFacts& facts) {
    QStringList libraries;
    for (const Frame& frame : error.frames) {
        if (frame.isUsers()) {
            libraries.clear();
        } else if (!frame.library().isEmpty()) {
            libraries << scene.packageOf(frame.library(), facts);
        }
    }
    libraries.removeIf(
        [&](const QString& name) { return scene.installed(name) == nullptr || torchPackages().contains(name); });
    libraries.removeDuplicates();
    return libraries;
}

// What a changed library causes, and wrong data does not.
bool isOfInterface(const PythonError& error) {
    static const QRegularExpression ofChange(
        "unexpected keyword argument|positional argument|keyword-only|no longer|was removed|was deprecated");
    const bool missesName = QStringList{"AttributeError", "ImportError", "ModuleNotFoundError"}.contains(error.type);
    return error.message.contains(ofChange) || (missesName && !error.message.contains("'NoneType'"));
}

} // namespace

std::optional<Finding> findUnmetPin(const PythonError& error, const Scene& scene, const Catalog& catalog) {
    for (const QString& package :
         isOfInterface(error) ? packagesInvolvedIn(error, scene, catalog.projects) : QStringList()) {
        const auto listed = std::ranges::find(scene.listed, package, &Requirement::name);
        // torch is in nearly every traceback, a bug's too.
        if (listed == scene.listed.end() || scene.installed(package) == nullptr || torchPackages().contains(package)) {
            continue;
        }
        if (const auto fix = scene.fixFor(*listed)) {
            const QString evidence = Text::tr("The project asks for %1, and %2 is installed.")
                                         .arg(listed->text(), scene.installed(package)->version);
            return Finding{causeWithCode(catalog, "versions-drifted", evidence), {*fix}};
        }
    }
    return std::nullopt;
}

std::optional<Finding> findStatedNeed(const PythonError& error, const Scene& scene, const Catalog& catalog) {
    const QString message = error.message.simplified();
    const QString type = error.type == "ModuleNotFoundError" ? "ImportError" : error.type;
    for (const StatedNeed& form : catalog.fixes.statedNeeds) {
        if (!form.onlyFor.isEmpty() && form.onlyFor != type) {
            continue;
        }
        for (const auto& match : form.pattern.globalMatch(message)) {
            const auto need = needIn(match, form, scene, catalog.projects);
            const auto fix = need ? scene.fixFor(*need) : std::nullopt;
            if (!fix) {
                continue;
            }
            const QString evidence = Text::tr("The message asks for %1.").arg(need->text());
            if (need->range.isAny()) {
                return findingOfMissingPackage(need->name, evidence, scene, catalog);
            }
            return Finding{causeWithCode(catalog, "version-stated", evidence), {*fix}};
        }
    }
    return std::nullopt;
}

std::optional<Finding> findKnownBreak(const PythonError& error, const Scene& scene, const Catalog& catalog) {
    const Frame* frame = error.lastFrameOfUser();
    if (frame == nullptr || (error.type != "TypeError" && error.type != "AttributeError")) {
        return std::nullopt;
    }
    for (const BreakRule& rule : catalog.projects.breaks) {
        const Requirement older{.name = rule.package, .range = Specifier::below(rule.from)};
        const bool isNewer = !scene.site || scene.versionOf(rule.package) >= rule.from;
        if (rule.isAvoided && isNewer && frame->code.contains(rule.pattern)) {
            Finding finding{causeWithCode(
                catalog, rule.cause,
                Text::tr("%1 no longer works from %2 on.").arg(frame->place(), rule.package + ' ' + rule.from.text()))};
            if (const auto fix = scene.fixFor(older)) {
                finding.fixes = {*fix};
            }
            return finding;
        }
    }
    return std::nullopt;
}

std::optional<Finding> findOutdatedCaller(const PythonError& error, const Scene& scene, const Context& context) {
    const Catalog& catalog = context.catalog;
    if (!scene.site || !catalog.fixes.errorsOfDrift.contains(error.type)) {
        return std::nullopt;
    }
    const QStringList libraries = librariesBelowUser(error, scene, catalog.projects);
    // A wrong argument of the user's also fails inside a library, but never while that is imported.
    const bool isAtImport = std::ranges::any_of(
        error.frames, [](const Frame& frame) { return !frame.library().isEmpty() && frame.function == "<module>"; });
    static const QRegularExpression ofSignature("unexpected keyword argument|positional argument|keyword-only");
    if (libraries.isEmpty() || !(isAtImport || (error.message.contains(ofSignature) && error.frames.size() > 2 &&
                                                !error.frames[error.frames.size() - 2].isUsers()))) {
        return std::nullopt;
    }
    for (const QString& caller : libraries) {
        const QDate date = dateOfInstalled(caller, scene, context.task);
        QStringList newer;
        QDate newest;
        for (const Requirement& need : date.isValid() ? scene.installed(caller)->needs() : std::vector<Requirement>()) {
            const bool counts = need.marker.isEmpty() && !torchPackages().contains(need.name);
            // At an import nothing else can be to blame, so any later release is a suspect.
            if (const QDate own = counts ? dateOfInstalled(need.name, scene, context.task) : QDate();
                own > date.addYears(isAtImport ? 0 : 1)) {
                newer << need.name;
                newest = std::max(newest, own);
            }
        }
        if (newer.isEmpty()) {
            continue;
        }
        constexpr int monthsOfPatches = 3;
        const QString pin = caller + "==" + scene.installed(caller)->version;
        const QDate asOf = newest > date.addYears(1) ? date.addMonths(monthsOfPatches) : date.addDays(1);
        Finding finding{causeWithCode(catalog, "versions-drifted",
                                      Text::tr("%1 is from %2, and these are newer: %3")
                                          .arg(pin, QString::number(date.year()), someOf(newer))),
                        {{.summary = Text::tr("Give %1 the packages of %2.").arg(pin, asOf.toString(Qt::ISODate)),
                          .packages = {pin},
                          .asOf = asOf,
                          .movesVersions = true},
                         fixByInstalling(caller + '>' + publicVersion(scene.installed(caller)->version), true)}};
        return finding;
    }
    return std::nullopt;
}

} // namespace torchsetup
