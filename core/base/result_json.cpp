#include "base/result_json.h"

namespace torchsetup {

NLOHMANN_JSON_SERIALIZE_ENUM(Note::Level, {{Note::Level::Warning, "warning"},
                                           {Note::Level::Info, "info"},
                                           {Note::Level::Blocker, "blocker"}})

namespace {

Json suggestionsToJson(const std::vector<Suggestion>& suggestions) {
    return jsonArray(suggestions, [](const Suggestion& each) {
        return Json{{"text", each.text}, {"option", each.option}, {"value", each.value}};
    });
}

std::vector<Suggestion> suggestionsIn(const Json& object) {
    std::vector<Suggestion> suggestions;
    for (const Json& each : object.at("suggestions")) {
        suggestions.push_back({textField(each, "text"), textField(each, "option"), textField(each, "value")});
    }
    return suggestions;
}

} // namespace

Json encodeNote(const Note& note) {
    return {{"code", note.code},
            {"level", note.level},
            {"message", note.message},
            {"suggestions", suggestionsToJson(note.suggestions)}};
}

Note decodeNote(const Json& json) {
    return {textField(json, "code"), json.at("level").get<Note::Level>(), textField(json, "message"),
            suggestionsIn(json)};
}

Json encodeError(const Error& error) {
    return {{"code", error.code},   {"message", error.message},
            {"hint", error.hint},   {"detail", error.detail},
            {"status", error.kind}, {"suggestions", suggestionsToJson(error.suggestions)}};
}

Error decodeError(const Json& json) {
    return {textField(json, "code"),   textField(json, "message"),       textField(json, "hint"),
            textField(json, "detail"), json.at("status").get<Failure>(), suggestionsIn(json)};
}

} // namespace torchsetup
