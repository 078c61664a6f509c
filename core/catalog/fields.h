#pragma once

#include "base/json.h"
#include "base/text.h"

#include <QHash>
#include <QRegularExpression>

namespace torchsetup {

// Readers for the kinds of value that several of the catalog's files have.

// Throws for a pattern that does not compile.
QRegularExpression checkedPattern(const QString& pattern, QRegularExpression::PatternOptions options = {});
BilingualText bilingualText(const Json& object);
QHash<QString, QString> textsByName(const Json& object);
QHash<QString, QStringList> listsByName(const Json& object);

} // namespace torchsetup
