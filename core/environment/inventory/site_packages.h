#pragma once

#include "environment/inventory/installed.h"

#include <QSet>
#include <functional>

namespace torchsetup {

// The packages of an environment, and what they need of each other.
class SitePackages {
public:
    explicit SitePackages(std::vector<Distribution> packages = {}) : packages_(std::move(packages)) {}

    // As they will be once what is staged has moved in.
    static SitePackages of(const QString& prefix);

    const std::vector<Distribution>& all() const { return packages_; }
    // Null when there is none.
    const Distribution* find(const QString& name) const;
    const Distribution* findFrom(const QString& address) const;

    // Whether a need of a package counts, given the extras that are asked of that package.
    using Applies = std::function<bool(const Requirement& need, const QStringList& extras)>;
    static Applies appliesTo(const Version& python);

    // The packages that the roots reach, directly or through others.
    struct Closure {
        QSet<QString> names;
        std::vector<Requirement> unmet; // by no package, or by one of another version
    };
    Closure closureOf(std::vector<Requirement> roots, const Applies& applies) const;

private:
    std::vector<Distribution> packages_;
};

} // namespace torchsetup
