#include "packaging/specifier.h"

#include <QRegularExpression>

#include <algorithm>

namespace torchsetup {

std::optional<Version> leadingRelease(const QString& version) {
    static const QRegularExpression numbers(R"(\A(?:\d+!)?(\d{1,6}(?:\.\d{1,6}){0,3}))");
    return Version::parse(numbers.match(version).captured(1));
}

std::optional<Specifier> Specifier::parse(const QString& text) {
    static const QRegularExpression clause(R"(\A(===|==|~=|!=|<=|>=|<|>)v?(\d[a-z0-9.+!_-]*(?:(?<=\.)\*)?)\z)");
    Specifier range;
    for (const QString& part : text.simplified().remove(' ').toLower().split(',', Qt::SkipEmptyParts)) {
        const auto match = clause.match(part);
        // A wildcard, or a version of conda's such as 1.1.1w, counts by its numbers.
        auto version = PackageVersion::parse(match.captured(2).remove(".*"));
        if (!version) {
            version = PackageVersion::of(leadingRelease(match.captured(2)).value_or(Version()));
        }
        if (!version) {
            return std::nullopt;
        }
        range.clauses_.push_back({match.captured(1), match.captured(2), *version});
    }
    return range;
}

bool Specifier::Clause::allows(const PackageVersion& candidate) const {
    const PackageVersion plain = candidate.withoutLocal();
    if (comparison == "===") {
        return candidate.text().compare(version.text(), Qt::CaseInsensitive) == 0;
    }
    if (comparison == "==" || comparison == "!=") {
        const bool matches = written.endsWith('*') ? plain.sharesRelease(version, version.releaseParts())
                                                   : version == (version.local().isEmpty() ? plain : candidate);
        return matches == (comparison == "==");
    }
    if (comparison == "~=") {
        return plain >= version && plain.sharesRelease(version, version.releaseParts() - 1);
    }
    const bool isSameRelease = plain.sharesRelease(version, std::max(plain.releaseParts(), version.releaseParts()));
    if (comparison == "<") {
        return plain < version && !(isSameRelease && plain.isPrerelease() && !version.isPrerelease());
    }
    if (comparison == ">") {
        return plain > version && !(isSameRelease && plain.isPostReleaseOf(version));
    }
    return comparison == "<=" ? plain <= version : plain >= version;
}

bool Specifier::allows(const PackageVersion& version) const {
    return std::ranges::all_of(clauses_, [&](const Clause& clause) { return clause.allows(version); });
}

bool Specifier::allows(const Version& release) const {
    if (clauses_.empty()) {
        return true;
    }
    const auto version = PackageVersion::of(release);
    return version && std::ranges::all_of(clauses_, [&](Clause clause) {
               clause.version = clause.version.withoutLocal();
               return clause.allows(*version);
           });
}

bool Specifier::allowsSeries(const Version& series) const {
    std::vector<Version> members{series, leadingRelease(series.text() + ".999").value_or(series)};
    for (const Clause& clause : clauses_) {
        if (const auto release = leadingRelease(clause.written); release && series.covers(*release)) {
            members.push_back(*release);
        }
    }
    return std::ranges::any_of(members, [this](const Version& member) { return allows(member); });
}

// If any version fits, one at or just above a bound does.
bool Specifier::overlaps(const Specifier& other) const {
    Specifier both = *this;
    both.narrow(other);
    QStringList candidates{"0"};
    for (const Clause& clause : both.clauses_) {
        const QString release = leadingRelease(clause.written).value_or(Version()).text();
        candidates << clause.version.text() << release + ".0.0.1" << release + ".999999";
    }
    return std::ranges::any_of(candidates, [&](const QString& text) { return both.allows(text); });
}

bool Specifier::allows(const QString& version) const {
    const auto parsed = PackageVersion::parse(version);
    return isAny() || (parsed && allows(*parsed));
}

Specifier Specifier::atLeast(const Version& version) {
    return parse(">=" + version.text()).value_or(Specifier());
}

Specifier Specifier::seriesOf(const Version& version) {
    return parse("==" + version.firstTwoParts().text() + ".*").value_or(Specifier());
}

Specifier Specifier::below(const Version& version) {
    return parse('<' + version.text()).value_or(Specifier());
}

bool Specifier::hasUpperBound() const {
    return std::ranges::any_of(
        clauses_, [](const Clause& clause) { return !clause.comparison.startsWith('>') && clause.comparison != "!="; });
}

bool Specifier::includes(const Specifier& other) const {
    return std::ranges::all_of(clauses_, [&](const Clause& clause) {
        const auto end = leadingRelease(clause.written);
        return clause.comparison == "<" && end && !other.overlaps(atLeast(*end));
    });
}

std::optional<Version> Specifier::lowerBound() const {
    std::optional<Version> bound;
    for (const Clause& clause : clauses_) {
        if (!clause.comparison.startsWith('<') && clause.comparison != "!=") {
            bound = std::max(bound, leadingRelease(clause.written));
        }
    }
    return bound;
}

QString Specifier::pinned() const {
    for (const Clause& clause : clauses_) {
        if (clause.comparison.startsWith("==") && !clause.written.endsWith('*')) {
            return clause.written;
        }
    }
    return {};
}

QString Specifier::text() const {
    QStringList parts;
    for (const Clause& clause : clauses_) {
        parts << clause.comparison + clause.written;
    }
    parts.removeDuplicates();
    return parts.join(',');
}

void Specifier::narrow(const Specifier& other) {
    for (const Clause& clause : other.clauses_) {
        const auto isSame = [&](const Clause& each) {
            return each.comparison == clause.comparison && each.written == clause.written;
        };
        if (std::ranges::none_of(clauses_, isSame)) {
            clauses_.push_back(clause);
        }
    }
}

} // namespace torchsetup
