#pragma once

#include "project/code/code_base.h"

namespace torchsetup {

// What a user would run in that folder of the project, likeliest first.
struct FoundEntries {
    std::vector<EntryPoint> all;
    size_t suggested = 0; // the first so many: those that the project names, or else those that look like it
};
FoundEntries findEntryPoints(CodeBase& code, const QString& folder = {});

// For a script that nothing names.
EntryPoint plainEntryFor(const QString& file);
// The Python scripts that a shell script starts.
std::vector<EntryPoint> entriesOfShellScript(const CodeBase& code, const QString& file);

// The folder below the top that has a list of packages of its own, and holds the file. Empty when there is none.
QString subProjectOf(const CodeBase& code, const QString& file);
// Where the top folder only collects several projects, the likeliest entry point of each. Otherwise none.
std::vector<EntryPoint> entriesOfSubProjects(CodeBase& code);

} // namespace torchsetup
