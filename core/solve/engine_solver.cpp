#include "solve/engine_solver.h"
#include "base/codes.h"

namespace torchsetup {
namespace {

QString keyOf(const SolverQuery& query, const SolverTarget& target) {
    const PackageIndexes& indexes = query.indexes;
    QStringList parts{target.version.value_or(Version()).text(), indexes.main, query.asOf.toString(),
                      QString::number(static_cast<int>(query.ignoresDependencies))};
    for (const QStringList& list : {textsOf(query.requirements), textsOf(query.constraints), indexes.extras,
                                    indexes.pages, indexes.files, query.kinds.onlyWheels, query.kinds.onlySources}) {
        parts << list.join(' ');
    }
    for (const auto* outlines : {&query.fixed, &query.offered, &query.installed}) {
        parts << QString();
        for (const Outline& outline : *outlines) {
            parts.last() += outline.name + ' ' + outline.version + ' ' + QString::number(outline.needs.size()) + ' ';
        }
    }
    for (const auto& [name, date] : query.laterDates.asKeyValueRange()) {
        parts << name + date.toString();
    }
    return parts.join('\n');
}

} // namespace

Result<SolverAnswer> EngineSolver::solve(const SolverQuery& query, const Task& task) {
    const QString key = keyOf(query, target_);
    if (!answers_.contains(key)) {
        const auto ask = [&](Engine& engine) {
            return isForOtherPython() ? engines_.uv.solve(target_, query, task) : engine.solve(target_, query, task);
        };
        answers_.insert(key, engines_.run(ask, task));
    }
    const Result<SolverAnswer> answer = answers_.value(key);
    if (!answer && Engines::isBlocked(answer.error())) {
        return fail("needs-uv",
                    Text::tr("Only uv can work out the packages for another Python or system, and it could not run."),
                    Text::tr("Allow uv in your antivirus program, and try again."), answer.error().detail);
    }
    return answer;
}

QString EngineSolver::unpackedSourceOf(const QString& name, const QString& version) const {
    return heedsDates() ? engines_.uv.unpackedSourceOf(name, version) : engines_.pip.unpackedSourceOf(name, version);
}

} // namespace torchsetup
