#include "catalog/projects.h"

#include "catalog/fields.h"
#include "catalog/library_names.h"

#include <numeric>

namespace torchsetup {
namespace {

qsizetype editDistance(const QString& one, const QString& other) {
    QList<qsizetype> row(other.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : one) {
        qsizetype diagonal = row[0]++;
        for (qsizetype index = 1; index < row.size(); ++index) {
            const qsizetype replaced = diagonal + (letter == other[index - 1] ? 0 : 1);
            diagonal = std::exchange(row[index], std::min({replaced, row[index] + 1, row[index - 1] + 1}));
        }
    }
    return row.last();
}

} // namespace

Requirement checkedRequirement(const QString& text) {
    const auto requirement = Requirement::parse(text);
    if (!requirement) {
        throw std::invalid_argument(text.toStdString() + " is not a requirement");
    }
    return *requirement;
}

QDate checkedDate(const QString& text) {
    const QDate date = QDate::fromString(text, Qt::ISODate);
    if (!date.isValid()) {
        throw std::invalid_argument(text.toStdString() + " is not a date");
    }
    return date;
}

std::optional<Specifier> UndeclaredLimit::escape() const {
    const QString first = when.range.text().section(',', 0, 0);
    return first.startsWith(">=") && !needs.range.hasUpperBound() ? Specifier::parse('<' + first.sliced(2))
                                                                  : std::nullopt;
}

bool UndeclaredLimit::concernsNewestIn(const Specifier& range) const {
    return range.overlaps(when.range) && (range.hasUpperBound() || !when.range.hasUpperBound());
}

QStringList ProjectFacts::packagesOf(const QString& module) const {
    for (QString prefix = module; !prefix.isEmpty(); prefix = prefix.section('.', 0, -2)) {
        if (modules.contains(prefix)) {
            return modules.value(prefix);
        }
    }
    const QString name = normalisedProject(module.section('.', 0, 0));
    return namedAsTheirModules.contains(name) ? QStringList{name} : QStringList();
}

std::vector<UndeclaredLimit> ProjectFacts::limitsOf(const QString& package) const {
    std::vector<UndeclaredLimit> all;
    std::ranges::copy_if(limits, std::back_inserter(all),
                         [&](const UndeclaredLimit& each) { return each.when.name == package; });
    std::ranges::copy(limitsOfImports(package), std::back_inserter(all));
    return all;
}

QString ProjectFacts::causeOfLoss(const QString& name, const Version& from) const {
    for (const auto& [pattern, cause] : causesOfLostNames) {
        const Removal* removal = findRemoval(cause);
        if (name.contains(pattern) && (removal == nullptr || removal->from == from)) {
            return cause;
        }
    }
    return "api-removed";
}

const Program* ProjectFacts::findProgram(const QString& name) const {
    const auto found = std::ranges::find(programs, name, &Program::name);
    return found == programs.end() ? nullptr : &*found;
}

const Removal* ProjectFacts::findRemoval(const QString& cause) const {
    const auto found = std::ranges::find(removals, cause, &Removal::cause);
    return found == removals.end() ? nullptr : &*found;
}

QString ProjectFacts::nearestName(const QString& name) const {
    QStringList known = namedAsTheirModules.values();
    for (auto entry = modules.begin(); entry != modules.end(); ++entry) {
        if (normalisedProject(entry.key()) == name) {
            return entry->first() == name ? QString() : entry->first();
        }
        known << entry->first();
    }
    known.sort();
    const QString nearest = std::ranges::min(known, {}, std::bind_front(editDistance, name));
    return nearest != name && editDistance(name, nearest) <= (name.size() < 6 ? 1 : 2) ? nearest : QString();
}

ProjectFacts readProjectFacts(const Json& file) {
    const QStringList sameNames = textsField(file, "named_as_their_modules");
    const QStringList standard = textsField(file, "standard_modules");
    ProjectFacts facts{.buildConstraints = textsField(file, "build_constraints"),
                       .sideFolders = checkedPattern(file.at("side_folders")),
                       .sideScripts = checkedPattern(file.at("side_scripts")),
                       .entryNames = textsField(file, "entry_names"),
                       .frozenPaths = checkedPattern(file.at("frozen_paths")),
                       .publicMirrors = checkedPattern(file.at("public_mirrors")),
                       .amdIndexes = checkedPattern(file.at("amd_indexes")),
                       .neverBuilt = textsField(file, "never_built"),
                       .sourceOnly = listsByName(file.at("source_only")),
                       .modules = listsByName(file.at("modules")),
                       .namedAsTheirModules = {sameNames.begin(), sameNames.end()},
                       .standardModules = {standard.begin(), standard.end()},
                       .unixModules = textsField(file, "unix_modules"),
                       .otherFrameworks = textsField(file, "other_frameworks")};
    facts.usualAliases = textsByName(file.at("usual_aliases"));
    for (const auto& entry : file.at("causes_of_lost_names").items()) {
        facts.causesOfLostNames.emplace_back(checkedPattern(entry.value()), QString::fromStdString(entry.key()));
    }
    for (const auto& entry : file.at("python_dates").items()) {
        facts.pythonDates[Json(entry.key()).get<Version>()] = checkedDate(entry.value());
    }
    for (const Json& program : file.at("programs")) {
        facts.programs.push_back({program.at("name"), program.at("command"), textsField(program, "needed_by"),
                                  textsField(program, "libraries_needed_by")});
    }
    for (const Json& rule : file.at("uses")) {
        facts.uses.push_back(
            {checkedPattern(rule.at("pattern")), rule.at("package"), checkedRequirement(rule.at("with")).range});
    }
    for (const Json& limit : file.at("limits")) {
        facts.limits.push_back(
            {checkedRequirement(limit.at("when")), checkedRequirement(limit.at("needs")), limit.value("adds", false)});
    }
    for (const Json& limit : file.at("build_limits")) {
        facts.buildLimits.push_back({checkedRequirement(limit.at("when")), checkedRequirement(limit.at("needs"))});
    }
    for (const Json& rule : file.at("breaks")) {
        facts.breaks.push_back({rule.at("cause"), rule.at("package"), rule.at("from").get<Version>(),
                                checkedPattern(rule.at("pattern")), textField(rule, "unless"),
                                rule.value("avoid", true)});
    }
    for (const Json& entry : file.value("removals", Json::array())) {
        Removal removal{entry.at("cause"), entry.at("from").get<Version>()};
        facts.breaks.push_back({removal.cause, "torch", removal.from, checkedPattern(entry.at("pattern"))});
        for (const QString& package : textsField(entry, "needed_by")) {
            removal.neededBy.push_back(checkedRequirement(package));
            facts.limits.push_back({.when = removal.neededBy.back(),
                                    .needs = {.name = "torch", .range = Specifier::below(removal.from)},
                                    .isOfRemoval = true});
        }
        facts.removals.push_back(removal);
    }
    return facts;
}

} // namespace torchsetup
