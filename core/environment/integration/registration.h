#pragma once

#include "environment/environment.h"
#include "system/programs.h"

namespace torchsetup {

// What makes an environment known outside its folder: a shortcut to its terminal, a Jupyter kernel, and entries where
// editors look. All are named by one label, so that they can be found again and nothing else is ever removed.
struct Registration {
    QString label;
    Audience audience = Audience::ThisUser;
    QString prefix;

    // The folder's name, with a number where another environment has taken it.
    static Registration unusedFor(const Environment& environment, Audience audience);
    static std::optional<Registration> of(const QString& prefix);
    // For an environment that is gone with its record. Our shortcut for it still names its folder.
    static std::optional<Registration> leftBy(const QString& prefix);
    // `root` is the environment's folder, or a staging folder laid out like it.
    Result<> saveIn(const QString& root) const;

    QString shortcut() const;
    QString kernelTitle() const;
    QString kernelFolder() const;

    Result<> add(const Environment& environment, const Version& python) const;
    Result<> addKernel(const Environment& environment) const;
    void remove() const;
};

} // namespace torchsetup
