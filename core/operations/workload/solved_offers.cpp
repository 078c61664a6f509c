#include "operations/workload/solved_offers.h"

namespace torchsetup {

void keepSolvedOffers(BuildChoice& choice, const Request& request, const Target& target,
                      WorkloadSolver::Purpose purpose, const Context& context) {
    Recommendation& recommendation = choice.available.recommendation;
    if (choice.facts.project.requirements.empty() || recommendation.alternatives.empty()) {
        return;
    }
    WorkloadSolver solver(request, choice.facts, target, choice.basePython.value_or(BasePython()).executable, purpose,
                          context);
    std::vector<Build> solved;
    QStringList refused;
    for (const Build& offer : recommendation.alternatives) {
        // As the plan would have it once the offer is taken, with the Python that suits the project.
        BuildFilter filter = choice.facts.filter;
        filter.torch = offer.release;
        filter.accelerator = offer.accelerator;
        filter.nightly = offer.isNightly();
        const Build build =
            resolve(choice.facts.machine, context.catalog, choice.facts.fitWithin(filter, context.catalog).preferred())
                .build.value_or(offer);
        if (solver.refuses(build)) {
            refused << offer.label() << offer.release.text();
        } else {
            solved.push_back(build);
        }
    }
    for (const Build& build : solved) {
        refused.removeAll(build.release.text());
    }
    recommendation.alternatives = solved;
    Error error = recommendation.build.error();
    std::erase_if(error.suggestions,
                  [&](const Suggestion& each) { return each.option == "torch" && refused.contains(each.value); });
    recommendation.build = Failed(error);
    std::ranges::replace_if(
        recommendation.notes, [](const Note& note) { return note.level == Note::Level::Blocker; }, blockerOf(error));
}

} // namespace torchsetup
