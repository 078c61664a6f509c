#pragma once

#include "base/platform.h"
#include "packaging/specifier.h"

#include <QStringList>

namespace torchsetup {

// One requirement of PEP 508, read here because advice is given before there is a Python to ask.
struct Requirement {
    QString name;   // normalised
    QString extras; // with its brackets, or empty
    Specifier range;
    QString url;
    QString marker;

    static std::optional<Requirement> parse(const QString& text);

    // With no Python, a condition on its version holds. One on an extra holds for `asked`.
    bool appliesTo(Os os, const std::optional<Version>& python = {}, const QStringList& asked = {}) const;
    QStringList extraNames() const { return extras.mid(1).remove(']').split(',', Qt::SkipEmptyParts); }
    // For pip, without the marker.
    QString text() const;
    bool operator==(const Requirement& other) const { return text() == other.text() && marker == other.marker; }
};

// A requirement that could not be met, and why.
struct FailedPackage {
    QString requirement;
    QString reason;
};

QString normalisedProject(const QString& name);
QStringList textsOf(const std::vector<Requirement>& requirements);

// Of a requirement's text. Empty for a bare address.
QString nameOfRequirement(const QString& text);

// The Requires-Dist lines of a wheel's METADATA.
std::vector<Requirement> requirementsIn(const QString& metadata);
// The path of that file in a wheel.
inline constexpr const char* wheelMetadataPath = R"(\A[^/]+\.dist-info/METADATA\z)";

} // namespace torchsetup
