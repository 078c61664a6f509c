#include "diagnosis/rules.h"

#include "base/text.h"
#include "diagnosis/traceback.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

Cause causeOf(const KnownCause& known, const QString& evidence = {}) {
    return {known.code, known.message.text(), known.fix.text(), known.avoid.text(), evidence, known.remedies};
}

// No white space, so that it does not matter where a console wrapped a line; one kind of slash; no colour codes.
QString flattened(const QString& text) {
    static const QRegularExpression colourOrQuoteMark(R"(\x1b\[[\d;]*m|(?<=\n)> )");
    QString flat = text.toLower().remove(colourOrQuoteMark);
    flat.removeIf([](QChar character) { return character.isSpace() || character.isNull() || character.isSurrogate(); });
    // Blogs and chat programs curl the quotes.
    flat.replace(u'‘', '\'').replace(u'’', '\'');
    return flat.replace("\\\\", "/").replace('\\', '/');
}

// The weightiest rule whose first pattern is in `failure`, and whose others agree with `whole`. Null when there is
// none.
const CauseRule* bestRuleOf(const KnownCause& cause, const QString& failure, const QString& whole) {
    // With no surrogates it is valid UTF-16, and checking that for each pattern would take most of the time.
    const auto occursIn = [](const QString& flat, const QRegularExpression& pattern) {
        return pattern
            .match(flat, 0, QRegularExpression::NormalMatch, QRegularExpression::DontCheckSubjectStringMatchOption)
            .hasMatch();
    };
    const auto occurs = [&](const QRegularExpression& pattern) { return occursIn(whole, pattern); };
    const CauseRule* best = nullptr;
    for (const CauseRule& rule : cause.rules) {
        if ((best == nullptr || rule.weight > best->weight) && occursIn(failure, rule.required.front()) &&
            std::all_of(rule.required.begin() + 1, rule.required.end(), occurs) &&
            std::ranges::none_of(rule.forbidden, occurs)) {
            best = &rule;
        }
    }
    return best;
}

std::vector<Cause> rankCauses(const QString& failure, const QString& whole, const Catalog& catalog) {
    std::multimap<int, Cause, std::greater<>> byWeight;
    for (const KnownCause& known : catalog.causes) {
        if (const CauseRule* rule = bestRuleOf(known, failure, whole)) {
            Cause& cause = byWeight.emplace(rule->weight, causeOf(known, rule->evidence.text()))->second;
            cause.needs = rule->needs;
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

} // namespace

std::vector<Cause> diagnose(const QString& text, const Catalog& catalog) {
    const QString whole = flattened(text);
    const Traceback traceback = readTraceback(text, catalog.fixes.wrappers);
    const bool hasEnd = !traceback.isEmpty() && (!traceback.chain.back().frames.empty() || text.contains("Warning:")) &&
                        !traceback.chain.back().lastLine().contains(catalog.fixes.wrappers) &&
                        !whole.contains(catalog.fixes.installerLogs);
    if (!hasEnd) {
        return rankCauses(whole, whole, catalog);
    }
    const auto causes = rankCauses(flattened(traceback.text), whole, catalog);
    // Where torch itself is at fault, the warning that it gave on loading tells which fault it is.
    const KnownCause* first = causes.empty() ? nullptr : catalog.findCause(causes.front().code);
    if (first != nullptr && (first->isSeenByCheck || !first->remedies.isEmpty())) {
        return rankCauses(whole, whole, catalog);
    }
    return causes;
}

void dropAdviceToRepair(std::vector<Cause>& causes, const QString& wayOut) {
    static const QRegularExpression sentenceEnd(R"((?<=\. )|(?<=\x{3002}))");
    for (Cause& cause : causes) {
        QStringList sentences = cause.fix.split(sentenceEnd, Qt::SkipEmptyParts);
        if (sentences.removeIf([](const QString& sentence) { return sentence.contains(Text::tr("Repair")); }) > 0) {
            cause.fix = QString(wayOut + Text::gap() + sentences.join(QString())).trimmed();
        }
    }
}

std::optional<Note> noteOnUnreadableText(const QString& text) {
    if (!text.contains(QChar::ReplacementCharacter)) {
        return std::nullopt;
    }
    return Note{
        "not-utf-8", Note::Level::Info,
        Text::tr("The text is not UTF-8, so only its English parts could be read. Save it as UTF-8, or paste it "
                 "into the wizard.")};
}

Cause causeWithCode(const Catalog& catalog, const QString& code, const QString& evidence) {
    const KnownCause* known = catalog.findCause(code);
    if (known == nullptr) {
        throw std::invalid_argument("causes.json lacks " + code.toStdString());
    }
    return causeOf(*known, evidence);
}

Error withDiagnosis(Error error, const Catalog& catalog) {
    if (error.code != codes::toolFailed) {
        return error;
    }
    if (const auto causes = diagnose(error.detail, catalog); !causes.empty()) {
        error.code = causes.front().code;
        error.message += ' ' + causes.front().message;
        error.hint = causes.front().fix;
    }
    return error;
}

} // namespace torchsetup
