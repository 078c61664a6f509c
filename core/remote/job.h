#pragma once

#include "base/result.h"
#include "remote/stream.h"
#include "system/file_lock.h"

#include <mutex>

namespace torchsetup {

// A command runs as a process of its own, which talks through files. So a dropped connection neither ends nor blocks
// it, and a later one can pick it up. docs/files.md lists the files.
class Job {
public:
    explicit Job(const QString& key);

    // For the program that holds the connection.
    Result<> start(const Json& command, const QString& workingFolder) const;
    bool isRunning() const;
    // Its last event, if it has ended and nobody has been told.
    std::optional<Json> untoldEnd() const;
    // Passes on its events and its output, until it has ended or the token is signalled.
    void follow(const std::function<void(const Message&)>& pass, bool isPickedUp, const std::stop_token& stop) const;
    void tell(const Json& message) const { append("inbox", message); }
    void remove() const;
    // Those that ended long ago.
    static void removeForgotten();

    // For the job itself.
    Json command() const;
    QString lockPath() const { return folder_ + "/lock"; }
    void report(const Json& event) const { append("events", event); }
    // Calls back with each message that it is told, until the token is signalled.
    void listen(const std::function<void(const Json&)>& take, const std::stop_token& stop) const;

private:
    void append(const QString& name, const Json& json) const;

    QString key_;
    QString folder_;
};

} // namespace torchsetup
