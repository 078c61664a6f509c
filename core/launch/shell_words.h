#pragma once

#include "base/platform.h"

#include <QStringList>

#include <functional>
#include <optional>
#include <vector>

namespace torchsetup {

// One simple command of a shell script, with its words as they are written.
struct ShellCommand {
    QStringList words; // an operator such as > or | is a word of its own
    int line = 1;
};

// Nothing when a quote is left open. With `isPathSeparator`, a backslash is part of a path and escapes nothing.
std::optional<std::vector<ShellCommand>> splitShellText(const QString& text, bool isPathSeparator);

// The value of $NAME, or of $(command), as its words. Nothing if only a real shell could expand it.
using ShellLookUp = std::function<std::optional<QStringList>(const QString& expression)>;

// Without its quotes and with its values, which are split at spaces where they are not quoted.
std::optional<QStringList> expandShellWord(const QString& word, bool isPathSeparator, const ShellLookUp& lookUp);

} // namespace torchsetup
