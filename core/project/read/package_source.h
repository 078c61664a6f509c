#pragma once

#include "project/read/entries.h"
#include "project/read/toml.h"

namespace torchsetup {

// uv and Poetry describe where a package comes from in tables of nearly the same keys.

// Of a table with `git` or `url`, as pip writes it.
QString addressOfSource(TomlView source);
// So that it cannot be taken for a package's name.
QString pathOfSource(TomlView path);
} // namespace torchsetup
