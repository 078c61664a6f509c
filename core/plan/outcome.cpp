#include "plan/outcome.h"
#include "solve/resolution.h"

namespace torchsetup {

Result<> Outcome::verdict() const {
    if (health && !health->verification.ok()) {
        const Failed failure(errorOf(health->verification));
        return fallback ? suggesting(failure, *fallback) : failure;
    }
    if (optionalStepError) {
        return Failed(*optionalStepError);
    }
    if (!failedPackages.empty()) {
        return Failed(errorOf(failedPackages));
    }
    if (health && !health->whole().ok()) {
        return Failed(errorOf(health->whole()));
    }
    return {};
}

} // namespace torchsetup
