#pragma once

#include <QString>
#include <QUrl>

namespace torchsetup {

// The proxy that the system's own settings give for this address, as http://host:port, or empty for none.
// Proxy variables in the environment outrank those settings, and libcurl, conda and pip read them unaided.
QString systemProxyFor(const QUrl& url);

} // namespace torchsetup
