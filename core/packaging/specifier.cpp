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
            version = PackageVersion::parse(leadingRelease(match.captured(2)).value_or(Version()).text());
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
    const auto version = PackageVersion::parse(release.text());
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

bool Specifier::hasUpperBound() const {
    return std::ranges::any_of(
        clauses_, [](const Clause& clause) { return !clause.comparison.startsWith('>') && clause.comparison != "!="; });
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
    clauses_.insert(clauses_.end(), other.clauses_.begin(), other.clauses_.end());
}

} // namespace torchsetup
