#include "operations/remote/service.h"

#include "base/result_json.h"
#include "base/try.h"
#include "environment/integration/activation.h"
#include "operations/environment/manual_commands.h"
#include "operations/remote/survey.h"
#include "remote/file_receiver.h"
#include "remote/job.h"
#include "request/options.h"
#include "system/console.h"
#include "system/file_tree.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>

#include <iostream>
#include <thread>

namespace torchsetup {
namespace {

// Gives bash a start-up file, so that the command that opens the terminal holds no path of the user's.
Result<Json> prepareTerminal(const Json& call) {
    const auto environment = Environment::open(call.at("prefix"));
    TRY(environment);
    const QString script = activationScript(*environment);
    const QString lines =
        (isThere(script) ? ". " + shellWord(script, Os::Linux)
                         : ". ~/.bashrc; PATH=" + shellWord(parentOf(environment->python()), Os::Linux) + ":$PATH") +
        "\ncd " + shellWord(tidyPath(call.at("folder")), Os::Linux) + '\n';
    TRY(writeFile(QCoreApplication::applicationDirPath() + "/terminal.sh", lines.toUtf8()));
    return Json::object();
}

// A script's result is worth hearing however it ended. Other work that failed is simply tried again.
bool isWorthPickingUp(const Job& job) {
    if (job.isRunning()) {
        return true;
    }
    const auto end = job.untoldEnd();
    return end && (!end->contains("error") || textField(job.command(), "name") == "run");
}

Job jobNamedIn(const Json& call) {
    return Job(textField(call, "key").remove(QRegularExpression("[^0-9a-f]")).prepend("job-"));
}

class Service {
public:
    explicit Service(const Catalog& catalog) : context_{catalog, task_} {}

    void run() {
        Job::removeForgotten();
        say({{{"type", "hello"}, {"version", streamVersion}}});
        while (const auto message = readMessage(std::cin)) {
            const Result<Json> answer = withoutExceptions([&] { return answerTo(*message); });
            if (message->json.contains("call")) {
                Json reply = answer ? *answer : Json{{"error", encodeError(answer.error())}};
                reply.update({{"type", "reply"}, {"reply", message->json.at("call")}});
                say({reply});
            }
            if (std::exchange(mustFollow_, false)) {
                follower_ =
                    std::jthread([this, job = job_.value(), isPickedUp = isPickedUp_](const std::stop_token& stop) {
                        job.follow([this](const Message& event) { say(event); }, isPickedUp, stop);
                    });
            }
        }
        follower_ = {};
        if (job_ && !lasts_) {
            job_->tell({{"type", "stop"}});
        }
    }

private:
    void say(const Message& message) {
        const std::scoped_lock lock(mutex_);
        writeOutput(stdout, message.encode());
    }

    Result<Json> answerTo(const Message& message) {
        const QString type = message.type();
        const Json& call = message.json;
        if (type == "survey") {
            return takeSurvey(context_);
        }
        if (type == "site") {
            return findSite(call.at("command"), requestFromJson(call.at("request")), call.at("network"), context_);
        }
        if (type == "place") {
            const QString into = call.at("into");
            return Json{{"folder", into.isEmpty()
                                       ? folderForCopy(call.at("source"), call.at("name"), textsField(call, "taken"))
                                       : tidyPath(into)}};
        }
        if (type == "terminal") {
            return prepareTerminal(call);
        }
        if (type == "compare") {
            return FileReceiver(call).compare();
        }
        if (type == "offer") {
            return receiver_.emplace(call).accept();
        }
        if (type == "flush") {
            return receiver_.value().finish();
        }
        if (type == "file" || type == "piece" || type == "file-end") {
            receiver_.value().take(message);
            return Json::object();
        }
        return answerAboutJob(type, call);
    }

    Result<Json> answerAboutJob(const QString& type, const Json& call) {
        if (type == "has-job") {
            return Json{{"found", isWorthPickingUp(jobNamedIn(call))}};
        }
        if (type == "start") {
            follower_ = {};
            const Job job = jobNamedIn(call);
            isPickedUp_ = isWorthPickingUp(job);
            const QString folder = tidyPath(call.at("folder"));
            TRY(isPickedUp_ ? Result<>()
                            : job.start(call.at("command"), QFileInfo(folder).isDir() ? folder : QDir::homePath()));
            job_ = job;
            lasts_ = call.at("lasts");
            mustFollow_ = true;
            return Json{{"picked_up", isPickedUp_}};
        }
        if (type == "done") {
            follower_ = {};
            std::exchange(job_, std::nullopt).value().remove();
        } else {
            job_.value().tell(call);
        }
        return Json::object();
    }

    Task task_;
    Context context_;
    std::mutex mutex_;
    std::optional<FileReceiver> receiver_;
    std::optional<Job> job_;
    bool lasts_ = false; // beyond the connection
    bool isPickedUp_ = false;
    bool mustFollow_ = false; // once the reply is out
    std::jthread follower_;
};

} // namespace

void serveConnection(const Catalog& catalog) {
    Service(catalog).run();
}

} // namespace torchsetup
