#pragma once

#include "base/json.h"

#include <QRegularExpression>

#include <vector>

namespace torchsetup {

// One of AMD's chips. Code for one target runs on no other.
struct RadeonChip {
    enum class Support {
        Full,
        Partial,  // some operations are missing
        OnRequest // slower than the processor that it is part of
    };

    QString target; // such as gfx1201
    QStringList deviceIds;
    QRegularExpression names;
    bool isIntegrated = false;
    Support support = Support::Full;
};

// All that radeons.json holds.
struct Radeons {
    std::vector<RadeonChip> chips;
    Version windowsDriver; // the one that AMD names for its builds
    QString devicePackage; // with {target}

    // By its PCI id or, where that is not known, by its name.
    const RadeonChip* find(const QString& pciId, const QString& name) const;
    QStringList everyTarget() const;
    QString devicePackageOf(const QString& target) const { return QString(devicePackage).replace("{target}", target); }
};

// The extra of torch and torchvision that brings a target's code is this, and then the target.
inline constexpr const char* deviceExtraPrefix = "device-";

Radeons readRadeons(const Json& file);

} // namespace torchsetup
