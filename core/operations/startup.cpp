#include "operations/startup.h"

#include "base/credentials.h"
#include "base/language.h"
#include "system/host.h"

#include <QCoreApplication>

namespace torchsetup {

void startUp() {
    suppressSystemErrorDialogs();

    encodeProxyCredentials();
    QCoreApplication::setApplicationVersion(TORCH_SETUP_VERSION);
    // Qt fills this cache without a lock, and the probes ask for it side by side.
    QCoreApplication::applicationDirPath();
    std::ignore = useLanguage({});
}

} // namespace torchsetup
