#pragma once

#include "base/platform.h"
#include "packaging/specifier.h"

namespace torchsetup {

// One requirement of PEP 508, read here because advice is given before there is a Python to ask.
struct Requirement {
    QString name;   // normalised
    QString extras; // with its brackets, or empty
    Specifier range;
    QString url;
    QString marker;

    static std::optional<Requirement> parse(const QString& text);

    // With no Python, a condition on its version holds. One on an extra never does.
    bool appliesTo(Os os, const std::optional<Version>& python = {}) const;
    // For pip, without the marker.
    QString text() const;
};

QString normalisedProject(const QString& name);

// The Requires-Dist lines of a wheel's METADATA.
std::vector<Requirement> requirementsIn(const QString& metadata);
// The path of that file in a wheel.
inline constexpr const char* wheelMetadataPath = R"(\A[^/]+\.dist-info/METADATA\z)";

} // namespace torchsetup
