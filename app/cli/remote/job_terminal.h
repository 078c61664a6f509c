#pragma once

#include "base/credentials.h"
#include "cli/terminal.h"
#include "remote/job.h"

namespace torchsetup {

// The front end of a job on another computer. All that it says and asks goes, as events, to whoever holds the
// connection.
class JobTerminal final : public Terminal {
public:
    JobTerminal(Job job, bool assumeYes, bool canAsk);

    void print(const QString& text) const override { tell("print", text); }
    void printStatus(const QString& text) override { tell("status", text); }
    void notify(const Note& note) override;
    void share(const PlanView& view) const override;
    void share(const HealthCheck& health) const override;
    Console console() override;

    bool canBeSupplied() const override { return true; }
    Result<QString> askForPackages(const Request& request) override;

    bool canAsk() const override { return canAsk_; }
    // The job may be alone by the time that such a question comes.
    bool isInteractive() const override { return false; }
    bool asks(const QString& question) override { return isYes({{"text", question}}); }
    bool confirms(const PlanView& view) override { return assumesYes() || isYes({{"view", planViewToJson(view)}}); }
    std::jthread follow(std::shared_ptr<Progress> progress) override;

    void reportEnd(const Result<>& result);

private:
    void tell(const char* type, const QString& text) const {
        job_.report({{"type", type}, {"text", withoutCredentials(text)}});
    }
    Json ask(Json question);
    bool isYes(const Json& question) { return canAsk_ && ask(question).value("yes", false); }
    void take(const Json& message);

    Job job_;
    bool canAsk_;
    std::mutex inboxMutex_;
    int questions_ = 0;
    std::optional<Json> answer_;
    QByteArray typed_;
    std::atomic<bool> hasTypingEnded_ = false;
    std::jthread listener_; // last, so that it ends before the rest goes
};

} // namespace torchsetup
