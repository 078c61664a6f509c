#pragma once

#include "download/downloader.h"
#include "python/pip.h"
#include "setup/status.h"
#include "setup/workspace.h"
#include "sources/source_list.h"

#include <condition_variable>

namespace torchsetup {

// Puts the fastest mirror of each wheel first, measured on the first one, unless nothing is left to download.
std::vector<RemoteFile> rankedWheels(std::vector<RemoteFile> wheels, const QString& folder, const Task& task);

// Brings the torch wheels and what they need into the cache. Its methods are meant to run side by side.
class WheelSupply {
public:
    WheelSupply(std::vector<RemoteFile> torchWheels, SourceList sources, bool offline, const Workspace& workspace,
                DownloadMeter& meter);

    Result<> fetchTorch(const Task& task);

    // What the environment lacks for the torch wheels and the requirements. It does not wait for the large wheels.
    Result<std::vector<RemoteFile>> listDependencies(const Environment& environment, const QStringList& requirements,
                                                     const Task& task);
    // Exactly these, such as numpy==1.26.4, although they are installed.
    Result<std::vector<RemoteFile>> listAgain(const Environment& environment, const QStringList& requirements,
                                              const Task& task);
    Result<> fetchOthers(const std::vector<RemoteFile>& files, const Task& task);

    // Waits until more than `taken` wheels have landed, and gives the paths of the new ones.
    Result<QStringList> landedAfter(qsizetype taken, const Task& task);

private:
    Result<std::vector<WheelSample>> sampleWheels(bool wholeOnly, const Task& task);
    std::optional<WheelSample> sampleTail(const RemoteFile& wheel, const Task& task) const;
    Result<QString> waitFor(const QString& name, const Task& task);
    std::vector<Mirror> rankIndexes(const Environment& environment, const Task& task) const;
    Result<std::vector<RemoteFile>> askPip(const Environment& environment, WheelQuery query, const Task& task) const;

    const std::vector<RemoteFile> torchWheels_;
    SourceList sources_;
    bool offline_;
    const Workspace& workspace_;
    DownloadMeter& meter_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    QStringList landed_;
};

} // namespace torchsetup
