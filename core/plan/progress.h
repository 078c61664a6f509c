#pragma once

#include "base/activity.h"
#include "download/download_meter.h"
#include "plan/step.h"

#include <vector>

namespace torchsetup {

// How far a plan has come. Only the runner sets a step's state, and the front end polls it.
class Progress {
public:
    enum class State { Waiting, Running, Done, Failed, Skipped, Stopped };
    struct Entry {
        StepInfo step;
        State state = State::Waiting;
    };
    // What the one bar shows.
    struct Status {
        double fraction = 0; // of downloading, unpacking and all the rest; it never goes back
        DownloadProgress downloads;
        QString activity; // empty when nothing but a download is known to be going on

        bool isDownloading() const { return downloads.doneBytes < downloads.totalBytes; }
    };

    explicit Progress(const std::vector<StepInfo>& steps);

    void set(size_t index, State state);
    std::vector<Entry> entries() const;
    Status status();
    // For a plan that runs on another computer, which has worked it out.
    void mirror(const Status& status);
    // What one step has downloaded, of the files that it has asked for so far.
    DownloadProgress downloadsOf(size_t index);
    void addDownload(size_t index, const QString& file);

    DownloadMeter& downloads() { return downloads_; }
    Activities& activities() { return activities_; }
    // By the size of the packed files.
    void countUnpacked(qint64 bytes);

private:
    mutable std::mutex mutex_;
    std::vector<Entry> entries_;
    QHash<size_t, QSet<QString>> filesOfSteps_;
    DownloadMeter downloads_;
    Activities activities_;
    qint64 unpackedBytes_ = 0;
    double fraction_ = 0;
    std::optional<Status> mirrored_;
};

} // namespace torchsetup
