#pragma once

#include "operations/remote/remote_computer.h"
#include "remote/file_sender.h"

namespace torchsetup {

// A project of this computer, and its place on the other.
struct ProjectCopy {
    QString localFolder;
    Delivery delivery;
    WantedFiles wanted;
    QString preview; // in the cache there, where a plan can read its code before anything is changed

    // For a path in `localFolder`.
    QString pathThere(const QString& localPath) const;
    Delivery previewDelivery(const QString& cacheFolder) const;
};

// A request of this computer, turned into one for the other: where things go there, and what must be sent.
struct Arrangement {
    Survey survey;
    Site site;
    Request request; // with that computer's paths
    std::vector<ProjectCopy> projects;
    Delivery ownFiles;       // the user's wheels
    QString localBundle;     // that the user has named
    bool isSupplied = false; // it has no network, so this computer downloads for it

    QString transit() const;
    QString bundleThere() const { return transit() + "/bundle"; }
    // Where a script is to run: the place there of that folder of this computer, or else the project's.
    QString folderThere(const QString& localFolder) const;
    // With `previews`, the projects that have changed are read from their previews.
    JobOrder orderFor(const QString& command, bool previews) const;
};

// A path that is not on this computer, and is written as Linux writes it, is one of the other.
bool isOnlyThere(const QString& typed);

bool installsPackages(const QString& command);

// Changes nothing there. For a run that names no project, one that was copied before and holds `localFolder` is meant.
Result<Arrangement> arrange(RemoteComputer& computer, const QString& command, Request request,
                            const QString& localFolder, const Context& context);

} // namespace torchsetup
