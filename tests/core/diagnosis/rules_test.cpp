#include "base/json.h"
#include "diagnosis/rules.h"
#include "doctor/verification.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

QString firstCause(const QString& text) {
    const auto causes = diagnose(text, shippedCatalog());
    return causes.empty() ? "not recognised" : causes.front().code;
}

// Written for these tests, in the shape of the real messages: a cause code, a tab, then the text.
std::vector<std::pair<QString, QString>> examples() {
    std::vector<std::pair<QString, QString>> rows;
    for (const QString& line : QString(readResource("tests/error_texts.tsv")).split('\n', Qt::SkipEmptyParts)) {
        rows.emplace_back(line.section('\t', 0, 0), line.section('\t', 1).replace("<br>", "\n"));
    }
    return rows;
}

TEST(Diagnosis, EachTextGivesItsCauseFirstHoweverItIsWrapped) {
    for (const auto& [code, text] : examples()) {
        EXPECT_EQ(firstCause(text), code);
        EXPECT_EQ(firstCause(QString(text).replace(QRegularExpression("(.{23})"), "\\1\r\n")), code);
        EXPECT_EQ(firstCause("epoch 1, loss 0.3\n" + text + "\nProcess finished with exit code 1"), code);
    }
}

TEST(Diagnosis, EveryRuleCompilesAndEveryCauseHasAnExampleAndBothLanguages) {
    const Json file = parseJson(readResource("catalog/causes.json"));
    const auto rows = examples();
    for (const Json& cause : file.at("causes")) {
        const QString code = textField(cause, "code");
        EXPECT_TRUE(cause.at("rules").empty() ||
                    std::ranges::count(rows, code, [](const auto& row) { return row.first; }) > 0)
            << code.toStdString();
        for (const char* text : {"message", "fix", "avoid"}) {
            EXPECT_FALSE(isAscii(textField(cause.at(text), "zh")) || textField(cause.at(text), "en").isEmpty());
        }
        for (const Json& rule : cause.at("rules")) {
            for (const Json& pattern : rule.at("all")) {
                EXPECT_TRUE(QRegularExpression(pattern.get<QString>().remove(' ')).isValid()) << pattern;
            }
        }
    }
}

TEST(Diagnosis, OurOwnFailedStepsExplainThemselves) {
    const Error error = withDiagnosis(
        {"step-failed", "pip failed.", "Try again.", "OSError: [Errno 28] No space left on device"}, shippedCatalog());
    EXPECT_EQ(error.code, "disk-full");
    EXPECT_THAT(error.hint, Contains("Free some space"));
}

} // namespace
} // namespace torchsetup
