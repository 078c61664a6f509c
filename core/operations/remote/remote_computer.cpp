#include "operations/remote/remote_computer.h"

#include "base/language.h"
#include "base/result_json.h"
#include "base/try.h"
#include "operations/remote/wire.h"
#include "request/options.h"

#include <QUuid>

namespace torchsetup {
namespace {

void renameFolders(Json& json, const QMap<QString, QString>& renamed) {
    if (json.is_structured()) {
        std::ranges::for_each(json, [&](Json& each) { renameFolders(each, renamed); });
    } else if (json.is_string()) {
        QString text = json;
        for (const auto& [real, shown] : renamed.asKeyValueRange()) {
            text.replace(real, shown);
        }
        json = text;
    }
}

class Unattended final : public Frontend {
public:
    void show(const Proposal& /*proposal*/) override {}
    bool approve(const PlanView& /*view*/) override { return false; }
    void watch(std::shared_ptr<Progress> /*progress*/) override {}
};

// Hands one job's events to this computer's front end, and its answers back.
class JobRelay {
public:
    JobRelay(Connection& connection, const JobListener& listener, Frontend& frontend, const Task& task)
        : connection_(connection), listener_(listener), frontend_(frontend), task_(task) {}

    Result<JobEnd> run(const QMap<QString, QString>& renamed) {
        for (;;) {
            TRY(passInput());
            auto next = connection_.poll();
            TRY(next);
            Message event = next->value_or(Message());
            if (!renamed.isEmpty()) {
                renameFolders(event.json, renamed);
            }
            if (event.type() == "end") {
                return finish(event.json);
            }
            if (event.type() == "ask") {
                TRY(answer(event.json));
            } else {
                take(event);
            }
        }
    }

private:
    Result<> passInput() {
        if (task_.isCancelled() && !std::exchange(hasStopped_, true)) {
            return connection_.send({{{"type", "stop"}}});
        }
        const bool hasEnded = listener_.hasInputEnded();
        if (const QByteArray input = listener_.takeInput(); !input.isEmpty()) {
            return connection_.send({{{"type", "input"}, {"text", QString::fromUtf8(input)}}});
        }
        if (hasEnded && !std::exchange(hasEndedInput_, true)) {
            return connection_.send({{{"type", "input-end"}}});
        }
        return {};
    }

    Result<> answer(const Json& question) {
        Json answer{{"type", "answer"}, {"number", question.at("number")}};
        if (question.contains("supply")) {
            const auto folder = listener_.supply(requestFromJson(question.at("supply")));
            answer.update(folder ? Json{{"folder", *folder}} : Json{{"error", encodeError(folder.error())}});
        } else if (question.contains("view")) {
            const auto view = planViewFromJson(question.at("view"));
            TRY(view);
            answer["yes"] = frontend_.approve(*view);
        } else {
            answer["yes"] = listener_.ask(question.at("text"));
        }
        return connection_.send({answer});
    }

    void take(const Message& event) {
        const QString type = event.type();
        const Json& json = event.json;
        if (type == "stdout" || type == "stderr") {
            listener_.output(event.payload, type == "stdout");
        } else if (type == "print") {
            listener_.print(json.at("text"));
        } else if (type == "status") {
            listener_.status(json.at("text"));
        } else if (type == "work") {
            task_.announceWork(json.at("text"));
        } else if (type == "log") {
            task_.log(json.at("text"));
        } else if (type == "note") {
            task_.notify(decodeNote(json.at("note")));
        } else if (type == "health") {
            end_.health = decodeHealth(json.at("health"));
        } else if (type == "plan") {
            end_.view = planViewFromJson(json.at("view")).value();
            frontend_.show(proposalOfView(*end_.view));
        } else if (type == "steps") {
            progress_ = json.at("steps").is_null() ? nullptr : decodeSteps(json.at("steps"));
            frontend_.watch(progress_);
        } else if (type == "progress" && progress_) {
            decodeProgress(json, *progress_);
        }
    }

