#pragma once

#include "catalog/projects.h"

namespace torchsetup {

// How sure it is that a piece of code runs, the surest first.
enum class When {
    Always,    // when the script starts
    Likely,    // in a function that is used, or in a file that is loaded by its name
    Sometimes, // on a condition
    IfThere    // with a fallback
};

inline QString placeIn(const QString& file, qsizetype line) {
    return file + ':' + QString::number(line);
}

// A place in a project's source that a newer version of a package breaks.
struct KnownBreak {
    QString cause;
    QString package;
    Version from;
    bool isAvoided = true;
    QString place; // file:line, relative to the project
    QString name;  // that the package lost; empty where a pattern found the place
    When when = When::Likely;
};

// A third-party module that the project imports.
struct Import {
    QString module;
    QStringList names; // that a file takes from it when it starts
    When when = When::Always;
    QString place;
    QString insteadOf;    // the module whose absence makes the code fall back on this one
    bool isAtTop = false; // it runs whenever its file is loaded
};

// A place where the project needs a package or a program, and does not import it.
struct Use {
    UseRule rule;
    QString place;
};

// The versions that some place in the code needs.
struct VersionNeed {
    Requirement needs;
    QString place;
    QDate since; // when the first of them came out; null when that is not known
    When when = When::Always;
};

// A command that the user may run.
struct EntryPoint {
    QString command;
    QString file; // relative to the project
    QString from; // where it was found
    bool isChosen = false;

    bool isFromShellScript() const { return from.section(':', 0, -2).endsWith(".sh"); }
    bool operator==(const EntryPoint&) const = default;
};

// A module that exists only once its .pyx file is compiled. The paths are absolute.
struct CythonModule {
    QString source;
    QString target;      // where the import looks for it, with no suffix
    QString setupScript; // empty when it has none
    QString label;       // the source, relative to the project

    bool isBuiltFor(Os os, const Version& python) const;
};

// Code that works on Linux, and fails on Windows.
struct WindowsFault {
    QString cause;
    QString place;
    bool isSure = false; // whatever options the script gets
};

// A place where the code asks for a pretrained model.
struct ModelUse {
    QString id;   // on Hugging Face, or one of torchvision's architectures
    QString part; // a file or a folder of it, or the tag of torchvision's weights
    QString revision;
    QString place;
};

// Something that a README says to download, and that no program can fetch.
struct ManualDownload {
    QString address;
    QString place;
    QString expectedAt; // empty when the README does not tell
    QString code;       // that a Chinese cloud drive asks for

    QString describe() const;
};

// What a look through the project's source found. The fields before `entryPoints` cover only the chosen entry points.
struct SourceScan {
    std::vector<KnownBreak> breaks;
    std::vector<Import> imports;
    std::vector<Use> uses;
    std::vector<VersionNeed> newNames; // that older releases lack
    std::vector<VersionNeed> asserted;
    std::vector<CythonModule> cythonModules;
    std::vector<WindowsFault> windowsFaults;
    std::vector<ModelUse> models;
    QStringList installCommands; // in its notebooks
    QStringList unread;          // files and folders that could not be read

    std::vector<EntryPoint> entryPoints; // likeliest first
    std::vector<Import> sideImports;     // of the other scripts
    QStringList lfsPointers;             // files that only stand in for large ones
    std::vector<ManualDownload> byHand;
    QDate lastChange;

    void add(const SourceScan& other);
    QStringList chosenFiles() const;
};

} // namespace torchsetup
