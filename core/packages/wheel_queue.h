#pragma once

#include "base/result.h"
#include "base/task.h"
#include "download/remote_file.h"

#include <condition_variable>
#include <mutex>

namespace torchsetup {

// Carries wheels from the steps that fetch them to those that read or unpack them, which run at the same time.
class WheelQueue {
public:
    // The wheels of torch and its companions, once their mirrors are ranked.
    void setTorchWheels(const std::vector<RemoteFile>& wheels);
    Result<std::vector<RemoteFile>> waitForTorchWheels(const Task& task);

    void push(const QString& path);
    // Gives its path, and leaves it in the queue.
    Result<QString> waitFor(const QString& fileName, const Task& task);

    // Nothing is unpacked before this, since resolveLate may still be listing the installed packages.
    void allowTaking();
    // How many will have been pushed in the end.
    void expect(qsizetype count);
    // Waits for wheels that have not been taken. Empty once all that are expected have been.
    Result<QStringList> takeCompleted(const Task& task);
    // Those that are there, of these projects or else of any.
    QStringList take(const std::optional<QStringList>& projects = {});

private:
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<std::vector<RemoteFile>> torchWheels_;
    bool allowsTaking_ = false;
    std::optional<qsizetype> expected_;
    QStringList pushed_;
    QStringList waiting_;
};

} // namespace torchsetup
