#include "remote/job.h"

#include "base/files.h"
#include "base/result_json.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/paths.h"
#include "system/file_tree.h"
#include "system/process.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <map>
#include <thread>

namespace torchsetup {
namespace {

constexpr std::chrono::milliseconds jobPause(20);

QString jobsFolder() {
    return stateFolder() + "/jobs";
}

// Reads a file that another program appends to.
class FileTail {
public:
    explicit FileTail(const QString& path) : file_(path) {
        std::ignore = file_.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    }

    void skipToLast(qint64 bytes) { file_.seek(std::max<qint64>(file_.size() - bytes, 0)); }
    QByteArray takeBytes() { return file_.read(64 * kibibyte); }
    std::vector<Message> takeMessages() {
        reader_.add(file_.readAll());
        std::vector<Message> messages;
        while (auto message = reader_.take()) {
            messages.push_back(*message);
        }
        return messages;
    }

private:
    QFile file_;
    MessageReader reader_;
};

// Someone who comes late needs neither the old progress nor the questions that were answered.
std::vector<Message> withoutWhatIsOver(const std::vector<Message>& events) {
    std::vector<Message> kept;
    for (const Message& event : events) {
        if (!kept.empty() &&
            (kept.back().type() == "ask" || (kept.back().type() == "progress" && event.type() == "progress"))) {
            kept.pop_back();
        }
        kept.push_back(event);
    }
    return kept;
}

Message endOfKilledJob() {
    const Failed killed =
        fail("remote-work-ended", Text::tr("The work there was ended from outside."),
             Text::tr("Try the same again. Downloads continue, but a script starts from the beginning."));
    return {{{"type", "end"}, {"error", encodeError(killed.value())}}};
}

} // namespace

Job::Job(const QString& key) : key_(key), folder_(jobsFolder() + '/' + key) {}

Result<> Job::start(const Json& command, const QString& workingFolder) const {
    remove();
    TRY(makeWritableFolder(folder_));
    QFile::setPermissions(folder_,
                          QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner); // a source may have a password
    TRY(writeFile(folder_ + "/command.json", jsonBytes(command)));
    // Reserved space, deleted when the disk is full so that the job can still report the error.
    TRY(writeFile(folder_ + "/reserve", QByteArray(256 * kibibyte, '-')));
    for (const char* name : {"/events", "/inbox"}) {
        TRY(writeFile(folder_ + name, {}));
    }
    QProcess process;
    process.setProgram(commandLineProgram());
    process.setArguments({"serve", "--job", key_});
    process.setWorkingDirectory(workingFolder);
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(folder_ + "/stdout", QIODevice::Append);
    process.setStandardErrorFile(folder_ + "/stderr", QIODevice::Append);
    if (!process.startDetached()) {
        return programNotStarted(process.program(), process.errorString());
    }
    // It reports once it holds its lock.
    for (const QDeadlineTimer wait(std::chrono::minutes(1));
         QFileInfo(folder_ + "/events").size() == 0 && !wait.hasExpired();) {
        std::this_thread::sleep_for(jobPause);
    }
    return {};
}

bool Job::isRunning() const {
    return isThere(lockPath()) && FileLock(lockPath()).tryLock() == FileLock::State::Busy;
}

std::optional<Json> Job::untoldEnd() const {
    const std::vector<Message> events =
        isThere(folder_) ? FileTail(folder_ + "/events").takeMessages() : std::vector<Message>();
    return !events.empty() && events.back().type() == "end" ? std::optional(events.back().json) : std::nullopt;
}

void Job::follow(const std::function<void(const Message&)>& pass, bool isPickedUp, const std::stop_token& stop) const {
    FileTail events(folder_ + "/events");
    std::map<QString, FileTail> outputs;
    for (const char* name : {"stdout", "stderr"}) {
        outputs.try_emplace(name, folder_ + '/' + name).first->second.skipToLast(isPickedUp ? 64 * kibibyte : gibibyte);
    }
    bool isAlive = true;
    for (QDeadlineTimer nextLook(0); Task{stop}.sleep(jobPause); isPickedUp = false) {
        if (nextLook.hasExpired()) {
            isAlive = isRunning();
            nextLook.setRemainingTime(std::chrono::seconds(1));
        }
        // Taken first and passed last, so that a traceback comes before what is said of it.
        const std::vector<Message> news = events.takeMessages();
        for (auto& [name, output] : outputs) {
            for (QByteArray bytes; !stop.stop_requested() && !(bytes = output.takeBytes()).isEmpty();) {
                pass({{{"type", name}}, bytes});
            }
        }
        for (const Message& event : isPickedUp ? withoutWhatIsOver(news) : news) {
            pass(event);
            if (event.type() == "end") {
                return;
            }
        }
        if (!isAlive) {
            pass(endOfKilledJob());
            return;
        }
    }
}

void Job::remove() const {
    deleteScratchFolder(folder_);
}

void Job::removeForgotten() {
    constexpr qint64 days = 30;
    for (const QString& key : QDir(jobsFolder()).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const Job job(key);
        const QFileInfo events(job.folder_ + "/events");
        if (events.exists() && events.lastModified().daysTo(QDateTime::currentDateTime()) > days && !job.isRunning()) {
            job.remove();
        }
    }
}

Json Job::command() const {
    return objectInFile(folder_ + "/command.json");
}

void Job::listen(const std::function<void(const Json&)>& take, const std::stop_token& stop) const {
    FileTail inbox(folder_ + "/inbox");
    do {
        for (const Message& message : inbox.takeMessages()) {
            take(message.json);
        }
    } while (Task{stop}.sleep(jobPause));
}

void Job::append(const QString& name, const Json& json) const {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    const QByteArray line = Message{json}.encode();
    QFile file(folder_ + '/' + name);
    if (file.open(QIODevice::Append | QIODevice::Unbuffered) && file.write(line) != line.size()) {
        deleteFile(folder_ + "/reserve");
        file.write('\n' + line);
    }
}

} // namespace torchsetup
