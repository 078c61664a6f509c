#include "doctor/checks/code_checks.h"

#include "base/try.h"
#include "doctor/trial_run.h"
#include "project/code_remarks.h"
#include "project/removals.h"

namespace torchsetup {
namespace {

// The findings of one check. What is sure to stop the script fails it, and what may stop the script only warns.
class CodeFindings {
public:
    CodeFindings(QString id, const Catalog& catalog, ProjectCheck& result)
        : id_(std::move(id)), catalog_(catalog), result_(result) {}

    void add(const QString& cause, const QString& sentence, bool isSure) {
        (isSure ? faults_ : doubts_) << sentence;
        if (isSure && std::ranges::count(result_.causes, cause, &Cause::code) == 0) {
            result_.causes.push_back(causeWithCode(catalog_, cause, sentence));
        }
    }

    void report() {
        QStringList all = faults_ + doubts_;
        all.removeDuplicates();
        if (!all.isEmpty()) {
            result_.checks.push_back(
                {id_, faults_.isEmpty() ? Check::Status::Warn : Check::Status::Fail, firstFew(all)});
        }
    }

private:
    QString id_;
    const Catalog& catalog_;
    ProjectCheck& result_;
    QStringList faults_;
    QStringList doubts_;
};

// An import does not show this, since most code uses the removed part only when it runs.
void checkRemovals(const Inventory& inventory, const Project& project, const QSet<QString>& needed,
                   const Catalog& catalog, ProjectCheck& result) {
    QMap<QString, QString> versions;
    for (const QString& name : needed) {
        versions.insert(name, inventory.versionOf(name));
    }
    for (const RemovalUse& use : findRemovalUses(project.source, versions, catalog.projects)) {
        if (leadingRelease(inventory.versionOf("torch")) >= use.removal.from) {
            const QString detail = use.describe(catalog);
            result.checks.push_back({"torch-has-what-is-used", Check::Status::Fail, detail});
            result.causes.push_back(causeWithCode(catalog, use.removal.cause, detail));
        }
    }
}

// The tables know only the last patch of each series, so the environment itself is asked before anything is said.
Result<std::vector<KnownBreak>> confirmedLostNames(const SourceScan& source, const Environment& environment,
                                                   const Inventory& inventory, const Context& context) {
    std::vector<KnownBreak> lost;
    QMap<QString, QString> code;
    for (const KnownBreak& known : source.breaks) {
        if (!known.name.isEmpty() && known.when <= When::Likely &&
            leadingRelease(inventory.versionOf(known.package)) >= known.from &&
            context.catalog.projects.findRemoval(known.cause) == nullptr) {
            lost.push_back(known);
            code.insert(known.name, "look_up(" + QString::fromStdString(Json(known.name).dump()) + ')');
        }
    }
    if (lost.empty()) {
        return lost;
    }
    const auto answers = runTrials(code, environment, false, context.task);
    TRY(answers);
    std::erase_if(lost, [&](const KnownBreak& known) { return answers->at(known.name).passed(); });
    return lost;
}

void checkVersions(const SourceScan& source, const std::vector<KnownBreak>& lost, const Inventory& inventory,
                   const Catalog& catalog, ProjectCheck& result) {
    CodeFindings findings("project-versions", catalog, result);
    for (const KnownBreak& known : lost) {
        const QString installed = known.package + ' ' + inventory.versionOf(known.package);
        findings.add(known.cause,
                     Text::tr("%1 uses %2, which %3 no longer has.").arg(known.place, known.name, installed),
                     known.when == When::Always);
        result.hasDoubts = true;
    }
    for (const VersionNeed& asserted : source.asserted) {
        const QString version = inventory.versionOf(asserted.needs.name);
        if (!version.isEmpty() && !asserted.needs.range.allows(version)) {
            findings.add(
                "version-asserted",
                Text::tr("%1 needs %2, but %3 is installed.").arg(asserted.place, asserted.needs.text(), version),
                true);
        }
    }
    findings.report();
}

void checkCython(const SourceScan& source, const Version& python, const Catalog& catalog, ProjectCheck& result) {
    CodeFindings findings("project-cython", catalog, result);
    for (const CythonModule& module : source.cythonModules) {
        if (!module.isBuiltFor(hostOs, python)) {
            findings.add("cython-not-built", Text::tr("%1 is not built.").arg(module.label), true);
        }
    }
    findings.report();
}

// No change of the environment mends these, so they never fail an install.
void checkWindows(const SourceScan& source, const Catalog& catalog, ProjectCheck& result) {
    for (const Note& note : notesOnWindowsFaults(source, catalog)) {
        result.checks.push_back({note.code, Check::Status::Warn, note.message});
    }
    result.hasDoubts = result.hasDoubts || std::ranges::any_of(source.windowsFaults, &WindowsFault::isSure);
}

} // namespace

Result<> checkCode(const Project& project, const Environment& environment, const Inventory& inventory,
                   const QSet<QString>& needed, const Context& context, ProjectCheck& result) {
    const Catalog& catalog = context.catalog;
    const auto lost = confirmedLostNames(project.source, environment, inventory, context);
    TRY(lost);
    checkRemovals(inventory, project, needed, catalog, result);
    checkVersions(project.source, *lost, inventory, catalog, result);
    checkCython(project.source, inventory.python.value(), catalog, result);
    if (hostOs == Os::Windows) {
        checkWindows(project.source, catalog, result);
    }
    QSet<QString> installed;
    for (const Distribution& each : inventory.distributions) {
        installed << each.name;
    }
    if (const auto side = noteOnSideImports(project, installed, catalog.projects)) {
        result.checks.push_back({side->code, Check::Status::Skip, side->message});
    }
    return {};
}

} // namespace torchsetup
