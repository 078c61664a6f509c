#include "doctor/diagnosis.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

struct Rule {
    int weight = 0;
    std::vector<QRegularExpression> required;
    std::vector<QRegularExpression> forbidden;
};

struct KnownCause {
    QString code;
    BilingualText message;
    BilingualText fix;
    BilingualText avoid;
    std::vector<Rule> rules;

    Cause cause(const QString& evidence = {}) const {
        return {code, message.text(), fix.text(), avoid.text(), evidence};
    }
};

std::vector<QRegularExpression> patternsOf(const Json& rule, const char* key) {
    std::vector<QRegularExpression> patterns;
    for (const Json& pattern : rule.value(key, Json::array())) {
        patterns.emplace_back(pattern.get<QString>().remove(' '));
    }
    return patterns;
}

const std::vector<KnownCause>& knownCauses() {
    static const std::vector<KnownCause> causes = [] {
        std::vector<KnownCause> read;
        const Json file = parseJson(readResource("catalog/causes.json"));
        for (const Json& entry : file.at("causes")) {
            const auto text = [&](const char* key) {
                return BilingualText{entry.at(key).at("en").get<QString>(), entry.at(key).at("zh").get<QString>()};
            };
            read.push_back({entry.at("code").get<QString>(), text("message"), text("fix"), text("avoid"), {}});
            for (const Json& rule : entry.at("rules")) {
                read.back().rules.push_back(
                    {rule.at("weight").get<int>(), patternsOf(rule, "all"), patternsOf(rule, "none")});
            }
        }
        return read;
    }();
    return causes;
}

// No white space, so that it does not matter where a console wrapped a line; one kind of slash; no colour codes.
QString flattened(const QString& text) {
    static const QRegularExpression colourOrQuoteMark(R"(\x1b\[[\d;]*m|(?<=\n)> )");
    QString flat = text.toLower().remove(colourOrQuoteMark);
    flat.removeIf([](QChar character) { return character.isSpace() || character.isNull() || character.isSurrogate(); });
    return flat.replace("\\\\", "/").replace('\\', '/');
}

int weightOf(const KnownCause& cause, const QString& flat) {
    // With no surrogates it is valid UTF-16, and checking that for each pattern would take most of the time.
    const auto occurs = [&](const QRegularExpression& pattern) {
        return pattern
            .match(flat, 0, QRegularExpression::NormalMatch, QRegularExpression::DontCheckSubjectStringMatchOption)
            .hasMatch();
    };
    int weight = 0;
    for (const Rule& rule : cause.rules) {
        if (rule.weight > weight && std::ranges::all_of(rule.required, occurs) &&
            std::ranges::none_of(rule.forbidden, occurs)) {
            weight = rule.weight;
        }
    }
    return weight;
}

} // namespace

std::vector<Cause> diagnose(const QString& text) {
    const QString flat = flattened(text);
    std::multimap<int, Cause, std::greater<>> byWeight;
    for (const KnownCause& known : knownCauses()) {
        if (const int weight = weightOf(known, flat); weight > 0) {
            byWeight.emplace(weight, known.cause());
        }
    }
    // A vague reading of the text is dropped where there is a much surer one.
    constexpr int widestGap = 30;
    std::vector<Cause> causes;
    for (const auto& [weight, cause] : byWeight) {
        if (weight >= byWeight.begin()->first - widestGap) {
            causes.push_back(cause);
        }
    }
    return causes;
}

Result<std::vector<Cause>> explain(const QString& text) {
    if (text.size() > longestErrorText) {
        return fail("file-too-large",
                    Text::tr("The text is larger than the limit of %1.").arg(formatBytes(longestErrorText)),
                    Text::tr("Give the part around the error."));
    }
    if (auto causes = diagnose(text); !causes.empty()) {
        return causes;
    }
    return fail(
        "not-recognised", Text::tr("This text is not recognised."),
        Text::tr("Give the whole error, from \"Traceback\" to its last line, or check the environment itself."));
}

Cause causeWithCode(const QString& code, const QString& evidence) {
    const auto known = std::ranges::find(knownCauses(), code, &KnownCause::code);
    if (known == knownCauses().end()) {
        qFatal("causes.json lacks %s", qPrintable(code));
    }
    return known->cause(evidence);
}

QStringList allCauseCodes() {
    QStringList codes;
    for (const KnownCause& known : knownCauses()) {
        codes << known.code;
    }
    return codes;
}

Error withDiagnosis(Error error) {
    if (const auto causes = error.code == "step-failed" ? diagnose(error.detail) : std::vector<Cause>();
        !causes.empty()) {
        error.code = causes.front().code;
        error.message += ' ' + causes.front().message;
        error.next = causes.front().fix;
    }
    return error;
}

} // namespace torchsetup
