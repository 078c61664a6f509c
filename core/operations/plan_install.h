#pragma once

#include "operations/plan_change.h"
#include "steps/system_steps.h"

#include <mutex>

namespace torchsetup {

// Keeps the slow findings of the last proposal, so that one for another folder needs no network and no verification.
class FactCache {
public:
    using Entry = std::variant<BuildChoice, ChangeFacts>;

    std::shared_ptr<const Entry> find(const QString& key) const;
    void keep(const QString& key, const Entry& entry);
    void clear();

private:
    mutable std::mutex mutex_;
    QString key_;
    std::shared_ptr<const Entry> entry_;
};

// A recommendation needs no Python to make a venv from.
enum class ProposalFor { Recommendation, Installing };

// Pure.
Plan planNewEnvironment(const Request& request, const BuildChoice& choice, const Target& target,
                        const MachineProfile& real, const Catalog& catalog);

// Changes nothing. A request that cannot be met still gives a proposal, whose build is the error.
Result<Proposal> proposeInstall(const Request& request, const Machines& machines, ProposalFor purpose,
                                const Context& context, FactCache* cache = nullptr);
// After a driver, the rest is planned afresh for the driver that is then really there.
Operation installOperation(const Request& request, const Machines& machines);

// Just the torch wheels, into a folder.
Operation downloadOperation(const Request& request, const MachineProfile& machine, const QString& folder);

// Just the driver.
Result<DriverSources> driverSourcesFor(const Request& request, const Catalog& catalog);
Operation driverOperation(const Request& request, const MachineProfile& machine, const DriverNeed& need,
                          const DriverOffer& offer);

} // namespace torchsetup
