#pragma once

#include <QHash>
#include <QMap>
#include <QStringList>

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

// What a project says of how its packages are to be found, beside which they are.
struct InstallRules {
    QStringList options;              // further indexes and the like, in the words that pip and uv share
    std::optional<QString> onlyIndex; // in place of PyPI; empty for none at all
    QStringList constraints;
    QStringList planned; // more constraints: the versions of the plan, which give way where they cannot be had
    QMap<QString, QString> provided; // the versions, where known, of packages that must never come from an index
    QStringList reinstalls;          // names that are installed afresh, even in the same version
    BuildSettings build;
    // Both by package.
    QHash<QString, QStringList> hashes;
    QHash<QString, QStringList> buildOptions;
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
    QStringList needs; // "compiler", "toolkit" and "git"
};

} // namespace torchsetup
