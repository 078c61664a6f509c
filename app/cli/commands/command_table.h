#pragma once

#include "cli/commands/commands.h"

namespace torchsetup {

struct CommandEntry {
    QString name;
    QString summary;
    Result<> (*run)(const Arguments&, Terminal&, const Context&);
    QStringList options;
    QString operand;
};

// In the order of the help.
std::vector<CommandEntry> commands();

} // namespace torchsetup
