#include "packaging/package_version.h"

#include <QRegularExpression>

#include <algorithm>
#include <limits>

namespace torchsetup {
namespace {

constexpr qint64 finalPhase = 3; // after a, b and rc

} // namespace

std::optional<PackageVersion> PackageVersion::parse(const QString& text) {
    static const QRegularExpression pattern(
        R"(\Av?(?:(?<epoch>\d{1,9})!)?(?<release>\d{1,18}(?:\.\d{1,18}){0,20}))"
        R"((?:[-_.]?(?<phase>alpha|beta|preview|pre|a|b|c|rc)[-_.]?(?<pre>\d{0,18}))?)"
        R"((?<isPost>-(?<bare>\d{1,18})|[-_.]?(?:post|rev|r)[-_.]?(?<post>\d{0,18}))?)"
        R"((?<isDev>[-_.]?dev[-_.]?(?<dev>\d{0,18}))?(?:\+(?<local>[a-z0-9]+(?:[-_.][a-z0-9]+)*))?\z)");
    static const QRegularExpression separators("[-_.]");
    const auto match = pattern.match(text.trimmed().toLower());
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const auto has = [&](const char* name) { return !match.captured(name).isEmpty(); };
    const auto number = [&](const char* name) { return match.captured(name).toLongLong(); };
    PackageVersion version;
    version.text_ = text.trimmed();
    version.release_ << number("epoch");
    for (const QString& part : match.captured("release").split('.')) {
        version.release_ << part.toLongLong();
    }
    // 1.0.dev0 < 1.0a0 < 1.0b0 < 1.0rc0 < 1.0 < 1.0.post0.dev0 < 1.0.post0
    qint64 phase = has("isDev") && !has("isPost") ? -1 : finalPhase;
    if (has("phase")) {
        const qsizetype letter = QString("ab").indexOf(match.captured("phase").front());
        phase = letter < 0 ? 2 : letter;
    }
    version.suffix_ = {phase, number("pre"), has("isPost") ? number("bare") + number("post") : -1,
                       has("isDev") ? number("dev") : std::numeric_limits<qint64>::max()};
    version.isPrerelease_ = has("phase") || has("isDev");
    for (const QString& part : match.captured("local").split(separators, Qt::SkipEmptyParts)) {
        bool isNumber = false;
        const qint64 value = part.toLongLong(&isNumber);
        version.local_.emplace_back(isNumber ? value : -1, isNumber ? QString() : part);
    }
    return version;
}

std::optional<PackageVersion> PackageVersion::of(const Version& release) {
    if (release.text().isEmpty()) {
        return std::nullopt;
    }
    PackageVersion version;
    version.text_ = release.text();
    version.release_ << 0;
    std::ranges::copy(release.parts(), std::back_inserter(version.release_));
    version.suffix_ = {finalPhase, 0, -1, std::numeric_limits<qint64>::max()};
    return version;
}

PackageVersion PackageVersion::withoutLocal() const {
    PackageVersion version = *this;
    version.text_ = text_.section('+', 0, 0);
    version.local_.clear();
    return version;
}

bool PackageVersion::isPostReleaseOf(const PackageVersion& other) const {
    return suffix_[2] >= 0 &&
           other.suffix_ == std::array{suffix_[0], suffix_[1], qint64{-1}, std::numeric_limits<qint64>::max()};
}

bool PackageVersion::sharesRelease(const PackageVersion& other, qsizetype parts) const {
    for (qsizetype index = 0; index <= parts; ++index) {
        if (release_.value(index) != other.release_.value(index)) {
            return false;
        }
    }
    return true;
}

std::weak_ordering PackageVersion::operator<=>(const PackageVersion& other) const {
    for (qsizetype index = 0; index < std::max(release_.size(), other.release_.size()); ++index) {
        if (release_.value(index) != other.release_.value(index)) {
            return release_.value(index) <=> other.release_.value(index);
        }
    }
    if (suffix_ != other.suffix_) {
        return suffix_ <=> other.suffix_;
    }
    if (local_ == other.local_) {
        return std::weak_ordering::equivalent;
    }
    return std::ranges::lexicographical_compare(local_, other.local_, std::less<>()) ? std::weak_ordering::less
                                                                                     : std::weak_ordering::greater;
}

} // namespace torchsetup
