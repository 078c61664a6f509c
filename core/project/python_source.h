#pragma once

#include "project/project.h"

namespace torchsetup {

// A pattern for a string in Python's source, with its quotes.
inline constexpr const char* pythonString =
    R"re("""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"""|\'\'\'(?:[^'\\]++|\\[\s\S]|'(?!''))*+\'\'\'|"(?:[^"\\\n]++|\\[\s\S])*+"|'(?:[^'\\\n]++|\\[\s\S])*+')re";

// Both keep every line in its place.
QString withoutComments(const QString& source);
QString withoutCommentsAndStrings(const QString& source);

// Spells out what the imports shorten: after "from torch import jit as j", j.load becomes torch.jit.load. It takes
// code without comments and strings, and keeps every line in its place.
QString withFullNames(const QString& code);

// The code cells of a notebook, one after the other. Nothing when it is no notebook.
std::optional<QString> codeOfNotebook(const QByteArray& notebook);

// Each has its line's number as its place. Relative imports are left out.
std::vector<Import> importsIn(const QString& source);

} // namespace torchsetup
