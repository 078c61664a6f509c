#pragma once

#include "download/download_meter.h"
#include "remote/connection.h"

namespace torchsetup {

// A file of this computer that another is to have.
struct Parcel {
    QString path; // below the folder there
    QString localPath;
    QString sha256; // where it is known already
};

// Files for one folder there.
struct Delivery {
    QString folder;
    std::vector<Parcel> parcels;
    QString cacheFolder;   // set for a folder in the cache's transit
    QString projectSource; // set for a project's folder, where the user's own changes are kept
    bool isExact = false;  // other files in our folder go
};

// What the other computer says to an offer.
struct WantedFiles {
    std::vector<std::pair<size_t, qint64>> offsets; // by parcel: how much of it is there already
    QStringList kept;                               // files that are newer there
};

// Changes nothing there.
Result<WantedFiles> compareFiles(Connection& connection, const Delivery& delivery, const Task& task);

// Sends only what is missing, and goes on with a file that was cut off. Each is checked by its hash.
Result<> deliver(Connection& connection, const Delivery& delivery, DownloadMeter& meter, const Task& task);

} // namespace torchsetup
