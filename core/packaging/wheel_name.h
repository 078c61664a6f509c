#pragma once

#include "base/platform.h"
#include "base/version.h"

#include <functional>
#include <vector>

#include <QStringList>

namespace torchsetup {

// The parts of a wheel's file name.
struct WheelName {
    QString project; // normalised: lower case, with hyphens
    QString version; // with its local tag, as in 2.7.0+cu126
    QString pythonTags;
    QString abiTags;
    QString platformTags;

    static std::optional<WheelName> parse(const QString& fileName);

    // For regular 64-bit x86 CPython; free-threaded builds do not fit.
    bool fits(Os os, const Version& python, const std::optional<Version>& glibc = {}) const;
    // The oldest that it runs on. Nothing for a wheel that does not say.
    std::optional<Version> oldestGlibc() const;
    bool fitsSomePython(Os os) const;
};

// torch, and the packages whose versions go with its own.
const QStringList& torchPackages();

// Whether a requirement's address is that of a repository or a source package.
bool isBuiltFromAddress(const QString& address);

// The two halves of a version such as 2.7.0+cu126.
inline QString publicVersion(const QString& version) {
    return version.section('+', 0, 0);
}
inline QString localTag(const QString& version) {
    return version.section('+', 1);
}

// Of every Python that a package could be for, now or in years to come.
std::vector<Version> pythonsWhere(const std::function<bool(const Version&)>& fits);

} // namespace torchsetup
