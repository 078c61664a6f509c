#pragma once

#include "packages/tools/engines.h"

namespace torchsetup {

// The real solver: uv, or pip where the user has chosen it or uv cannot run. It answers each question only once.
class EngineSolver : public Solver {
public:
    EngineSolver(Engines& engines, SolverTarget target) : engines_(engines), target_(std::move(target)) {}

    Result<SolverAnswer> solve(const SolverQuery& query, const Task& task) override;
    QString unpackedSourceOf(const QString& name, const QString& version) const override;
    bool heedsDates() const override { return engines_.usesUv() || isForOtherPython(); }
    // Only uv can solve for a Python or a system other than the one that runs it.
    void aimAt(std::optional<Version> python) { target_.version = std::move(python); }

    qsizetype questionCount() const { return answers_.size(); }

private:
    bool isForOtherPython() const { return target_.version || target_.os; }

    Engines& engines_;
    SolverTarget target_;
    QHash<QString, Result<SolverAnswer>> answers_;
};

} // namespace torchsetup
