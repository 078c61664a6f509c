#pragma once

#include "base/note.h"
#include "catalog/catalog.h"
#include "catalog/companions.h"
#include "packaging/install_rules.h"

#include "packaging/index_page.h"
#include <QMap>

namespace torchsetup {

// A place in a project's source that a newer version of a package breaks.
struct KnownBreak {
    QString cause;
    QString package;
    Version from;
    bool isAvoided = true;
    QString place; // file:line, relative to the project
};

// A third-party module that the project imports.
struct Import {
    // Always, when a file starts; only in a function or on a condition; or inside `try`.
    enum class When { Always, Sometimes, IfThere };

    QString module;
    QStringList names; // that a file takes from it when it starts
    When when = When::Always;
    QString place;
};

// A place where the project needs a package or a program, and does not import it.
struct Use {
    UseRule rule;
    QString place;
};

// What a look through the project's source found.
struct SourceScan {
    std::vector<KnownBreak> breaks;
    std::vector<Import> imports;
    std::vector<Use> uses;
    QDate lastChange;
    QStringList installCommands; // in its notebooks
    QStringList unread;          // files and folders that could not be read

    // That date, if it is over a year ago and today's versions are known to break the code. Otherwise null.
    QDate dateToGoBackTo() const;
};

// What the user's files, package names and commands say.
struct Project {
    std::vector<Requirement> requirements; // under their names on PyPI, torch's own too
    std::vector<Requirement> constraints;
    std::vector<FolderPackage> folders;
    QStringList programs;
    Specifier python;
    QString variant; // the build that it names, such as cu113
    bool wantsNightly = false;
    bool isExport = false; // its pins tell what an environment had, and give way where they cannot hold
    InstallRules rules;
    QString torchIndex; // which wins over PyPI for the packages that are tied to torch
    SourceScan source;
    std::vector<Requirement> wantsOfTorch; // limits that its packages do not declare
    QMap<QString, QString> guesses;        // what no file declares, with the place that suggested it

    QSet<QString> condaNames; // of requirements whose pins are conda's, and may not exist on PyPI

    QStringList filesRead;
    QStringList extrasOffered;
    QStringList leftOut;  // what it lists that pip cannot or need not install
    QStringList unheeded; // lines that are understood, but not followed
    std::vector<FailedPackage> unavailable;
    std::vector<Note> notes;

    bool isEmpty() const;
    bool tellsNothing() const {
        return requirements.empty() && folders.empty() && source.imports.empty() && source.unread.isEmpty() &&
               leftOut.isEmpty();
    }
    // Of its requirements, its folders, and what it is known to lack.
    QSet<QString> names() const;
    // What its requirements and constraints allow of a package, whatever the system and the Python.
    Specifier rangeOf(const QString& package) const;
    bool hasAddressFor(const QString& package) const;
    // Adds what another file says. Where the two rule each other out, this one wins.
    void addLessTrusted(const Project& other);
};

} // namespace torchsetup
