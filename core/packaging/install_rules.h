#pragma once

#include <QHash>
#include <QMap>
#include <QStringList>

#include "packaging/index_page.h"
#include <optional>

namespace torchsetup {

// How packages are compiled for one environment.
struct BuildSettings {
    QString identity; // all that a compiled wheel is tied to; empty when nothing is to be compiled
    QMap<QString, QString> variables;
    QString vcvars;                 // of the Visual Studio to use
    QString toolset;                // its version
    std::optional<QString> toolkit; // its folder, which is empty for the environment's own
};

// The places where a solver looks. An address may hold a password.
struct PackageIndexes {
    QString main;       // empty for none
    QStringList extras; // private indexes, each of which keeps the names that it has
    QStringList pages;  // folders and pages of links
    QStringList files;
};

// Which kinds of file a solver may take.
struct FileKinds {
    QStringList onlyWheels; // names, or :all:
    QStringList onlySources;
    bool allowsPrereleases = false;
};

// What a project says of how its packages are to be found, beside which they are. Each table is by package.
struct InstallRules {
    std::optional<QString> onlyIndex; // in place of PyPI; empty for none at all
    QStringList extraIndexes;
    QStringList pages;
    FileKinds kinds;
    QHash<QString, QString> ownIndexes; // a package may come from nowhere else
    QHash<QString, QStringList> hashes;
    QHash<QString, std::vector<WheelLink>> lockedFiles;
    QHash<QString, QStringList> buildOptions;
    QMap<QString, QString> provided; // the versions, where known, of packages that must never come from an index
};

// A package that is built from a folder.
struct FolderPackage {
    QString folder;
    QString label;   // the folder as the project names it; empty for the project itself
    QString name;    // empty when only running its code would tell
    QString version; // the same
    QStringList extras;
    bool isEditable = false;
    QStringList needs; // "compiler" and "toolkit"
};

// Something that an install will bring.
struct PlannedPackage {
    enum class From { Index, Source, Project, Conda, Maker, Stranger };

    QString name;
    QString version; // empty when it is not known yet
    From from = From::Index;
    QStringList needs;       // "compiler", "toolkit" and "git"
    QString origin;          // with no secret; empty when it is not known yet
    bool isUsersOwn = false; // its origin is not a public one
    QString replaces;        // the version that is installed, if any

    bool operator==(const PlannedPackage&) const = default;
};

} // namespace torchsetup
