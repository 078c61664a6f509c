#pragma once

#include "project/code/code_base.h"

namespace torchsetup {

// All that running some scripts loads.
struct Reach {
    struct File {
        When when = When::Always;
        QString script; // that led to it
    };

    QMap<QString, File> files;
    QStringList scripts;
    std::vector<Import> imports; // from outside the project, the standard library's too; one for each statement
    std::vector<CythonModule> cythonModules;
    QStringList unread;
    QHash<QString, int> mentions; // how often each word occurs in the files

    // Nothing for code that these scripts do not run.
    std::optional<When> whenRuns(const Statement& statement, const QString& file) const;
};

// Follows the imports from there.
Reach reachOf(const QStringList& scripts, CodeBase& code);

// What one file imports from outside the project whenever it runs.
std::vector<Import> importsOfFile(const QString& file, const CodeBase& code);

} // namespace torchsetup
