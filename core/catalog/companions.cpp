#include "catalog/companions.h"

#include "catalog/fields.h"

namespace torchsetup {
namespace {

Specifier checkedRange(const Json& entry, const char* key) {
    return checkedRequirement("any" + textField(entry, key)).range;
}

std::optional<Os> optionalOs(const Json& entry) {
    return entry.contains("os") ? std::optional(osNamed(entry.at("os"))) : std::nullopt;
}

BilingualText optionalText(const Json& entry, const char* key) {
    return entry.contains(key) ? bilingualText(entry.at(key)) : BilingualText();
}

CompanionRelease readCompanionRelease(const Json& entry, const QString& name) {
    CompanionRelease release{.package = entry.value("package", name),
                             .extras = textField(entry, "extras"),
                             .version = checkedRange(entry, "version"),
                             .os = optionalOs(entry),
                             .torch = checkedRange(entry, "torch"),
                             .python = checkedRange(entry, "python"),
                             .cuda = checkedRange(entry, "cuda"),
                             .capability = checkedRange(entry, "capability"),
                             .needsCuda = entry.value("gpu", false),
                             .isCpuOnly = entry.value("cpu_only", false),
                             .mayBeAbsent = entry.value("may_be_absent", false),
                             .maker = textField(entry, "maker"),
                             .page = textField(entry, "page"),
                             .tag = textField(entry, "tag"),
                             .builder = textField(entry, "builder"),
                             .isBuilt = entry.value("built", false),
                             .repository = textField(entry, "repository"),
                             .buildNeeds = textsField(entry, "build_needs"),
                             .programs = textsField(entry, "programs")};
    if (entry.contains("on_index")) {
        release.onIndex = checkedRange(entry, "on_index");
    }
    std::ranges::transform(textsField(entry, "needs"), std::back_inserter(release.needs), checkedRequirement);
    return release;
}

Companion readCompanion(const Json& entry) {
    Companion companion{.name = entry.at("name"),
                        .label = optionalText(entry, "label"),
                        .wayRound = optionalText(entry, "way_round"),
                        .replaces = textsField(entry, "replaces"),
                        .test = textsField(entry, "test").join('\n'),
                        .gpuTest = textsField(entry, "gpu_test").join('\n'),
                        .gibPerJob = entry.value("gib_per_job", 0),
                        .followsTriton = entry.value("follows_triton", false)};
    if (entry.contains("plain_python")) {
        companion.plainPython = checkedRequirement(companion.name + textField(entry, "plain_python")).range;
    }
    for (const Json& limit : entry.value("needed_by", Json::array())) {
        companion.neededBy.push_back({checkedRequirement(limit.at("when")), checkedRequirement(limit.at("needs"))});
    }
    for (const Json& release : entry.at("releases")) {
        companion.releases.push_back(readCompanionRelease(release, companion.name));
    }
    for (const Json& failure : entry.value("fails_with", Json::array())) {
        companion.failures.push_back(
            {optionalOs(failure), checkedRange(failure, "torch"), checkedRange(failure, "capability")});
    }
    const Json variables = entry.value("build_variables", Json::object());
    for (const auto& variable : variables.items()) {
        companion.buildVariables.insert(QString::fromStdString(variable.key()), variable.value());
    }
    return companion;
}

} // namespace

bool CompanionRelease::suits(const CatalogBuild& build, const Version& buildsPython,
                             const std::optional<Version>& card) const {
    if (os.value_or(build.os) != build.os || !torch.allows(build.release) || !python.allows(buildsPython)) {
        return false;
    }
    const auto buildsCuda = build.accelerator.cuda();
    return !buildsCuda || (cuda.allows(*buildsCuda) && (!card || capability.allows(*card)));
}

// A stand-in for the CPU, such as faiss-cpu, is a package in its own right.
bool Companion::isNamed(const QString& package) const {
    return package == name || std::ranges::any_of(releases, [&](const CompanionRelease& release) {
               return release.package == package && !release.isCpuOnly;
           });
}

bool Companion::failsWith(const CatalogBuild& build, const Version& card) const {
    return build.accelerator.isCuda() && std::ranges::any_of(failures, [&](const CompanionFailure& each) {
               return each.os.value_or(build.os) == build.os && each.torch.allows(build.release) &&
                      each.capability.allows(card);
           });
}

const Companion* Companions::find(const QString& package) const {
    const auto found = std::ranges::find_if(all, [&](const Companion& each) { return each.isNamed(package); });
    return found == all.end() ? nullptr : &*found;
}

bool haveSameFiles(const std::vector<QRegularExpression>& sameFiles, const QString& package, const QString& other) {
    return std::ranges::any_of(
        sameFiles, [&](const QRegularExpression& group) { return package.contains(group) && other.contains(group); });
}

QString filledIn(QString text, const CatalogBuild& build) {
    const auto cuda = build.accelerator.cuda();
    return text.replace("{torch}", build.release.text())
        .replace("{series}", build.release.firstTwoParts().text())
        .replace("{variant}", cuda ? build.accelerator.tag() : "cpu")
        .replace("{cuda_major}", QString::number(cuda.value_or(Version()).part(0)));
}

Companions readCompanions(const Json& file) {
    Companions companions;
    std::ranges::transform(file.at("companions"), std::back_inserter(companions.all), readCompanion);
    for (const QString& group : textsField(file, "same_files")) {
        companions.sameFiles.push_back(checkedPattern(QRegularExpression::anchoredPattern(group)));
    }
    return companions;
}

} // namespace torchsetup
