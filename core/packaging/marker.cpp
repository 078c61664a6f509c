#include "packaging/marker.h"

#include "packaging/requirement.h"
#include "packaging/specifier.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

bool compareInMarker(const QString& left, const QString& comparison, const QString& right) {
    if (comparison.endsWith("in")) {
        return right.contains(left) == (comparison == "in");
    }
    const auto version = PackageVersion::parse(left);
    if (const auto range = Specifier::parse(comparison + right); version && range) {
        return range->allows(*version);
    }
    return (left == right) == (comparison != "!=");
}

// A recursive-descent reader of PEP 508's markers. Each rule gives nothing for text that is not one.
class MarkerParser {
public:
    MarkerParser(const QString& marker, QMap<QString, QString> variables) : variables_(std::move(variables)) {
        static const QRegularExpression token(R"('[^']*'|"[^"]*"|===?|[~!<>]=|not in\b|[a-z_.]+|\S)");
        for (const QRegularExpressionMatch& match : token.globalMatch(marker.simplified())) {
            tokens_ << match.captured();
        }
    }

    std::optional<bool> whole() {
        const auto value = disjunction();
        return tokens_.isEmpty() ? value : std::nullopt;
    }

private:
    QString take() { return tokens_.isEmpty() ? QString() : tokens_.takeFirst(); }
    bool accept(const char* token) { return tokens_.value(0) == token && !take().isEmpty(); }

    std::optional<bool> disjunction() {
        auto value = conjunction();
        while (value && accept("or")) {
            const auto right = conjunction();
            value = right ? std::optional(*value || *right) : std::nullopt;
        }
        return value;
    }

    std::optional<bool> conjunction() {
        auto value = comparison();
        while (value && accept("and")) {
            const auto right = comparison();
            value = right ? std::optional(*value && *right) : std::nullopt;
        }
        return value;
    }

    std::optional<bool> comparison() {
        static const QStringList signs{"==", "===", "!=", "~=", "<", "<=", ">", ">=", "in", "not in"};
        static const QRegularExpression operand(R"(\A(['"].|[a-z_]))");
        if (accept("(")) {
            constexpr int deepest = 50; // bounds the recursion
            if (++depth_ > deepest) {
                return std::nullopt;
            }
            const auto value = disjunction();
            --depth_;
            return accept(")") ? value : std::nullopt;
        }
        const QString left = take();
        const QString sign = take();
        const QString right = take();
        if (!left.contains(operand) || !signs.contains(sign) || !right.contains(operand)) {
            return std::nullopt;
        }
        const auto first = valueOf(left);
        const auto second = valueOf(right);
        if (first && second && (left == "extra" || right == "extra")) {
            return compareInMarker(normalisedProject(*first), sign, normalisedProject(*second));
        }
        return !first || !second || compareInMarker(*first, sign, *second);
    }

    // Nothing for a variable that is not known yet, on which every condition holds.
    std::optional<QString> valueOf(const QString& token) const {
        if (token.front() == '"' || token.front() == '\'') {
            return token.mid(1, token.size() - 2);
        }
        return variables_.contains(token) ? std::optional(variables_.value(token)) : std::nullopt;
    }

    QMap<QString, QString> variables_;
    QStringList tokens_;
    int depth_ = 0;
};

} // namespace

QMap<QString, QString> markerVariables(Os os, const std::optional<Version>& python) {
    const bool isWindows = os == Os::Windows;
    QMap<QString, QString> variables{{"os_name", isWindows ? "nt" : "posix"},
                                     {"sys_platform", isWindows ? "win32" : "linux"},
                                     {"platform_system", isWindows ? "Windows" : "Linux"},
                                     {"platform_machine", isWindows ? "AMD64" : "x86_64"},
                                     {"platform_release", ""},
                                     {"platform_version", ""},
                                     {"platform_python_implementation", "CPython"},
                                     {"implementation_name", "cpython"}};
    if (python) {
        // A series stands for its latest patch.
        const QString full = python->text().count('.') > 1 ? python->text() : python->text() + ".99";
        variables.insert({{"python_version", python->firstTwoParts().text()},
                          {"python_full_version", full},
                          {"implementation_version", full}});
    }
    return variables;
}

std::optional<bool> evaluateMarker(const QString& marker, Os os, const std::optional<Version>& python,
                                   const QString& extra) {
    QMap<QString, QString> variables = markerVariables(os, python);
    variables.insert("extra", extra);
    return MarkerParser(marker, variables).whole();
}

} // namespace torchsetup
