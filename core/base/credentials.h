#pragma once

#include "base/json.h"

#include <QString>
#include <QUrl>

namespace torchsetup {

// Takes the names, passwords and tokens out of every address in the text. Whatever is shown, logged or stored goes
// through this.
QString withoutCredentials(const QString& text);
Json jsonWithoutCredentials(Json json);

// From now on, withoutCredentials also hides this text wherever an address holds it.
void rememberSecret(const QString& secret);
// Some indexes take a token as a part of the path. Each part that is no plain word is remembered as a secret.
void rememberSecretsInPath(const QString& address);

// For one address as a user typed it. Characters such as @, / and the space in its name and password are
// percent-encoded, so that no tool takes a part of the password for the host and prints it.
QString withEncodedCredentials(const QString& address);
// Does that to the proxy variables of this process, which curl, pip and micromamba read.
void encodeProxyCredentials();

// An index's links carry no password, so they get that of the index when they lead to the same server.
QUrl withCredentialsOf(QUrl link, const QUrl& index);

} // namespace torchsetup
