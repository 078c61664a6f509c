#include "plan/outcome.h"
#include "solve/resolution.h"

namespace torchsetup {

std::optional<Suggestion> Outcome::offerOfPublished() const {
    if (publishedInstead.isEmpty()) {
        return std::nullopt;
    }
    return Suggestion{Text::tr("Take the published wheel of %1, which may differ from the code in git.")
                          .arg(publishedInstead.join(", ")),
                      "published", QStringList(choices.published + publishedInstead).join(',')};
}

Result<> Outcome::verdict() const {
    if (health && !health->verification.ok()) {
        const Failed failure(errorOf(health->verification));
        return fallback ? suggesting(failure, *fallback) : failure;
    }
    if (optionalStepError) {
        return Failed(*optionalStepError);
    }
    if (!failedPackages.empty()) {
        const Failed failure(errorOf(failedPackages));
        const auto offer = offerOfPublished();
        return offer ? suggesting(failure, *offer) : failure;
    }
    if (health && !health->whole().ok()) {
        return Failed(errorOf(health->whole()));
    }
    return {};
}

} // namespace torchsetup
