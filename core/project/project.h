#pragma once

#include "base/note.h"
#include "catalog/packages.h"
#include "packaging/requirement.h"

namespace torchsetup {

// A place in a project's source that a newer torch or NumPy breaks.
struct KnownBreak {
    QString cause;
    QString package;
    Version from;
    QString file; // relative to the project
    int line = 0;
};

// What the user wants to run, from whichever files, names and commands they gave.
struct Project {
    std::vector<Requirement> requirements; // under their names on PyPI, torch's own too
    Specifier python;
    QString variant;     // the build that it names, such as cu113
    QStringList indexes; // other indexes and find-links pages, as pip's options
    QStringList leftOut; // what it lists that pip cannot or need not install
    std::vector<KnownBreak> breaks;
    std::vector<Note> notes;

    bool isEmpty() const { return requirements.empty() && python.isAny() && variant.isEmpty() && breaks.empty(); }
};

} // namespace torchsetup
