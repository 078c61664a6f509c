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
    QString index;                // the private one that it came from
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
    std::vector<Distribution> local;   // from folders and files on this computer
    std::vector<Distribution> unknown; // not the packages of those names that the indexes have
    QStringList programs;              // conda's
    QStringList extraIndexes;

    // The lines for pip, with the pages that it must read.
    QStringList requirementLines() const;
    // The same for the packages from this computer.
    QStringList localLines() const;
    QString requirementsText() const;
    QString condaText() const;
};

FrozenEnvironment freeze(const Environment& environment, const Version& python, const SourceList& sources,
                         const Catalog& catalog);

// Another program may have installed a package from anywhere, so it is compared with the index's. One that is the same
// is listed as the index's, and a namesake is not listed.
Result<> compareWithIndexes(FrozenEnvironment& frozen, const Environment& environment, const SourceList& sources,
                            const Context& context);

} // namespace torchsetup
