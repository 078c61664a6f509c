#pragma once

#include "page.h"
#include "system/desktop.h"

#include <QTimer>

#include <atomic>

namespace torchsetup {

// Runs the install or the repair, and shows how far it has come.
class WorkPage : public Page {
public:
    explicit WorkPage(Session& session);

    int nextId() const override { return DoneId; }
    void enter() override;

    bool isWorking() { return worker().isBusy(); }
    // `then` runs once the work has stopped and cleaned up.
    void cancel(std::function<void()> then = {});

private:
    // Shared with the job, which may outlive a retry.
    struct Run {
        explicit Run(std::vector<Step> steps) : status(std::move(steps)) {}

        Status status;
        std::atomic<bool> isPaused = false;
        std::mutex mutex;
        std::vector<Note> notes;
    };

    void refresh();
    void finish(const Result<Checkup>& outcome);
    void setMayGoBack(bool mayGoBack);
    void showOnTaskbar(TaskbarState state, double fraction = 0);

    std::shared_ptr<Run> run_;
    std::function<void()> afterCancel_;
    bool isCancelling_ = false;
    qsizetype logLinesShown_ = 0;
    QTimer timer_;
    Banner* error_ = new Banner;
    QProgressBar* bar_ = newBusyBar();
    QLabel* figures_ = newLabel();
    QLabel* steps_ = newLabel();
    QPushButton* pause_;
    QPushButton* retry_;
    QPlainTextEdit* log_;
};

} // namespace torchsetup
