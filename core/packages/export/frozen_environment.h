#pragma once

#include "catalog/catalog.h"
#include "environment/environment.h"
#include "environment/inventory/installed.h"
#include "sources/source_list.h"

namespace torchsetup {

// An installed package, as another computer could get it.
struct FrozenPackage {
    QString name;
    QString version;
    QString address;              // where it was asked for by one
    std::optional<Source> page;   // that lists its wheel, when PyPI does not
    bool isPinnedByTorch = false; // so a list for pip can leave it out, and then serves other systems too

    QString requirement() const { return address.isEmpty() ? name + "==" + version : name + " @ " + address; }
};

// What an environment holds, read from its files. No address in it has a password.
struct FrozenEnvironment {
    QString name;
    Version python;
    QString torch; // its version, or empty
    IndexFolder folder;
    std::vector<FrozenPackage> packages;
    std::vector<Distribution> local; // built from folders on this computer
    QStringList programs;            // conda's
    QStringList extraIndexes;

    // The lines for pip, with the pages that it must read.
    QStringList requirementLines() const;
    QString requirementsText() const;
    QString condaText() const;
};

FrozenEnvironment freeze(const Environment& environment, const Version& python, const SourceList& sources,
                         const Catalog& catalog);

} // namespace torchsetup
