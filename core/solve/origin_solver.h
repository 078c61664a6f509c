#pragma once

#include "solve/origins.h"

namespace torchsetup {

// The index that is asked for every name that has no origin of its own.
struct MainIndex {
    std::vector<Mirror> mirrors; // that one first; none when there is no network
    bool isPrivate = false;
    bool isDated = false; // so the date of the needs is heeded

    QString address() const;
};

// False for an installed package that stays as it is when the versions of a date are asked for.
bool followsDate(const Distribution& package, const Catalog& catalog);

// Solves so that each package comes from its own origin, and no installed one is replaced by a namesake. A solver
// takes the best version on any index, so each answer is checked, and what is out of place is pinned to its file.
class OriginSolver {
public:
    OriginSolver(const SolveContext& context, Origins& origins) : context_(context), origins_(origins) {}

    // True if what is installed meets the attempt's query, so that no solver and no index is needed.
    bool isMet(const Attempt& attempt) const;
    // Fills in the attempt's packages. The pins that this takes do not stay in its query.
    Result<> solve(Attempt& attempt, const MainIndex& index);

private:
    // One solve in the making.
    struct Draft {
        Attempt attempt;
        QHash<QString, QString> addresses;    // that the requirements and constraints give, by package
        std::vector<ResolvedPackage> unnamed; // bare addresses, which no solver can be asked about
        QSet<QString> withdrawn;              // installed, but hidden from the solver
        QSet<QString> reinstalls;             // of those, the ones that are replaced even in the same version
        QSet<QString> pinned;                 // to one of their files

        void fix(const Outline& outline);
    };

    // A package in an answer: its file, or else the files that it may come from.
    using Placement = std::variant<ResolvedPackage, Origins::Binding>;

    Draft draftOf(const Attempt& attempt, bool isDated) const;
    void describeInstalled(Draft& draft, bool isDated) const;
    bool takeAddress(Requirement& requirement, Draft& draft) const;
    const Distribution* installedFrom(const Requirement& requirement) const;
    ResolvedPackage sourceAt(const QString& name, const QString& address) const;
    ResolvedPackage packageOf(const SolvedPackage& solved, const WheelLink& file, PackageOrigin origin,
                              const Draft& draft) const;
    ResolvedPackage packageOnIndex(const SolvedPackage& solved, const MainIndex& index, const Draft& draft) const;
    Result<Placement> place(const SolvedPackage& solved, const MainIndex& index, const Draft& draft) const;
    bool hasAllowedHash(ResolvedPackage& package, const Draft& draft) const;
    Result<> pinToOneOf(const Origins::Binding& binding, const SolvedPackage& solved, Draft& draft) const;
    Result<bool> check(Draft& draft, const MainIndex& index) const;
    Error explained(Error error, const Draft& draft) const;

    const SolveContext& context_;
    Origins& origins_;
};

} // namespace torchsetup
