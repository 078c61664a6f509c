#pragma once

#include "project/code/findings.h"

namespace torchsetup {

// A pattern for a string in Python's source, with its quotes.
inline constexpr const char* pythonString =
    R"re("""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"""|\'\'\'(?:[^'\\]++|\\[\s\S]|'(?!''))*+\'\'\'|"(?:[^"\\\n]++|\\[\s\S])*+"|'(?:[^'\\\n]++|\\[\s\S])*+')re";

// It keeps every line in its place.
QString withoutComments(const QString& source);

// The code cells of a notebook, one after the other. Nothing when it is no notebook.
std::optional<QString> codeOfNotebook(const QByteArray& notebook);

// One simple statement, or the head of a block, with what the blocks around it mean for it.
struct Statement {
    qsizetype line = 1;
    qsizetype indent = 0;
    QString text; // without comments
    QString code; // and with empty strings; both keep their line breaks
    When when = When::Always;
    QString owner; // the function or class at the top level that it runs in; empty when it runs at once
    bool isInMainGuard = false;
    bool isForOneSystem = false;
    bool mayFail = false; // a handler catches every error there, so that it guards an import but hides anything else
    QString insteadOf;    // in a handler: the module that the `try` imports

    qsizetype lineAt(qsizetype offset) const { return line + QStringView(code).left(offset).count('\n'); }
};

// Those that only a type checker reads are left out.
std::vector<Statement> statementsIn(const QString& source);

// One name that a statement imports.
struct ImportedName {
    QString module; // starts with its dots when it is relative
    QString name;   // empty for "import module"
    QString alias;

    QString fullName() const { return name.isEmpty() ? module : module + '.' + name; }
    // The variable that the import sets.
    QString boundName() const {
        if (!alias.isEmpty()) {
            return alias;
        }
        return name.isEmpty() ? module.section('.', 0, 0) : name;
    }
};
std::vector<ImportedName> namesImportedBy(const Statement& statement);

} // namespace torchsetup
