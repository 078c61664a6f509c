#include "download/host_limit.h"

#include <QHash>

#include <mutex>

namespace torchsetup {
namespace {

struct HostUse {
    int downloads = 0;
    int connections = 0;
};

std::mutex hostsMutex;
QHash<QString, HostUse> hosts;

} // namespace

HostConnectionLimit::HostConnectionLimit(const Mirror& mirror)
    : host_(QString("%1:%2").arg(mirror.url.host()).arg(mirror.url.port())), ceiling_(mirror.connections) {
    const std::scoped_lock lock(hostsMutex);
    ++hosts[host_].downloads;
}

HostConnectionLimit::~HostConnectionLimit() {
    const std::scoped_lock lock(hostsMutex);
    --hosts[host_].downloads;
    hosts[host_].connections -= held_;
}

bool HostConnectionLimit::tryTake() {
    const std::scoped_lock lock(hostsMutex);
    HostUse& use = hosts[host_];
    if (use.connections >= ceiling_ || held_ * use.downloads >= ceiling_) {
        return false;
    }
    ++use.connections;
    ++held_;
    return true;
}

void HostConnectionLimit::giveBack() {
    const std::scoped_lock lock(hostsMutex);
    --hosts[host_].connections;
    --held_;
}

} // namespace torchsetup
