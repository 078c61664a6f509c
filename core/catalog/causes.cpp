#include "catalog/causes.h"

#include "catalog/fields.h"

namespace torchsetup {
namespace {

std::vector<QRegularExpression> patternsOf(const Json& rule, const char* key) {
    std::vector<QRegularExpression> patterns;
    for (QString pattern : textsField(rule, key)) {
        patterns.push_back(checkedPattern(pattern.remove(' ')));
    }
    return patterns;
}

} // namespace

std::vector<KnownCause> readCauses(const Json& file) {
    std::vector<KnownCause> causes;
    for (const Json& entry : file.at("causes")) {
        const auto text = [&](const char* key) { return bilingualText(entry.at(key)); };
        causes.push_back({entry.at("code").get<QString>(),
                          text("message"),
                          text("fix"),
                          text("avoid"),
                          {},
                          textsField(entry, "remedies"),
                          {{}, textsField(entry, "repair_with").value(0), textsField(entry, "repair_with").value(1)},
                          entry.contains("seen_by_check"),
                          textField(entry, "seen_by_check") == "gpu",
                          entry.value("general", false),
                          textField(entry, "variable")});
        for (const Json& rule : entry.at("rules")) {
            const Json why = rule.value("why", Json::object());
            causes.back().rules.push_back({rule.at("weight").get<int>(),
                                           patternsOf(rule, "all"),
                                           patternsOf(rule, "none"),
                                           textsField(rule, "needs"),
                                           {textField(why, "en"), textField(why, "zh")}});
            if (causes.back().rules.back().required.empty()) {
                throw std::invalid_argument("a rule has no pattern");
            }
        }
    }
    return causes;
}

} // namespace torchsetup
