#pragma once

#include "diagnosis/rules.h"
#include "environment/change/file_edits.h"

#include <QDate>
#include <QMap>

namespace torchsetup {

// One thing that may get a script further.
struct Fix {
    // In the order in which they are tried: what costs least and leaves the user's files alone comes first.
    enum class Kind { Folder, Variables, Models, Packages, Edits, Repair };

    Kind kind = Kind::Packages;
    QString summary; // one sentence
    QStringList packages;
    QDate asOf;                      // for those packages, and for all that they need
    std::vector<Suggestion> options; // of the repair
    QMap<QString, QString> variables;
    std::vector<FileEdit> edits;
    bool movesVersions = false; // of what is installed, which can break something else
    QStringList models;
    QString folder; // to start the script in

    // The same for the same fix, in any language.
    QString key() const;
    // Then a model file can run code, so it needs a consent of its own.
    bool trustsModelFiles() const { return std::ranges::count(options, "trust-model-files", &Suggestion::option) > 0; }
};

Fix fixByInstalling(const QString& requirement, bool movesVersions);
// Both in one plan.
Fix withChangeOfTorch(Fix install, const Fix& change);
Fix fixByVariable(const QString& name, const QString& value, Os os);

// Why a script failed, with what to try.
struct Finding {
    Cause cause;
    std::vector<Fix> fixes;
};

} // namespace torchsetup
