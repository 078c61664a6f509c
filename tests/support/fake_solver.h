#pragma once

#include "environment/environment.h"
#include "packages/tools/solver.h"

namespace torchsetup {

// A solver over packages in memory. Like the real ones, it prefers what is installed, then the newest, and goes back
// on a conflict. Each package is a wheel on a public index.
class FakeSolver : public Solver {
public:
    void publish(const QString& name, const QString& version, const QStringList& needs = {}) {
        Outline outline{name, version};
        for (const QString& text : needs) {
            outline.needs.push_back(Requirement::parse(text).value());
        }
        index_.insert(index_.begin(), outline); // so publish the oldest first
    }

    Result<SolverAnswer> solve(const SolverQuery& query, const Task& /*task*/) override {
        ++solves;
        if (const auto packages = choose(query, query.requirements, {})) {
            return SolverAnswer{*packages};
        }
        QStringList given;
        std::ranges::transform(query.fixed, std::back_inserter(given), &Outline::name);
        return toolFailed("No versions fit.",
                          "No solution found\n  cause: there is only one version of " + given.join(", "));
    }
    QString unpackedSourceOf(const QString& /*name*/, const QString& /*version*/) const override { return {}; }
    bool heedsDates() const override { return false; }

    int solves = 0;

private:
    using Packages = std::vector<SolvedPackage>;

    std::vector<std::pair<Outline, QUrl>> candidates(const SolverQuery& query, const QString& name) const {
        if (const auto fixed = std::ranges::find(query.fixed, name, &Outline::name); fixed != query.fixed.end()) {
            return {{*fixed, {}}};
        }
        std::vector<std::pair<Outline, QUrl>> found;
        for (const Outline& each : query.installed) {
            found.emplace_back(each, QUrl());
        }
        for (const Outline& each : index_) {
            const QString file = QString(each.name).replace('-', '_') + '-' + each.version + "-py3-none-any.whl";
            found.emplace_back(each, QUrl("http://127.0.0.1:1/" + file));
        }
        std::erase_if(found, [&](const auto& each) { return each.first.name != name; });
        return found;
    }

    std::optional<Packages> choose(const SolverQuery& query, std::vector<Requirement> open,
                                   const Packages& chosen) const {
        if (open.empty()) {
            return chosen;
        }
        const Requirement next = open.front();
        open.erase(open.begin());
        if (const auto known = std::ranges::find(chosen, next.name, &SolvedPackage::name); known != chosen.end()) {
            return next.range.allows(known->version) ? choose(query, open, chosen) : std::nullopt;
        }
        for (const auto& candidate : candidates(query, next.name)) {
            const Outline& outline = candidate.first;
            const auto rulesOut = [&](const Requirement& each) {
                return each.name == next.name && !each.range.allows(outline.version);
            };
            if (rulesOut(next) || std::ranges::any_of(query.constraints, rulesOut)) {
                continue;
            }
            std::vector<Requirement> rest = open;
            rest.insert(rest.end(), outline.needs.begin(), outline.needs.end());
            Packages more = chosen;
            more.push_back({outline.name, outline.version, candidate.second});
            if (const auto all = choose(query, rest, more)) {
                return all;
            }
        }
        return std::nullopt;
    }

    std::vector<Outline> index_;
};

} // namespace torchsetup
