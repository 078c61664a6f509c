#pragma once

#include "packaging/package_version.h"

#include <vector>

namespace torchsetup {

// A Python version specifier, such as ">=1.8,!=1.12.0".
class Specifier {
public:
    // Empty text allows every version.
    static std::optional<Specifier> parse(const QString& text);

    // As pip judges a version that it is offered, pre-releases included.
    bool allows(const PackageVersion& version) const;
    bool allows(const QString& version) const;
    // Whether some build of that release fits, so ==1.12.1+cu113 allows 1.12.1.
    bool allows(const Version& release) const;
    // Whether some 3.9.x fits, for 3.9.
    bool allowsSeries(const Version& series) const;
    // Whether some version fits both.
    bool overlaps(const Specifier& other) const;
    // For a range that ends with <: whether the other one ends no later.
    bool includes(const Specifier& other) const;
    static Specifier below(const Version& version);
    static Specifier atLeast(const Version& version);
    // 1.8.* for 1.8.2.
    static Specifier seriesOf(const Version& version);
    bool isAny() const { return clauses_.empty(); }
    bool hasUpperBound() const;
    // The greatest version that a clause names as its lowest: 1.8 for >=1.8 and for ==1.8.*.
    std::optional<Version> lowerBound() const;
    // Of an exact pin: 1.12.1+cu113 for ==1.12.1+cu113.
    QString pinned() const;
    QString text() const;

    void narrow(const Specifier& other);

private:
    struct Clause {
        QString comparison;
        QString written;
        PackageVersion version;

        bool allows(const PackageVersion& candidate) const;
    };

    std::vector<Clause> clauses_;
};

// The numbers that a version starts with: 2.0.0 for 2.0.0rc1+cu118.
std::optional<Version> leadingRelease(const QString& version);

} // namespace torchsetup
