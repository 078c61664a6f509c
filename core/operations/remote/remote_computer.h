#pragma once

#include "environment/inventory/overview.h"
#include "operations/drive.h"
#include "operations/remote/survey.h"
#include "remote/connection.h"

#include <QScopedValueRollback>

namespace torchsetup {

// One of our commands, as it runs on the other computer.
struct JobOrder {
    QString command;
    Json request;      // with that computer's paths
    QStringList words; // the command's other options, and its operands
    QString line;      // for run, in place of the operands
    QString folder = "~";
    bool canAsk = true;
    QString key;                    // by which it is picked up again; empty for work that ends with the connection
    QMap<QString, QString> renamed; // folders that are shown under another name
};

// What a job says, beside its plans and its progress. Each is called on the thread that runs it.
struct JobListener {
    std::function<void(const QString&)> print = [](const QString&) {};
    std::function<void(const QString&)> status = [](const QString&) {};
    std::function<void(const QByteArray&, bool isStdout)> output = [](const QByteArray&, bool) {};
    std::function<bool(const QString& question)> ask = [](const QString&) { return false; };
    // Sends the wheels for that request, and gives their folder there.
    std::function<Result<QString>(const Request&)> supply = [](const Request&) { return cancelled(); };
    std::function<QByteArray()> takeInput = [] { return QByteArray(); };
    std::function<bool()> hasInputEnded = [] { return false; };
};

// How a job ended.
struct JobEnd {
    Json document = Json::object();
    Result<> result;
    std::optional<int> exitStatus; // of a script
    std::optional<PlanView> view;  // the last that it showed
    std::optional<HealthCheck> health;
};

// Another computer. It connects when it is first needed, and again after a break.
class RemoteComputer {
public:
    RemoteComputer(RemoteAddress address, AskLogin askLogin)
        : address_(std::move(address)), askLogin_(std::move(askLogin)) {}

    const RemoteAddress& address() const { return address_; }

    // Gives the connection to one thread at a time. Files can be sent while a job waits for an answer.
    template <class Work>
    auto use(const Task& task, const Work& work) -> decltype(work(std::declval<Connection&>())) {
        const std::scoped_lock lock(mutex_);
        // An outer caller holds the connection, so it must not be replaced.
        if (const auto connected = isInUse_ ? Result<>() : connect(task); !connected) {
            return failureOf(connected);
        }
        const QScopedValueRollback inUse(isInUse_, true);
        return withoutExceptions([&] { return work(*connection_); });
    }

    Result<Json> call(const Json& request, const Task& task);
    Result<Survey> survey(const Task& task);
    Result<Site> siteOf(const Request& request, const Task& task);
    Result<std::vector<EnvironmentOverview>> environments(const Task& task);
    // Fails only when the job's end could not be heard. After a stop it waits for the job to clean up.
    Result<JobEnd> runJob(const JobOrder& order, const JobListener& listener, Frontend& frontend, const Task& task);
    // For a job that asks nothing.
    Result<JobEnd> ask(const JobOrder& order, const Task& task);

private:
    Result<> connect(const Task& task);

    RemoteAddress address_;
    AskLogin askLogin_;
    std::recursive_mutex mutex_;
    bool isInUse_ = false;
    std::unique_ptr<Connection> connection_;
};

// Shows a plan of another computer, with nothing to do on this one.
Proposal proposalOfView(const PlanView& view, const std::optional<HealthCheck>& health = {});

} // namespace torchsetup
