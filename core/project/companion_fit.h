#pragma once

#include "project/preferences.h"
#include "project/project.h"

#include <set>

namespace torchsetup {

// What a maker's page lists of one package; nothing when it could not be reached.
using MakersPage = std::optional<std::vector<WheelLink>>;

// What bears on the companions of a project, beside its requirements.
struct CompanionFacts {
    QStringList trustedBuilders;
    QStringList trustedPrebuilt;      // packages, whoever built them
    bool isTorchFromPypi = false;     // whose build for the CPU is, on Linux, one for CUDA
    QHash<QString, MakersPage> pages; // those that have been read, by pageKeyOf
    QSet<QString> atHand;             // the packages of which the user has a wheel or a copy of their own
    QMap<QString, QString> installed; // the versions of all packages in an environment that exists
    QSet<QString> moving;             // of those, the companions whose torch is to be replaced
    QSet<QString> broken;             // and those that fail their tests
    QSet<QString> fitted;             // those that were matched with the build, and so must pass theirs

    bool trusts(const CompanionRelease& release) const;
};

// A companion that a project, another package or the environment calls for.
struct WantedCompanion {
    const Companion* companion = nullptr;
    QString package; // as it was asked for
    Specifier range; // is ignored if no release in it fits
    Specifier limit; // required by the packages that need it; always enforced
};

// The release of a companion that goes with one build.
struct Pick {
    const CompanionRelease* release = nullptr;
    Specifier range;
    bool isAsAsked = true;
    QString pageKey;                // empty when it is on no maker's page
    std::optional<WheelLink> wheel; // once that page is read
};

// Matches companions with builds of torch. Pure: a page that has not been read is taken to have the wheel.
class CompanionFit {
public:
    CompanionFit(const Project& project, CompanionFacts facts, const MachineProfile& machine, const Catalog& catalog,
                 const std::optional<GpuId>& onlyGpu);

    const std::vector<WantedCompanion>& wanted() const { return wanted_; }
    // The versions of other packages for which the limits hold.
    const std::vector<Requirement>& assumptions() const { return assumptions_; }

    // A wheel as asked, else a build as asked, else another version. With `needsProof`, a page that could not be
    // reached counts as empty, as it always does for a companion that cannot be built.
    std::optional<Pick> pick(const WantedCompanion& wanted, const Build& build, bool needsProof = false) const;
    // The same, had the user trusted that builder too.
    CompanionFit trusting(const QString& builder) const;

    // The versions to hold the other companions to, should some package bring one along.
    std::vector<UndeclaredLimit> limitsOfOthers(const Companions& companions, const Build& build) const;

    // Each to the builds for which it has a wheel or, failing that, can be built.
    void narrow(Preferences& preferences) const;
    bool narrowFor(const WantedCompanion& wanted, Preferences& preferences) const;
    bool failsOnCards(const Companion& companion, const CatalogBuild& build) const;

private:
    WantedCompanion& want(const Companion& companion, const QString& package);
    void wantForOthers(const Project& project, const Companions& companions);
    std::optional<Pick> pickFrom(const CompanionRelease& release, const WantedCompanion& wanted, bool isAsAsked,
                                 const Build& build, bool needsProof) const;

    CompanionFacts facts_;
    std::set<Version> cards_; // their compute capabilities
    std::vector<WantedCompanion> wanted_;
    std::vector<Requirement> assumptions_;
};

// Empty for a release that is on no page for that build.
QString pageKeyOf(const CompanionRelease& release, const CatalogBuild& build);
// For the package's page on the package index.
QString indexPageKeyOf(const CompanionRelease& release);

// Takes out those of the named companions that do not exist for that system, with a note on the workaround for each.
void leaveOutForeignCompanions(Project& project, const QSet<QString>& names, const CompanionFacts& trust, Os os,
                               const Catalog& catalog);

// The offer of a wheel that the package's makers did not build.
Suggestion offerOfBuilder(const QString& builder, const QString& package, const QStringList& trusted);

} // namespace torchsetup
