#pragma once

#include "catalog/catalog.h"
#include "environment/change/journal_file.h"
#include <QRegularExpression>

namespace torchsetup {

// What a swap must know besides the staged files.
struct SwapOptions {
    QHash<QString, QStringList> condaParts;    // from the catalog
    std::vector<QRegularExpression> sameFiles; // the same
    QStringList replacedCondaPackages;
    QStringList removedPackages; // pip's, which nothing replaces
    // A library that no record lists, in a package that is replaced, may be the very fault.
    bool movesStrayLibraries = false;
};

// The renames that move what is in the staging folder into place, and set aside the packages that it replaces, whether
// pip or conda installed them. Files of other packages and of the user stay where they are; one of the user's that is
// in the way goes to the kept folder. Fails while a program uses a library that would be replaced.
Result<JournalFile> planSwap(const QString& prefix, const SwapOptions& options = {});

// Windows lets a loaded DLL be renamed, and the program then runs on with half of each version. A program that
// has loaded a shared library from another environment does not count.
Result<> checkNotInUse(const QString& folder);

SwapOptions swapOptionsOf(const Catalog& catalog);

} // namespace torchsetup
