#pragma once

#include "base/json.h"
#include "base/log.h"
#include "base/result.h"
#include "base/task.h"
#include "doctor/health_check.h"
#include "environment/paths.h"
#include "launch/script_run.h"
#include "operations/plan_view.h"
#include "plan/progress.h"
#include "request/request.h"

#include <thread>

namespace torchsetup {

// Everything that a command says and asks. With --json, stdout holds one document and the rest goes to stderr.
class Terminal {
public:
    Terminal(bool json, bool assumeYes);
    virtual ~Terminal() = default;
    Q_DISABLE_COPY_MOVE(Terminal)

    const Task& task() const { return task_; }
    Log& log() { return log_; }
    void keepLog() { logPath_ = log_.keepInFile(logFolder()); }

    Json& document() { return document_; }
    // Part of the result, for people; left out with --json.
    virtual void print(const QString& text) const;
    // About the work, on stderr.
    virtual void printStatus(const QString& text);
    // Says a note once, and adds it to the document's notes.
    virtual void notify(const Note& note);
    void notifyAll(const std::vector<Note>& notes);

    // These two are printed by each command in its own way. A front end on another computer needs them as data.
    virtual void share(const PlanView& /*view*/) const {}
    virtual void share(const HealthCheck& /*health*/) const {}
    // The input and output that a user's script gets.
    virtual Console console() { return {}; }

    // A job can ask the computer that started it to send the wheels for a request. It is told their folder.
    virtual bool canBeSupplied() const { return false; }
    virtual Result<QString> askForPackages(const Request& /*request*/) { return cancelled(); }

    virtual bool canAsk() const;
    // Whether there is someone to ask, who wants to be asked.
    virtual bool isInteractive() const;
    // Fails early when a command that must ask cannot.
    Result<> checkCanAsk() const;
    // False when the user declines, or when there is no one to ask.
    bool agreesTo(const QString& question);
    // The same for what --yes does not answer.
    virtual bool asks(const QString& question);
    // Reads a line without echo. Returns nothing after Ctrl+C or at the end of input.
    std::optional<QString> asksSecret(const QString& question);
    // What has been typed or piped in since the last call. It never waits.
    QByteArray takeInput();
    bool hasInputEnded() const { return input_->hasEnded; }
    virtual bool confirms(const PlanView& view);

    // Shows the steps until the thread is destroyed: with a bar on a terminal, in plain lines otherwise.
    virtual std::jthread follow(std::shared_ptr<Progress> progress);

    // The program then exits with this status, such as a script's, whatever the result.
    void setExitStatus(int status) { exitStatus_ = status; }
    // Prints the document or the error, and gives the exit status.
    int finish(const Result<>& result);

protected:
    Task& ownTask() { return task_; }
    bool assumesYes() const { return assumeYes_; }
    std::optional<int> exitStatus() const { return exitStatus_; }

private:
    // Shared with the thread that reads it, which cannot be stopped.
    struct Input {
        std::mutex mutex;
        QStringList lines;
        bool isReading = false;
        std::atomic<bool> hasEnded = false;
    };

    std::optional<QString> takeLine();
    std::optional<QString> waitForLine();
    QString takeEraser();
    void showProgress(double fraction, const QString& text);

    bool json_;
    bool assumeYes_;
    Task task_;
    Log log_;
    QString logPath_;
    Json document_ = Json::object();
    std::vector<Note> notes_;
    std::mutex mutex_;
    std::optional<int> exitStatus_;
    qsizetype barWidth_ = 0;
    std::shared_ptr<Input> input_ = std::make_shared<Input>();
};

// A Chinese character takes two cells of a terminal.
qsizetype cellsOf(const QString& text);

} // namespace torchsetup
