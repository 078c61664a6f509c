#pragma once

#include "base/note.h"
#include "catalog/catalog.h"
#include "catalog/companions.h"
#include "packaging/install_rules.h"

#include "packaging/index_page.h"
#include "project/code/findings.h"
#include <QMap>

namespace torchsetup {

// What the user's files, package names and commands say.
struct Project {
    std::vector<Requirement> requirements; // under their names on PyPI, torch's own too
    std::vector<Requirement> constraints;
    std::vector<FolderPackage> folders;
    QStringList programs;
    Specifier python;
    QString variant; // the build that it names, such as cu113
    bool wantsNightly = false;
    bool isExport = false; // its pins tell what an environment had, and are relaxed if they cannot be met
    InstallRules rules;
    QString torchIndex; // which wins over PyPI for the packages that are tied to torch
    SourceScan source;
    std::vector<Requirement> needsOfTorch; // without which its scripts cannot even start
    std::vector<Requirement> wantsOfTorch; // what else its code, its packages and its README ask, the surest first
    std::vector<Requirement> wishes;       // the same of other packages; each is dropped where it cannot hold
    QMap<QString, QString> guesses;        // what no file declares, with the place that suggested it

    QSet<QString> condaNames; // of requirements whose pins are conda's, and may not exist on PyPI

    QStringList filesRead;
    QStringList extrasOffered;
    QMap<QString, QString> extraOfModule; // for the imports of its other scripts
    QStringList leftOut;                  // what it lists that pip cannot or need not install
    QStringList unheeded;                 // lines that are understood, but not followed
    std::vector<FailedPackage> unavailable;
    std::vector<Note> notes;

    bool isEmpty() const;
    bool tellsNothing() const {
        return requirements.empty() && folders.empty() && source.imports.empty() && source.cythonModules.empty() &&
               source.unread.isEmpty() && leftOut.isEmpty();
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
