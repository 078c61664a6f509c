#pragma once

#include "base/version.h"

#include <QList>

#include <array>
#include <vector>

namespace torchsetup {

// A Python package's version, as PEP 440 orders it, such as 2.17.0.dev20261201+cu132. It prints as it was written.
class PackageVersion {
public:
    static std::optional<PackageVersion> parse(const QString& text);
    // The same as parsing its text, for the resolver, which compares thousands. Empty for an empty version.
    static std::optional<PackageVersion> of(const Version& release);

    const QString& text() const { return text_; }
    QString local() const { return text_.section('+', 1); }
    PackageVersion withoutLocal() const;
    bool isPrerelease() const { return isPrerelease_; }
    // For two of the same release: 1.0rc1.post1 is one of 1.0rc1, and 1.0.post1 is not.
    bool isPostReleaseOf(const PackageVersion& other) const;
    qsizetype releaseParts() const { return release_.size() - 1; }
    // Whether both have the same epoch, and the same first `parts` numbers.
    bool sharesRelease(const PackageVersion& other, qsizetype parts) const;

    std::weak_ordering operator<=>(const PackageVersion& other) const;
    bool operator==(const PackageVersion& other) const { return std::is_eq(*this <=> other); }

private:
    QString text_;
    QList<qint64> release_;          // the epoch, then the numbers
    std::array<qint64, 4> suffix_{}; // the pre-release's phase and number, the post-release, the development release
    bool isPrerelease_ = false;
    std::vector<std::pair<qint64, QString>> local_; // a word has the number -1
};

} // namespace torchsetup
