#pragma once

#include "base/json.h"

#include <QHash>
#include <QRegularExpression>

#include <vector>

namespace torchsetup {

// The Pythons for which one series of NumPy has wheels.
struct NumpySeries {
    Version lastRelease;
    Version oldestPython;
    Version newestPython;
};

// Releases whose Windows wheels end the process in a matrix product on some processors.
struct CrashingNumpy {
    Version from;
    Version before;

    bool includes(const QString& version, Os os) const;
    QString requirementToAvoid() const { return "numpy<" + from.text(); }
};

// The longest names inside the packages, in characters: below site-packages for a wheel, and from the subdir on for
// conda.
struct LongestPaths {
    int torchWheel = 0;
    QHash<QString, int> torchWheelOf; // the releases that differ
    int condaPython = 0;
    int condaToolkit = 0;
    int condaTorch = 0;
    int rocmWheels = 0;
};

// A tool that we ship.
struct ToolRelease {
    QString version;
    QString linuxSha256; // of uv's wheel, or of micromamba's program
};

// What uv and pip print. Each pattern but the first four captures the package, or the explanation.
struct InstallerMessages {
    QRegularExpression blocked; // by an antivirus program
    QRegularExpression diskFull;
    QRegularExpression pipBuildFailed;
    QRegularExpression buildNeedsUnmet;
    QRegularExpression tooNew; // for the date that was asked for
    QRegularExpression notBuilt;
    QRegularExpression notFound;
    QRegularExpression noWheel;
    QRegularExpression conflict;
    QRegularExpression undated;          // the index tells no date for it
    QRegularExpression pipSourcePackage; // captures the version too
};

// The files that environments may share: large, and compiled, so that nobody edits them.
struct SharedFiles {
    qint64 fromBytes = 0;
    QRegularExpression pattern;

    bool include(const QString& path, qint64 size) const { return size >= fromBytes && path.contains(pattern); }
};

// What is known of the packages around torch. All names are normalised.
struct PackageFacts {
    QStringList starter;
    QStringList optionalCompanions;
    ToolRelease uv;
    ToolRelease micromamba;
    InstallerMessages installerMessages;
    SharedFiles sharedFiles;
    QHash<QString, QString> pypiNames;                 // of conda's packages, where they differ
    QHash<QString, QStringList> condaParts;            // the conda packages that one wheel takes the place of
    QHash<QString, Version> oneWheelForAllPythonsFrom; // named py3-none from that version on
    LongestPaths longestPaths;
    QRegularExpression comesWithTorch;
    QRegularExpression gpuLibraries;     // which are of no use once the torch that brought them is gone
    QRegularExpression onBuildsOwnIndex; // needs of torch for which a namesake on PyPI is only the second choice
    QRegularExpression condaOnly;
    QStringList tiedToTorch;
    QStringList privatePythons;     // where applications keep their own, relative to their folders
    std::vector<NumpySeries> numpy; // oldest first
    CrashingNumpy crashingNumpy;
};

PackageFacts readPackageFacts(const Json& file);

} // namespace torchsetup
