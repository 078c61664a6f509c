#include "operations/facts/fact_cache.h"

namespace torchsetup {

std::shared_ptr<const FactCache::Entry> FactCache::find(const QString& key) const {
    const std::scoped_lock lock(mutex_);
    return key == key_ ? entry_ : nullptr;
}

void FactCache::keep(const QString& key, const Entry& entry) {
    const std::scoped_lock lock(mutex_);
    key_ = key;
    entry_ = std::make_shared<const Entry>(entry);
}

} // namespace torchsetup
