#pragma once

#include "base/json.h"
#include "base/text.h"

#include "base/note.h"
#include <QRegularExpression>

namespace torchsetup {

// Error text that shows a cause: all of some patterns, and none of some others.
struct CauseRule {
    int weight = 0;
    std::vector<QRegularExpression> required;
    std::vector<QRegularExpression> forbidden;
    QStringList needs; // requirements, of which any one helps
    BilingualText evidence;
};

// A reason why PyTorch fails, from causes.json.
struct KnownCause {
    QString code;
    BilingualText message;
    BilingualText fix;
    BilingualText avoid;
    std::vector<CauseRule> rules;
    QStringList remedies;       // what a repair does about it; docs/catalog.md lists the words
    Suggestion repairedWith;    // an option that lets a repair mend it
    bool isSeenByCheck = false; // so a healthy environment cannot be where the error came from
    bool isOfGpu = false;       // the same, but only where that computes on a GPU
    bool isGeneral = false;     // its advice is replaced by the fixes of the case at hand
    QString variable;           // NAME=value, which mends it

    bool isMendedByRepair() const { return isSeenByCheck || !remedies.isEmpty() || !repairedWith.option.isEmpty(); }
};

// Throws std::exception on bad data, as all of the catalog's readers do.
std::vector<KnownCause> readCauses(const Json& file);

} // namespace torchsetup