    JobEnd finish(const Json& json) {
        end_.document = json.value("document", Json::object());
        end_.exitStatus = optionalField<int>(json, "exit_status");
        if (json.contains("error")) {
            end_.result = Failed(decodeError(json.at("error")));
        }
        std::ignore = connection_.call({{"type", "done"}}, {});
        return end_;
    }

    Connection& connection_;
    const JobListener& listener_;
    Frontend& frontend_;
    const Task& task_;
    JobEnd end_;
    std::shared_ptr<Progress> progress_;
    bool hasStopped_ = false;
    bool hasEndedInput_ = false;
};

} // namespace

Result<> RemoteComputer::connect(const Task& task) {
    if (task.isCancelled()) {
        return cancelled();
    }
    if (!connection_ || !connection_->isOpen()) {
        auto opened = Connection::open(address_, askLogin_, task);
        TRY(opened);
        connection_ = std::move(*opened);
    }
    return {};
}

Result<Json> RemoteComputer::call(const Json& request, const Task& task) {
    return use(task, [&](Connection& connection) { return connection.call(request, task); });
}

Result<Survey> RemoteComputer::survey(const Task& task) {
    return call({{"type", "survey"}}, task).and_then(readSurvey);
}

Result<Site> RemoteComputer::siteOf(const Request& request, const Task& task) {
    return call({{"type", "site"}, {"command", "open"}, {"request", requestToJson(request)}, {"network", false}}, task)
        .map(readSite);
}

Result<std::vector<EnvironmentOverview>> RemoteComputer::environments(const Task& task) {
    const auto end = ask({"list", requestToJson({})}, task);
    TRY(end);
    TRY(end->result);
    std::vector<EnvironmentOverview> all;
    for (const Json& each : end->document.at("environments")) {
        const FoundPython python{each.at("python"),
                                 each.at("prefix"),
                                 each.at("kind") == "python" ? FoundPython::Kind::Plain : FoundPython::Kind::Conda,
                                 optionalField<Version>(each, "version"),
                                 false,
                                 textField(each, "torch")};
        const auto last = optionalField<Json>(each, "last_result");
        all.push_back({python, each.at("ours"), textField(each, "project"),
                       last ? std::optional(lastResultFromJson(*last)) : std::nullopt,
                       optionalField<qint64>(each, "size_bytes")});
    }
    return all;
}

Result<JobEnd> RemoteComputer::runJob(const JobOrder& order, const JobListener& listener, Frontend& frontend,
                                      const Task& task) {
    const Json command{
        {"name", order.command}, {"request", order.request}, {"words", jsonArray(order.words, std::identity())},
        {"line", order.line},    {"can_ask", order.canAsk},  {"language", currentLanguage()}};
    const QString key = order.key.isEmpty() ? QUuid::createUuid().toString(QUuid::Id128) : order.key;
    const auto end = use(task, [&](Connection& connection) -> Result<JobEnd> {
        // Not to be cancelled, or a job would be left that nobody stops.
        const auto started = connection.call({{"type", "start"},
                                              {"key", key},
                                              {"lasts", !order.key.isEmpty()},
                                              {"folder", order.folder},
                                              {"command", command}},
                                             {});
        TRY(started);
        if (started->at("picked_up")) {
            task.notify({"picked-up", Note::Level::Info,
                         Text::tr("This was started earlier, and kept running there. It is not started again.")});
        }
        return JobRelay(connection, listener, frontend, task).run(order.renamed);
    });
    frontend.watch(nullptr);
    return end;
}

Result<JobEnd> RemoteComputer::ask(const JobOrder& order, const Task& task) {
    Unattended frontend;
    return runJob(order, {}, frontend, task);
}

Proposal proposalOfView(const PlanView& view, const std::optional<HealthCheck>& health) {
    return {.plan = std::make_shared<Plan>(),
            .canStart = view.obstacle ? Result<>(Failed(*view.obstacle)) : Result<>(),
            .notes = view.notes,
            .target = {.prefix = view.prefix},
            .health = health,
            .remoteView = view};
}

} // namespace torchsetup
