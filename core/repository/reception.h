#pragma once

#include "repository/submodules.h"
#include "system/file_tree.h"

namespace torchsetup {

// The files of a ZIP or an address. They wait in a hidden folder on the drive of their place, so that a plan can read
// them and yet change nothing.
struct Placement {
    std::shared_ptr<ScratchFolder> scratch;
    QString folder; // where they will be

    QString preview() const { return scratch->filePath("files"); }
    Result<> carryOut() const { return moveToFreePlace(preview(), folder); }
};

// Projects as the user gave them, turned into folders and files on this computer.
struct Reception {
    QStringList paths;        // to read now
    QStringList lastingPaths; // the same, once the placements are carried out
    std::vector<Placement> placements;
    std::vector<std::pair<QString, Submodule>> submodules; // to fetch, with the lasting folder of each one's project
    std::vector<Note> notes;
};

struct ReceptionSettings {
    QString into;
    std::function<QString()> usualParent; // of the projects' folders; asked only when it is needed
    bool isOffline = false;
};

bool isZipOrAddress(const QString& typed);
// A path as this system writes it, or an address with no secret.
QString shownProject(const QString& typed);

// A folder that was filled from the same ZIP or address before is used as it is, with the user's edits.
Result<Reception> receiveProjects(const QStringList& typed, const ReceptionSettings& settings, const Task& task);

} // namespace torchsetup
