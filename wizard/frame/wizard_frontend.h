#pragma once

#include "frame/background_job.h"
#include "operations/drive.h"

#include <atomic>
#include <mutex>

namespace torchsetup {

// The wizard's side of the loop that runs an operation. The loop has a thread of its own, and the page polls.
class WizardFrontend final : public Frontend {
public:
    using Done = std::function<void(const Result<Outcome>&)>;

    // Questions open over the page.
    WizardFrontend(Session& session, QWidget* page) : page_(page), job_(session) {}

    // Without `operation.agreed`, the button that the user pressed stands for the first plan.
    void run(const Operation& operation, const Done& done);
    bool isRunning() const { return job_.isBusy(); }
    // It still reports how it ended.
    void cancel() { job_.cancel(); }
    bool isPaused() const { return isPaused_; }
    void setPaused(bool isPaused) { isPaused_ = isPaused; }
    // Of the plan that runs, or ran last.
    std::shared_ptr<Progress> progress() const;
    // The notes raised during this run.
    std::vector<Note> notes() const;

    void show(const Proposal& /*proposal*/) override {} // a page showed it, or `approve` does
    bool approve(const PlanView& view) override;
    void watch(std::shared_ptr<Progress> progress) override;

private:
    QWidget* page_;
    Task task_;
    std::optional<PlanView> agreed_; // with none, the page has asked before there was a plan
    std::atomic<bool> isPaused_ = false;
    mutable std::mutex mutex_;
    std::shared_ptr<Progress> progress_;
    std::vector<Note> notes_;
    BackgroundJob job_; // last, so that its thread ends before the rest goes
};

} // namespace torchsetup
