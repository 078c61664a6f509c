#pragma once

#include "request/options.h"

#include <QCommandLineOption>

namespace torchsetup {

// Every option of every command, with its help: those of the request, and those that only the command line has.
QList<QCommandLineOption> everyOption();

QStringList flagsOf(RequestOption::Group group);

// A sentence, with the flag that follows it: "Do without the GPU (--variant cpu)."
QString withFlag(const Suggestion& suggestion);
QString withSuggestions(const Note& note);

} // namespace torchsetup
