#pragma once

#include "base/text.h"
#include "catalog/catalog_build.h"
#include "catalog/projects.h"

#include <QMap>

namespace torchsetup {

// The maker whose wheels lie on torch's own sources.
inline constexpr const char* torchMaker = "torch";

// Where a companion installs, and then cannot compute.
struct CompanionFailure {
    std::optional<Os> os;
    Specifier torch;
    Specifier capability; // of any card
};

// Some versions of a companion, the builds of torch that they go with, and where they come from.
struct CompanionRelease {
    QString package; // its name on the index
    QString extras;
    Specifier version;

    std::optional<Os> os;
    Specifier torch;
    Specifier python;
    Specifier cuda;       // this and the next concern CUDA builds alone
    Specifier capability; // of the weakest card
    bool needsCuda = false;
    bool isCpuOnly = false;
    bool mayBeAbsent = false; // some indexes lack it, so their pages are read first

    QString maker;                    // names an address in sources.json; empty for the package index
    QString page;                     // below that address, with placeholders
    QString tag;                      // that the wheel's version must carry, with placeholders
    std::optional<Specifier> onIndex; // the versions of CUDA that the package index serves where that page does not
    QString builder;                  // who built it, if the makers did not
    bool isBuilt = false;
    QString repository; // to build from, below the maker's address

    std::vector<Requirement> needs; // which it does not declare
    QStringList buildNeeds;
    QStringList programs; // conda's specs

    // But for needsCuda, which depends on where the build computes.
    bool suits(const CatalogBuild& build, const Version& buildsPython, const std::optional<Version>& card) const;
};

// A package that is built against torch or CUDA.
struct Companion {
    QString name;
    BilingualText label;                  // for the common ones, which the wizard offers
    BilingualText wayRound;               // the workaround to show where no release fits
    std::optional<Specifier> plainPython; // its early versions, which are tied to no torch
    QStringList replaces;
    std::vector<UndeclaredLimit> neededBy;
    std::vector<CompanionRelease> releases; // best first
    std::vector<CompanionFailure> failures;
    QString test;    // Python, which is given `torch` and `device`
    QString gpuTest; // which follows it on an NVIDIA card
    QMap<QString, QString> buildVariables;
    int gibPerJob = 0;
    bool followsTriton = false; // for a learnt torch, its version is that of the Triton which torch asks for

    bool isNamed(const QString& package) const;
    bool failsWith(const CatalogBuild& build, const Version& card) const;
};

// All that companions.json holds.
struct Companions {
    std::vector<Companion> all;
    std::vector<QRegularExpression> sameFiles; // each matches packages of which an environment can hold only one

    // By its own name, or by that of one of its releases.
    const Companion* find(const QString& package) const;
};

bool haveSameFiles(const std::vector<QRegularExpression>& sameFiles, const QString& package, const QString& other);

// Fills in {torch}, {series}, {variant} and {cuda_major}.
QString filledIn(QString text, const CatalogBuild& build);

Companions readCompanions(const Json& file);

} // namespace torchsetup
