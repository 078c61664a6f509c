#pragma once

#include <QString>

namespace torchsetup {

// What our program does on another computer. Neither is for people, and each gives the exit status.

// Holds the connection.
int serve(const QString& language);
// Runs one command for it.
int runJob(const QString& key);

} // namespace torchsetup
