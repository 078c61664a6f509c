#pragma once

#include "base/platform.h"
#include "packaging/accelerator.h"
#include "packaging/package_version.h"

#include <QDate>
#include <QStringList>

#include <vector>

namespace torchsetup {

// A package at the one version that goes with a build.
struct PinnedPackage {
    QString name;
    PackageVersion version; // with its local tag
    bool isRequired = true; // otherwise the build does without it where no source has it
};

// What is known only of a build that was learnt from the sources.
struct LearntFacts {
    bool hasAssumedKernels = false; // they could not be read, and are those of an earlier release
    bool hasFailed = false;         // its verification, on this computer
    QString triton;                 // the versions that it asks for
    std::optional<Version> cudnn;
    bool pinsOthers = true; // which only its own index may have
    QStringList lostNames;  // that the newest torch in the tables of names has
};

// One torch release for one system and accelerator, with its companions.
struct CatalogBuild {
    Version release;
    Os os = Os::Windows;
    Accelerator accelerator;
    std::vector<PinnedPackage> packages; // torch first
    Version oldestPython;
    Version newestPython;
    QString numpyBound;                 // such as "<2", or empty
    std::vector<Version> architectures; // the compute capabilities that it was compiled for
    Accelerator pypiAccelerator;        // of the one build that PyPI holds of this release
    QString channelPackage;             // what selects it on the pytorch conda channel; empty when it is not there
    QDate date;
    QStringList gfxTargets; // AMD's chips that it has code for
    std::optional<LearntFacts> learnt;
    bool isProvisional = false; // learnt, and chosen only when nothing else fits

    QStringList packageNames() const;
    // Empty for a package that it does not hold.
    QString versionOf(const QString& package) const;
    // Text that is no version takes the package out.
    void pin(const QString& package, const QString& version);
    void leaveOut(const QString& package) { pin(package, {}); }
    bool isNightly() const;
    // 2.16.0, or 2.17.0.dev20261201 for a nightly build.
    QString releaseName() const;
    QString label() const { return releaseName() + '+' + accelerator.tag(); }
    IndexFolder folder() const { return {accelerator, isNightly()}; }
};

} // namespace torchsetup
