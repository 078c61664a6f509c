#include "packaging/requirement.h"

#include "packaging/marker.h"

#include <QRegularExpression>

namespace torchsetup {

QString normalisedProject(const QString& name) {
    static const QRegularExpression separators("[-_.]+");
    return name.toLower().replace(separators, "-");
}

std::optional<Requirement> Requirement::parse(const QString& text) {
    static const QRegularExpression pattern(
        R"(\A([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?) ?(\[[\w., -]*\])? ?(?:@ ?([A-Za-z+]+:\S+?)(?: ?; (.+)| ;(.+))?|\(?([^;()]*)\)? ?(?:;(.+))?)\z)");
    const auto match = pattern.match(text.simplified());
    const auto range = Specifier::parse(match.captured(6));
    const QString marker = (match.captured(4) + match.captured(5) + match.captured(7)).trimmed();
    if (!match.hasMatch() || !range || (!marker.isEmpty() && !evaluateMarker(marker, Os::Windows, {}))) {
        return std::nullopt;
    }
    return Requirement{normalisedProject(match.captured(1)), match.captured(2).remove(' ').toLower(), *range,
                       match.captured(3), marker};
}

bool Requirement::appliesTo(Os os, const std::optional<Version>& python, const QStringList& asked) const {
    const auto holdsFor = [&](const QString& extra) {
        return evaluateMarker(marker, os, python, extra).value_or(false);
    };
    return marker.isEmpty() || holdsFor({}) || std::ranges::any_of(asked, holdsFor);
}

QString Requirement::text() const {
    if (url.isEmpty()) {
        return name + extras + range.text();
    }
    return name.isEmpty() ? url : name + extras + " @ " + url;
}

QStringList textsOf(const std::vector<Requirement>& requirements) {
    QStringList texts;
    std::ranges::transform(requirements, std::back_inserter(texts), &Requirement::text);
    return texts;
}

QString nameOfRequirement(const QString& text) {
    return Requirement::parse(text).value_or(Requirement()).name;
}

std::vector<Requirement> requirementsIn(const QString& metadata) {
    std::vector<Requirement> requirements;
    for (const QString& line : QString(metadata).remove('\r').section("\n\n", 0, 0).split('\n')) {
        if (line.startsWith("Requires-Dist:")) {
            if (const auto requirement = Requirement::parse(line.section(':', 1))) {
                requirements.push_back(*requirement);
            }
        }
    }
    return requirements;
}

} // namespace torchsetup
