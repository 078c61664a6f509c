#pragma once

#include <QStringList>

#include <vector>

namespace torchsetup {

enum class Audience { ThisUser, Everyone };

// An entry of Apps & features. Linux has none.
struct InstalledProgram {
    QString name;
    QString folder;
};
std::vector<InstalledProgram> installedPrograms();

// The registry of PEP 514, where editors look for Pythons.
QStringList registeredPythons();
struct PythonEntry {
    QString title;
    QString version;
    QString executable;
};
void registerPython(Audience audience, const QString& tag, const PythonEntry& entry);
void unregisterPython(Audience audience, const QString& tag);

struct Launch {
    QString program;
    QString arguments; // as written on a command line of that system
    QString workingFolder;
    bool inTerminal = false;
};

// A shell in which the script has run, and then the command, which must need no quotes.
Launch shellAfter(const QString& script, const QString& command = {});
// Opens a terminal window that outlives us.
bool openTerminal(const Launch& shell);

// In the Start menu, or among a Linux desktop's applications.
QString shortcutPath(Audience audience, const QString& group, const QString& title);
bool makeShortcut(const QString& path, const Launch& launch);

} // namespace torchsetup
