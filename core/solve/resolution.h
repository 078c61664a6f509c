#pragma once

#include "catalog/projects.h"
#include "download/remote_file.h"
#include "environment/inventory/site_packages.h"
#include "packages/tools/engine.h"

#include <variant>

namespace torchsetup {

// One package that is to be in the environment, and the very file that it comes from.
struct ResolvedPackage {
    QString name;    // empty for a bare address that is not built yet
    QString version; // empty for a repository that is not built yet
    PackageOrigin origin;
    std::variant<RemoteFile, SourcePackage> from;
    QStringList allowedHashes; // to check the wheel against, where its index tells none
    bool isReinstall = false;

    const RemoteFile* wheel() const { return std::get_if<RemoteFile>(&from); }
    const SourcePackage* source() const { return std::get_if<SourcePackage>(&from); }
};

// The answer to some Needs. It does not list torch's own wheels.
struct Resolution {
    std::vector<ResolvedPackage> packages;
    std::vector<FailedPackage> refused;
    std::vector<Requirement> movedPins;
    std::vector<UndeclaredLimit> unmetOfTorch; // limits that only another torch would meet
    QMap<QString, QString> broken;             // installed packages that lose what they need, each with a sentence
    bool isDated = false;
    QStringList newer;           // packages newer than the as-of date, as nothing older fits
    std::vector<Mirror> mirrors; // of the package index, the one that was asked first; empty if none was needed

    // Null when there is none.
    const ResolvedPackage* find(const QString& name) const;
    qsizetype countCompiled() const;
};

// A package that is added, or that replaces an installed one.
struct PackageChange {
    ResolvedPackage package;
    QString oldVersion; // empty when it is added
};

// What must be installed to get these packages. Pure.
std::vector<PackageChange> diff(const std::vector<ResolvedPackage>& packages, const SitePackages& installed);

// The error of a command that left some packages out.
Error errorOf(const std::vector<FailedPackage>& failed);

} // namespace torchsetup
