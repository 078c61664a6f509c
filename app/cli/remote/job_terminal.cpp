#include "cli/remote/job_terminal.h"

#include "base/result_json.h"
#include "operations/remote/wire.h"
#include "request/options.h"

#include <QDeadlineTimer>

#include <csignal>

namespace torchsetup {

JobTerminal::JobTerminal(Job job, bool assumeYes, bool canAsk)
    : Terminal(false, assumeYes), job_(std::move(job)), canAsk_(canAsk), listener_([this](const std::stop_token& stop) {
          job_.listen([this](const Json& message) { take(message); }, stop);
      }) {
    ownTask().announceWork = [this](const QString& sentence) { tell("work", sentence); };
    ownTask().log = [this](const QString& line) {
        log().add(line);
        tell("log", line);
    };
    job_.report({{"type", "started"}});
}

void JobTerminal::take(const Json& message) {
    const QString type = textOrEmpty(message, "type");
    const std::scoped_lock lock(inboxMutex_);
    if (type == "stop") {
        std::ignore = std::raise(SIGINT);
    } else if (type == "answer" && message.at("number") == questions_) {
        answer_ = message;
    } else if (type == "input") {
        typed_ += textField(message, "text").toUtf8();
    } else if (type == "input-end") {
        hasTypingEnded_ = true;
    }
}

void JobTerminal::notify(const Note& note) {
    job_.report({{"type", "note"}, {"note", encodeNote(note)}});
}

void JobTerminal::share(const PlanView& view) const {
    job_.report({{"type", "plan"}, {"view", planViewToJson(view)}});
}

void JobTerminal::share(const HealthCheck& health) const {
    job_.report({{"type", "health"}, {"health", encodeHealth(health)}});
}

Console JobTerminal::console() {
    return {.isTerminal = false,
            .takeInput =
                [this] {
                    const std::scoped_lock lock(inboxMutex_);
                    return std::exchange(typed_, {});
                },
            .hasInputEnded = [this] { return hasTypingEnded_.load(); }};
}

Result<QString> JobTerminal::askForPackages(const Request& request) {
    const Json answer = ask({{"supply", requestToJson(request)}});
    if (answer.contains("error")) {
        return Failed(decodeError(answer.at("error")));
    }
    return answer.contains("folder") ? Result<QString>(answer.at("folder").get<QString>()) : cancelled();
}

// After an hour it gives an empty answer, which counts as no.
Json JobTerminal::ask(Json question) {
    std::unique_lock lock(inboxMutex_);
    answer_.reset();
    question.update({{"type", "ask"}, {"number", ++questions_}});
    job_.report(question);
    const QDeadlineTimer patience(std::chrono::hours(1));
    for (bool goesOn = true; goesOn && !answer_;) {
        lock.unlock();
        goesOn = task().sleep(std::chrono::milliseconds(20)) && !patience.hasExpired();
        lock.lock();
    }
    job_.report({{"type", "answered"}});
    return answer_.value_or(Json::object());
}

std::jthread JobTerminal::follow(std::shared_ptr<Progress> progress) {
    job_.report({{"type", "steps"}, {"steps", encodeSteps(*progress)}});
    return std::jthread([this, progress = std::move(progress)](const std::stop_token& stop) {
        Json last;
        for (bool goesOn = true; goesOn;) {
            goesOn = Task{stop}.sleep(std::chrono::milliseconds(300));
            Json now = encodeProgress(*progress);
            now["type"] = "progress";
            if (std::exchange(last, now) != now) {
                job_.report(now);
            }
        }
        job_.report({{"type", "steps"}, {"steps", nullptr}});
    });
}

void JobTerminal::reportEnd(const Result<>& result) {
    Json end{{"type", "end"}, {"document", jsonWithoutCredentials(document())}, {"exit_status", orNull(exitStatus())}};
    if (!result) {
        end["error"] = encodeError(result.error());
    }
    job_.report(end);
}

} // namespace torchsetup
