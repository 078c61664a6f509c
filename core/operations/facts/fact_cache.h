#pragma once

#include "operations/facts/change_facts.h"
#include <mutex>

namespace torchsetup {

// Keeps the slow findings of the last proposal, so that one for another folder needs no network and no verification.
class FactCache {
public:
    using Entry = std::variant<BuildChoice, ChangeFacts>;

    std::shared_ptr<const Entry> find(const QString& key) const;
    void keep(const QString& key, const Entry& entry);

private:
    mutable std::mutex mutex_;
    QString key_;
    std::shared_ptr<const Entry> entry_;
};

} // namespace torchsetup
