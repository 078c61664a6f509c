#include "catalog/fixes.h"

#include "catalog/fields.h"

namespace torchsetup {
namespace {

EditRule readEditRule(const Json& entry) {
    EditRule rule{.cause = entry.at("cause").get<QString>(),
                  .when = checkedPattern(entry.at("when").get<QString>()),
                  .advice = bilingualText(entry.at("advice")),
                  .isForAllFiles = entry.value("all_files", false),
                  .isForFailedLine = entry.value("only_failed_line", false),
                  .isOnlyForCause = entry.value("only_for_cause", false),
                  .addedOnTop = textField(entry, "add_on_top"),
                  .addsMainGuard = entry.value("add_main_guard", false)};
    for (const Json& pair : entry.value("replace", Json::array())) {
        rule.replacements.emplace_back(checkedPattern(pair.at(0).get<QString>()), pair.at(1).get<QString>());
    }
    return rule;
}

} // namespace

FixFacts readFixFacts(const Json& file) {
    FixFacts facts{.wrappers = checkedPattern(file.at("wrappers").get<QString>()),
                   .installerLogs = checkedPattern(file.at("installer_logs").get<QString>().remove(' ')),
                   .onlyOfWorkers = textsField(file, "only_of_workers"),
                   .errorsOfDrift = textsField(file, "errors_of_drift"),
                   .backports = textsByName(file.at("backports")),
                   .repositories = textsByName(file.at("repositories"))};
    for (const Json& form : file.at("stated_needs")) {
        facts.statedNeeds.push_back(
            {checkedPattern(form.at("pattern").get<QString>()), textField(form, "bound"), textField(form, "only_for")});
    }
    for (const QString& pattern : textsField(file, "missing_files")) {
        facts.missingFiles.push_back(checkedPattern(pattern));
    }
    for (const auto& entry : file.at("moved_names").items()) {
        const QString now = entry.value().get<QString>();
        facts.movedNames.push_back({QString::fromStdString(entry.key()), now.section("= ", -1), now.startsWith("= ")});
    }
    std::ranges::transform(file.at("edits"), std::back_inserter(facts.edits), readEditRule);
    return facts;
}

} // namespace torchsetup
