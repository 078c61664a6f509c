#pragma once

#include "frame/session.h"
#include "widgets/dialogs.h"

#include <QObject>

#include <list>
#include <thread>

namespace torchsetup {

// Runs one job at a time off the GUI thread. Starting another drops the first, without waiting for it.
class BackgroundJob : public QObject {
public:
    explicit BackgroundJob(Session& session) : catalog_(session.catalog), log_(session.log) {}

    // `work` takes a Context and must own what it reads. `done` gets its result, on the GUI thread.
    template <class Work, class Done>
    void run(Work work, Done done) {
        drop();
        isBusy_ = true;
        const auto thread = threads_.emplace(threads_.end());
        *thread = std::jthread([this, work, done, thread, job = currentJob_](const std::stop_token& stop) {
            Task task{stop, [this](const QString& line) { log_.add(line); }};
            task.announceWork = [this, job](const QString& sentence) {
                QMetaObject::invokeMethod(this, [this, job, sentence] {
                    if (job == currentJob_ && isBusy_) {
                        showWork(sentence);
                    }
                });
            };
            const Context context{catalog_, task};
            std::function<void()> report;
            try {
                report = [done, result = work(context)] { done(result); };
            } catch (const std::exception& exception) {
                report = [this, done, fault = internalError(exception)] {
                    reportFault<decltype(work(context))>(fault, done);
                };
            }
            QMetaObject::invokeMethod(this, [this, report, thread, job] {
                threads_.erase(thread);
                if (job == currentJob_) {
                    isBusy_ = false;
                    showWork({});
                    report();
                }
            });
        });
    }

    // Called with the job's current activity, and with an empty string when it ends.
    std::function<void(const QString& sentence)> showWork = [](const QString&) {};

    bool isBusy() const { return isBusy_; }

    // The job is told to stop, and still reports how it ended.
    void cancel() {
        for (std::jthread& thread : threads_) {
            thread.request_stop();
        }
    }

    // Cancels the job and discards its result.
    void drop() {
        cancel();
        ++currentJob_;
        showWork({});
        isBusy_ = false;
    }

private:
    template <class T, class Done>
    void reportFault(const Failed& fault, const Done& done) {
        log_.add(fault.value().message + '\n' + fault.value().detail);
        if constexpr (std::is_convertible_v<Failed, T>) {
            done(T(fault));
        } else {
            showError(fault.value());
        }
    }

    const Catalog& catalog_;
    Log& log_;
    int currentJob_ = 0;
    bool isBusy_ = false;
    std::list<std::jthread> threads_;
};

} // namespace torchsetup
