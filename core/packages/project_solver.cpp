#include "packages/project_solver.h"

#include "base/codes.h"
#include "base/files.h"
#include "base/try.h"
#include "environment/inventory/installed.h"
#include "environment/paths.h"
#include "packages/tools/installer.h"
#include "packaging/wheel_file.h"
#include "project/read/folder_package.h"
#include "project/read/setup_files.h"
#include "sources/fastest_sources.h"
#include "sources/wheel_metadata.h"

namespace torchsetup {
namespace {

Failed noAnswer(const QString& detail) {
    return fail("packages-unchecked", {}, {}, detail);
}

QString versionOfNeeded(const NeededWheel& wheel) {
    if (wheel.source.isEmpty()) {
        return WheelName::parse(wheel.url.fileName()).value_or(WheelName()).version;
    }
    return wheel.source.contains(" @ ") ? QString() : wheel.source.section("==", 1);
}

} // namespace

// One way of asking uv, and its last answer.
struct ProjectSolver::Attempt {
    WheelQuery asked;
    QMap<QString, QDate> cutoffs;        // of the packages that may be newer than the date
    QHash<QString, QStringList> sources; // what building needs, by name==version
    ProjectSolution solution;
};

const PlannedPackage* ProjectSolution::find(const QString& name) const {
    const auto found = std::ranges::find(packages, name, &PlannedPackage::name);
    return found == packages.end() ? nullptr : &*found;
}

qsizetype ProjectSolution::countCompiled() const {
    return std::ranges::count_if(packages, [](const PlannedPackage& each) { return each.needs.contains("compiler"); });
}

ProjectSolver::ProjectSolver(Environment python, bool isInstalledInto, SourceList sources, const Context& context)
    : python_(std::move(python)), isInstalledInto_(isInstalledInto), sources_(std::move(sources)),
      catalog_(context.catalog), task_(context.task), temporary_(temporaryFolderPattern()),
      uv_(temporary_.path(), catalog_.packages.installerMessages) {
    for (const QString& site : isInstalledInto_ ? sitePackagesIn(python_.prefix) : QStringList()) {
        for (const Distribution& each : installedDistributions(site)) {
            installed_.insert(each.name, each.version);
        }
    }
}

Result<> ProjectSolver::chooseIndex(const ProjectQuery& query) {
    if (index_) {
        return {};
    }
    QList<QUrl> indexes;
    if (query.rules.onlyIndex) {
        indexes << QUrl(*query.rules.onlyIndex);
    } else if (const std::vector<Mirror> ranked = indexesToAsk(sources_.pypi, task_); !ranked.empty()) {
        std::ranges::transform(ranked, std::back_inserter(indexes), indexUrlOf);
        indexNote_ = passedOverNote(ranked, ranked.front());
    }
    if (indexes.isEmpty() || !temporary_.isValid()) {
        return noAnswer("no index, or no temporary folder");
    }
    // The first may be the user's own, which comes before any other.
    QUrl dated = query.asOf.isValid() ? fastestToTellDates(indexes.first(1), task_) : QUrl();
    if (query.asOf.isValid() && dated.isEmpty()) {
        dated = fastestToTellDates(indexes.sliced(1), task_);
    }
    knowsDates_ = !dated.isEmpty();
    index_ = knowsDates_ ? dated : indexes.first();
    return {};
}

// None where they cannot be learned yet, or could not be looked for on the project's one index.
std::vector<Requirement> ProjectSolver::needsOfTorch(const QString& name, const ProjectQuery& query) {
    const QString stem = QString(name).replace('-', '_') + '-' + query.build.versionOf(name) + '-';
    for (const RemoteFile& wheel : query.torchWheels) {
        if (wheel.name.startsWith(stem) && !torchNeeds_.contains(stem) && !query.rules.onlyIndex) {
            torchNeeds_.insert(stem, requirementsIn(WheelPeek(wheel, task_).metadata()));
        }
    }
    return torchNeeds_.value(stem);
}

Result<QStringList> ProjectSolver::outlinesFor(const ProjectQuery& query, Attempt& attempt) {
    // Each query has its own, since uv remembers a file by its name.
    const QString folder = temporary_.filePath("outlines" + QString::number(answers_.size()));
    QMap<QString, QString> versions = query.rules.provided;
    for (const QString& name : query.build.packageNames()) {
        versions.insert(name, query.build.versionOf(name));
    }
    QStringList outlines;
    for (const auto& [name, version] : versions.asKeyValueRange()) {
        const auto needs = needsOfTorch(name, query);
        const auto outline = writeOutline(folder, name, version, needs);
        TRY(outline);
        outlines << *outline;
        for (const Requirement& need :
             query.build.date > query.asOf && name == "torch" ? needs : std::vector<Requirement>()) {
            attempt.cutoffs.insert(need.name, query.build.date);
        }
    }
    return outlines;
}

Result<ProjectSolver::Attempt> ProjectSolver::firstAttempt(const ProjectQuery& query) {
    Attempt attempt{{.requirements = query.requirements,
                     .index = index_.value_or(QUrl()),
                     .options = query.rules.options,
                     .allowsSources = true,
                     .constraints = query.rules.constraints,
                     .runsNoCode = true}};
    WheelQuery& asked = attempt.asked;
    const auto outlines = outlinesFor(query, attempt);
    TRY(outlines);
    asked.outlines = *outlines;
    asked.options << "--only-binary=" + catalog_.projects.neverBuilt.join(',');
    for (const Source& extra : sources_.extraIndexes) {
        asked.options << "--extra-index-url=" + extra.address;
    }
    for (const Source& source : sources_.torch) {
        for (const WheelLink& link : source.wheels) {
            asked.localWheels << link.url.toLocalFile();
        }
    }
    if (!isInstalledInto_) {
        asked.target = std::pair(query.build.os, query.build.python);
    }
    return attempt;
}

// uv leaves a source package packed when it has read a wheel for another computer, which shows that it is compiled.
QStringList ProjectSolver::needsToBuild(const QString& name, const QString& version) const {
    const QString folder = uv_.unpackedSourceOf(name, version);
    return catalog_.projects.sourceOnly.value(name, folder.isEmpty() ? QStringList{"compiler"} : buildNeedsOf(folder));
}

// uv has unpacked the package and may not run it, so it is given a wheel with what its files say. False for the second
// time.
Result<bool> ProjectSolver::describeSource(const QString& name, const QString& version, Os os, Attempt& attempt) {
    const QString pin = name + "==" + version;
    if (name.isEmpty() || attempt.sources.contains(pin)) {
        return false;
    }
    const QString folder = uv_.unpackedSourceOf(name, version);
    attempt.sources.insert(pin, needsToBuild(name, version));
    const auto outline = writeOutline(temporary_.filePath("sources"), name, version,
                                      folder.isEmpty() ? std::vector<Requirement>()
                                                       : dependenciesOfSource(folder, {catalog_, os, folder}));
    TRY(outline);
    attempt.asked.localWheels << *outline;
    return true;
}

// Half a year at a time, so that a package is no newer than it has to be.
bool ProjectSolver::allowNewer(const QString& output, const ProjectQuery& query, Attempt& attempt) const {
    const InstallerMessages& messages = catalog_.packages.installerMessages;
    const QDate today = QDate::currentDate();
    for (const QRegularExpression& pattern : {messages.tooNew, messages.noWheel}) {
        bool isChanged = false;
        for (const auto& match : pattern.globalMatch(output)) {
            const QString name = normalisedProject(match.capturedTexts().mid(1).join(QString()));
            if (const QDate cutoff = attempt.cutoffs.value(name, query.asOf); cutoff < today) {
                attempt.cutoffs.insert(name,
                                       name.contains(catalog_.packages.comesWithTorch) ? today : cutoff.addMonths(6));
                attempt.solution.newer << name;
                isChanged = true;
            }
        }
        if (isChanged) {
            return true;
        }
    }
    return false;
}

Result<> ProjectSolver::run(const ProjectQuery& query, Attempt& attempt) {
    const InstallerMessages& messages = catalog_.packages.installerMessages;
    while (true) {
        WheelQuery asked = attempt.asked;
        const bool isDated = query.asOf.isValid() && knowsDates_;
        if (isDated) {
            asked.options << "--exclude-newer=" + query.asOf.toString(Qt::ISODate);
            for (const auto& [name, cutoff] : attempt.cutoffs.asKeyValueRange()) {
                asked.options << "--exclude-newer-package=" + name + '=' + cutoff.toString(Qt::ISODate);
            }
        }
        const auto answer = uv_.solveOnce(python_, asked, task_);
        if (answer) {
            attempt.solution.packages.clear();
            for (const NeededWheel& wheel : *answer) {
                PlannedPackage& package = attempt.solution.packages.emplace_back(wheel.project, versionOfNeeded(wheel));
                const QString pin = package.name + "==" + package.version;
                if (!wheel.source.isEmpty()) {
                    attempt.sources.insert(pin, needsToBuild(package.name, package.version));
                }
                package.from = attempt.sources.contains(pin) ? PlannedPackage::From::Source : package.from;
                package.needs = attempt.sources.value(pin);
            }
            return {};
        }
        const Error& error = answer.error();
        if (error.code != codes::toolFailed) {
            return failureOf(answer);
        }
        const auto unbuilt = messages.notBuilt.match(error.detail);
        const auto isDescribed = describeSource(unbuilt.captured(1), unbuilt.captured().section("==", 1).remove('`'),
                                                query.build.os, attempt);
        TRY(isDescribed);
        if (!*isDescribed && !(isDated && allowNewer(error.detail, query, attempt))) {
            return error.detail.contains(messages.conflict) ? Failed(withReason(error, messages))
                                                            : noAnswer(error.detail);
        }
    }
}

// Keeps the change only where there is an answer with it.
Result<> ProjectSolver::tryChange(const ProjectQuery& query, Attempt& attempt,
                                  const std::function<void(Attempt&)>& change, const QString& mustKeep) {
    Attempt changed = attempt;
    change(changed);
    const auto solved = run(query, changed);
    if (solved && (mustKeep.isEmpty() || changed.solution.find(mustKeep) != nullptr)) {
        attempt = changed;
    }
    return task_.isCancelled() ? cancelled() : Result<>();
}

// A version that has a wheel beats one that must be built. A date gives way only for what needs a compiler.
Result<> ProjectSolver::preferWheels(const ProjectQuery& query, Attempt& attempt) {
    for (QStringList tried = catalog_.projects.sourceOnly.keys();;) {
        const auto& packages = attempt.solution.packages;
        const auto built = std::ranges::find_if(packages, [&](const PlannedPackage& each) {
            return each.from == PlannedPackage::From::Source && !tried.contains(each.name) &&
                   (query.asOf.isNull() || !each.needs.isEmpty());
        });
        if (built == packages.end()) {
            return {};
        }
        const QString name = built->name;
        tried << name;
        const auto onlyWheels = [&](Attempt& changed) {
            const QString outlines = temporary_.filePath("sources/" + QString(name).replace('-', '_') + '-');
            changed.asked.localWheels.removeIf([&](const QString& path) { return path.startsWith(outlines); });
            changed.asked.options << "--only-binary=" + name;
        };
        TRY(tryChange(query, attempt, onlyWheels, name));
    }
}

// Empty for a package that will not be there.
QString ProjectSolver::versionAfter(const QString& name, const ProjectQuery& query, const Attempt& attempt) const {
    if (torchPackages().contains(name)) {
        return query.build.versionOf(name);
    }
    const PlannedPackage* planned = attempt.solution.find(name);
    return planned != nullptr ? planned->version : installed_.value(name);
}

// What packages need and do not declare. Each limit is tried once, and gives way where nothing meets it.
Result<> ProjectSolver::applyLimits(const ProjectQuery& query, Attempt& attempt) {
    std::vector<UndeclaredLimit> limits = catalog_.projects.limits;
    if (query.build.os == Os::Windows) {
        const CrashingNumpy& crashing = catalog_.packages.crashingNumpy;
        const auto faulty = Specifier::parse(">=" + crashing.from.text() + ",<" + crashing.before.text());
        limits.push_back({{.name = "numpy", .range = faulty.value_or(Specifier())},
                          {.name = "numpy", .range = Specifier::below(crashing.from)}});
    }
    std::ranges::copy(query.limits, std::back_inserter(limits));
    const auto isBroken = [&](const UndeclaredLimit& limit) {
        const QString version = versionAfter(limit.when.name, query, attempt);
        const QString other = versionAfter(limit.needs.name, query, attempt);
        if (version.isEmpty() || !limit.when.range.allows(version) ||
            (other.isEmpty() ? !limit.adds : limit.needs.range.allows(other))) {
            return false;
        }
        // What is installed and stays as it is, is the user's business, unless the project asks for it.
        return !isInstalledInto_ || attempt.solution.find(limit.when.name) != nullptr ||
               attempt.solution.find(limit.needs.name) != nullptr ||
               std::ranges::count(query.requirements, limit.when.name, nameOfRequirement) > 0;
    };
    for (auto broken = std::ranges::find_if(limits, isBroken); broken != limits.end();
         broken = std::ranges::find_if(limits, isBroken)) {
        const UndeclaredLimit limit = std::move(*broken);
        limits.erase(broken);
        const bool isOfTorch = torchPackages().contains(limit.needs.name);
        const auto apply = [&](Attempt& changed) {
            const QString constraint =
                isOfTorch ? limit.when.name + limit.escape().value_or(Specifier()).text() : limit.needs.text();
            changed.asked.constraints << constraint;
            changed.solution.limits << constraint;
            if (limit.adds) {
                changed.asked.requirements << constraint;
                changed.solution.additions << constraint;
            }
        };
        if (!isOfTorch || limit.escape()) {
            TRY(tryChange(query, attempt, apply));
        }
        if (isOfTorch && isBroken(limit)) {
            attempt.solution.unmetOfTorch.push_back(limit);
        }
    }
    return {};
}

Result<ProjectSolution> ProjectSolver::solve(const ProjectQuery& query) {
    const QString key = (query.build.pins() +
                         QStringList{query.build.python.text(), QString::number(needsOfTorch("torch", query).size())} +
                         query.requirements + query.rules.constraints)
                            .join('\n');
    if (answers_.contains(key)) {
        return answers_.value(key);
    }
    const auto solveAfresh = [&]() -> Result<ProjectSolution> {
        TRY(chooseIndex(query));
        auto attempt = firstAttempt(query);
        TRY(attempt);
        TRY(run(query, *attempt));
        TRY(preferWheels(query, *attempt));
        TRY(applyLimits(query, *attempt));
        ProjectSolution& solution = attempt->solution;
        solution.newer.removeDuplicates();
        solution.newer.removeIf([&](const QString& name) {
            return solution.find(name) == nullptr || name.contains(catalog_.packages.comesWithTorch);
        });
        return solution;
    };
    const Result<ProjectSolution> answer = solveAfresh();
    answers_.insert(key, answer);
    return answer;
}

} // namespace torchsetup
