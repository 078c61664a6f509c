#include "system/proxy.h"

namespace torchsetup {

QString systemProxyFor(const QUrl& /*url*/) {
    return {}; // Linux has only the variables.
}

} // namespace torchsetup
