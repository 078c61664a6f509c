#include "steps/packages/building.h"

#include "base/codes.h"
#include "base/credentials.h"
#include "base/try.h"
#include "diagnosis/rules.h"
#include "doctor/probe_run.h"
#include "environment/integration/activation.h"
#include "packages/kept_wheels.h"
#include "packages/tools/build_variables.h"
#include "plan/run_state.h"
#include "solve/engine_solver.h"
#include "solve/package_resolver.h"
#include "solve/resolution_notes.h"
#include "solve/torch_outlines.h"
#include "sources/origin_pages.h"
#include "steps/packages/fetching.h"
#include "steps/wheel_steps.h"
#include "system/file_tree.h"

#include <QTemporaryDir>

namespace torchsetup {
namespace {

QStringList buildConstraintsFor(const RunState& state) {
    const ProjectFacts& facts = state.catalog.projects;
    const SitePackages site = SitePackages::of(state.environment.prefix);
    QStringList constraints = facts.buildConstraints;
    for (const UndeclaredLimit& limit : facts.buildLimits) {
        if (const Distribution* installed = site.find(limit.when.name);
            installed != nullptr && limit.when.range.allows(installed->version)) {
            constraints << limit.needs.text();
        }
    }
    return constraints;
}

Result<BuildQuery> buildQueryFor(RunState& state, const Task& task) {
    const PackageWork& work = state.packages;
    const auto settings = withToolsActivated(work.build, state.environment, state.cache->temporary(), task);
    TRY(settings);
    EngineSolver solver(state.installer->engines(), {state.environment});
    const auto indexes = PackageResolver(solver, {state.catalog, task}).indexesFor(work.needs, work.resolution.value());
    TRY(indexes);
    return BuildQuery{*indexes, state.outcome.build.pins(), buildConstraintsFor(state), settings->variables};
}

// A branch of a repository moves on, so its wheel is kept only for the catalog's own packages.
Result<QString> buildOrReuse(const ResolvedPackage& package, const BuildQuery& query, RunState& state,
                             const Task& task) {
    static const QRegularExpression fixedSource(R"(\A[^@]+\z|@[0-9a-f]{40}\b)");
    const SourcePackage& source = *package.source();
    const auto afresh = [&] { return state.installer->build(state.environment, source, query, task); };
    const QString& identity = state.packages.build.identity;
    if (identity.isEmpty() ||
        !(source.requirement.contains(fixedSource) || state.packages.needs.fromMakers.contains(package.name))) {
        return afresh();
    }
    QStringList parts = QStringList{identity, source.requirement} + source.hashes + source.options;
    if (package.origin.isUsersOwn()) {
        parts << package.origin.address;
    }
    return keptOrBuilt(*state.cache, withoutCredentials(parts.join('\n')), afresh);
}

// What a package needs from an address may come from nowhere else.
void bindAddresses(const std::vector<Requirement>& ofPackage, Needs& needs) {
    std::ranges::copy_if(ofPackage, std::back_inserter(needs.constraints), [&](const Requirement& need) {
        return !need.url.isEmpty() && needs.build.versionOf(need.name).isEmpty() &&
               std::ranges::none_of(needs.requirements, [&](const Requirement& own) {
                   return own.name == need.name && !own.url.isEmpty();
               });
    });
}

bool hasPublishedWheel(const ResolvedPackage& package, const BuildQuery& query, const Build& build, const Task& task) {
    if (package.name.isEmpty() || !package.origin.address.startsWith("git") || query.indexes.main.isEmpty()) {
        return false;
    }
    const auto files = OriginPages(task).filesOn(query.indexes.main, package.name);
    return files && newestWheel(*files, package.name, {}, build.os, build.python, build.glibc);
}

Result<> buildIntoNeeds(const ResolvedPackage& package, const BuildQuery& query, RunState& state, const Task& task) {
    Needs& needs = state.packages.needs;
    auto wheel = buildOrReuse(package, query, state, task);
    // Today's setuptools refuses many an old setup.py.
    if (!wheel && wheel.error().code == codes::toolFailed && state.packages.resolution.value().isDated &&
        package.source()->needs.isEmpty()) {
        BuildQuery dated = query;
        dated.toolsAsOf = needs.dateOfPackages();
        wheel = buildOrReuse(package, dated, state, task).map_error([&](const Error& error) {
            return error.isCancelled() ? error : wheel.error();
        });
    }
    if (!wheel && wheel.error().code == codes::toolFailed) {
        needs.unbuildable.push_back({package.name.isEmpty() ? package.origin.address : package.name,
                                     reasonOfFailedBuild(wheel.error(), state.catalog)});
        if (hasPublishedWheel(package, query, needs.build, task)) {
            state.outcome.publishedInstead << package.name;
        }
        return {};
    }
    TRY(wheel);
    const auto metadata = readWheelInfo(*wheel, "METADATA");
    TRY(metadata);
    const QString name = QFileInfo(*wheel).fileName();
    const Outline outline = outlineOfWheel(name, decodeText(*metadata));
    needs.givenWheels.push_back({{.name = name, .localCopy = *wheel}, package.origin, outline});
    bindAddresses(outline.needs, needs);
    return {};
}

Result<> resolveAgain(RunState& state, const Task& task) {
    const Activities::Scope shown(state.progress.activities(), Text::tr("Working out which packages are needed"));
    PackageWork& work = state.packages;
    const Resolution agreed = work.resolution.value();
    // torch is in place by now, and so is whatever is no longer pending.
    work.needs.torchOutlines.clear();
    // So nothing would ask any more for what was built for torch's sake.
    for (const ResolvedPackage& package : state.pending.value()) {
        if (package.source() != nullptr && work.needs.findGiven(package.name) != nullptr &&
            std::ranges::count(work.needs.requirements, package.name, &Requirement::name) == 0) {
            work.needs.requirements.push_back({.name = package.name});
        }
    }
    work.needs.reinstalls.removeIf([&](const QString& name) {
        return std::ranges::count(state.pending.value(), name, &ResolvedPackage::name) == 0;
    });
    const SitePackages site = SitePackages::of(state.environment.prefix);
    EngineSolver solver(state.installer->engines(), {state.environment});
    auto late = PackageResolver(solver, {state.catalog, task}).resolve(work.needs, site, &agreed);
    TRY(late);
    // A new environment has nothing of the user's yet, only the tools that its Python came with.
    if (!work.isForNewEnvironment) {
        TRY(checkBreaksNothingMore(*late, agreed));
    }
    if (const auto note = noteOnLateChanges(*late, agreed, site)) {
        task.notify(*note);
    }
    std::ranges::copy(late->refused | std::views::drop(agreed.refused.size()),
                      std::back_inserter(state.outcome.failedPackages));
    state.pending = late->packages;
    late->broken.insert(agreed.broken);
    work.resolution = *late;
    return {};
}

Result<> buildFolderInto(const QString& prefix, const FolderPackage& package, RunState& state, const Task& task) {
    auto query = buildQueryFor(state, task);
    TRY(query);
    query->writesNonAsciiPath = package.isEditable && !isAscii(package.folder);
    const QString& identity = state.packages.build.identity;
    if (package.isEditable || package.needs.isEmpty() || identity.isEmpty()) {
        return state.installer->installFolder(state.environment, package, *query, prefix, task);
    }
    const auto sources = hashOfSources(package.folder, task);
    TRY(sources);
    const QString address = QUrl::fromLocalFile(package.folder).toString(QUrl::FullyEncoded);
    const auto wheel = keptOrBuilt(*state.cache, identity + *sources, [&] {
        return state.installer->build(state.environment, {QFileInfo(package.folder).fileName(), address + '/'}, *query,
                                      task);
    });
    TRY(wheel);
    TRY(state.installer->unpack(state.environment, {*wheel}, prefix, task));
    return noteOrigin(packageRecordsIn(prefix).value(0), {OriginKind::Folder, address});
}

// What does not build is mostly an extension, which serves only some of the project's models. It is still reported.
Result<> addPythonPartOnly(const FolderPackage& package, Error error, RunState& state, const Task& task) {
    const QString root = QFileInfo(package.folder + "/src").isDir() ? package.folder + "/src" : package.folder;
    // JSON's form of a text is Python's too, and is ASCII, which a .pth file must be for every code page.
    const QByteArray path = QByteArray::fromStdString(Json(nativePath(root)).dump(-1, ' ', true));
    TRY(stageStartupLine(state, "/torch-setup-project.pth", "import sys; sys.path.append(" + path + ')', task));
    task.notify(
        {"python-part-only", Note::Level::Warning,
         Text::tr("The project itself could not be built. Its Python code can still be imported, and may run.")});
    return Failed(std::move(error));
}

// What only running setup.py could tell.
std::vector<Requirement> unforeseenNeeds(const QString& built, const FolderPackage& package, const Needs& needs) {
    std::vector<Requirement> unforeseen;
    for (const QString& record : packageRecordsIn(built)) {
        for (Requirement need : requirementsOfRecord(record)) {
            const bool isForeseen = torchPackages().contains(need.name) || need.name == "numpy" ||
                                    needs.rules.provided.contains(need.name) ||
                                    std::ranges::count(needs.requirements, need.name, &Requirement::name) > 0;
            if (!isForeseen && need.appliesTo(needs.build.os, needs.build.python, package.extras)) {
                need.marker.clear();
                unforeseen.push_back(need);
            }
        }
    }
    return unforeseen;
}

} // namespace

QString reasonOfFailedBuild(const Error& error, const Catalog& catalog) {
    static const QRegularExpression indent(R"(^[ \t]+)", QRegularExpression::MultilineOption);
    const Error known = withDiagnosis(error, catalog);
    return known.code == codes::toolFailed
               ? known.message + Text::gap() + errorLineOf(QString(known.detail).remove(indent))
               : known.message;
}

Result<> installPending(RunState& state, const Task& task) {
    TRY(preparePending(state, {}, task));
    TRY(stageWheels(state, state.wheels.take(), task)); // a build may need them
    while (true) {
        std::vector<ResolvedPackage> sources;
        std::ranges::copy_if(state.pending.value(), std::back_inserter(sources), &ResolvedPackage::source);
        if (sources.empty()) {
            break;
        }
        const auto query = buildQueryFor(state, task);
        TRY(query);
        for (const ResolvedPackage& package : sources) {
            TRY(buildIntoNeeds(package, *query, state, task));
        }
        TRY(resolveAgain(state, task));
    }
    TRY(fetchAllPending(state, task));
    return stageWheels(state, state.wheels.take(), task);
}

Result<> buildCythonModule(const CythonModule& module, RunState& state, const Task& task) {
    const auto settings = withToolsActivated(state.packages.build, state.environment, state.cache->temporary(), task);
    TRY(settings);
    const ScratchFolder scratch(state.cache->temporary() + "/XXXXXX");
    TRY(writeScratchFile(scratch.filePath("build_cython.py"), readResource("python/build_cython.py")));
    Command python{state.environment.python(),
                   {scratch.filePath("build_cython.py"), module.source, module.target, module.setupScript},
                   activated(cleanVariables(scratch.path()), state.environment),
                   scratch.path()};
    for (const auto& [name, value] : settings->variables.asKeyValueRange()) {
        python.environment.insert(name, value);
    }
    TRY(runTool(python, Text::tr("%1 could not be compiled.").arg(module.label), task));
    return {};
}

Result<> installFolder(const FolderPackage& package, RunState& state, const Task& task) {
    TRY(preparePending(state, {}, task));
    const QString built = QTemporaryDir(state.cache->temporary() + "/XXXXXX").path();
    if (const auto made = buildFolderInto(built, package, state, task); !made) {
        return made.error().code == codes::toolFailed && package.isEditable && package.label.isEmpty()
                   ? addPythonPartOnly(package, made.error(), state, task)
                   : made;
    }
    Needs& needs = state.packages.needs;
    const std::vector<Requirement> unforeseen = unforeseenNeeds(built, package, needs);
    const auto moveIn = [&](const QString& staging) {
        return mergeFolder(built, staging) ? Result<>() : cannotWrite(staging, {});
    };
    // Resolve before staging, so that a package whose dependencies are unavailable is not installed.
    if (!unforeseen.empty()) {
        std::ranges::copy(unforeseen, std::back_inserter(needs.requirements));
        TRY(resolveAgain(state, task));
    }
    TRY(stageFiles(state, moveIn, task));
    return unforeseen.empty() ? Result<>() : installPending(state, task);
}

} // namespace torchsetup
