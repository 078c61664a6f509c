#pragma once

#include "operations/remote/remote_operation.h"
#include "operations/run/run_loop.h"

#include <mutex>

namespace torchsetup {

// The wizard's side of the loop that runs a script. The loop has a thread of its own, and the page polls.
class RunInWindow final : public RunFrontend, public Frontend {
public:
    // What the user is asked.
    struct Question {
        QString text;
        QString detail; // a diff, or the packages
        QString yes;    // what the button says
    };
    // All that has happened since the last look.
    struct News {
        QByteArray output;
        std::optional<Diagnosis> failure;
        std::optional<Question> question;
        QString activity; // what is being done now, if not the script
        bool hasBegun = false;
    };

    // For the page.
    News takeNews();
    void type(const QString& line);
    void answer(bool isYes);

    Result<RunReport> run(const RunRequest& request, const Context& context);
    Result<RunReport> runThere(const std::shared_ptr<RemoteComputer>& computer, const RunRequest& request,
                               const Context& context);

    Console console() override;
    void begin() override;
    void showFailure(const Diagnosis& diagnosis) override;
    void tell(const QString& sentence) override;
    bool canApprove(const Fix& /*fix*/) override { return true; }
    bool approve(const Fix& fix, const PlanView& view) override;
    bool approveRestart(const QString& question) override;
    Frontend& changes() override { return *this; }

    void show(const Proposal& /*proposal*/) override {}
    bool approve(const PlanView& view) override;
    void watch(std::shared_ptr<Progress> progress) override;

private:
    void addOutput(const QByteArray& bytes);
    bool ask(const Question& question);

    Task task_;
    std::mutex mutex_;
    News news_;
    QByteArray input_;
    QStringList toldThere_; // since the script there last wrote anything
    std::optional<bool> answer_;
    std::shared_ptr<Progress> progress_;
};

} // namespace torchsetup
