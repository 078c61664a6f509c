#include "frame/wizard_frontend.h"

#include "base/text.h"
#include "widgets/basics.h"

namespace torchsetup {
namespace {

QString describeChanges(const PlanView& view, const PlanView& agreed) {
    const PlanView news = view.beyond(agreed);
    QStringList paragraphs{Text::tr("The plan has changed.")};
    if (view.prefix != agreed.prefix) {
        paragraphs << Text::tr("Put it into %1.").arg(nativePath(view.prefix));
    }
    if (!news.steps.empty()) {
        paragraphs << Text::tr("New steps:") + '\n' + numberedSteps(news.steps);
    }
    if (!news.packages.empty()) {
        paragraphs << Text::tr("Packages:") + Text::gap() + someOf(news.packageLines());
    }
    std::ranges::transform(news.notes, std::back_inserter(paragraphs), &Note::message);
    return paragraphs.join("\n\n");
}

} // namespace

void WizardFrontend::run(const Operation& operation, const Done& done) {
    agreed_ = operation.agreed ? std::optional(operation.agreed->view()) : std::nullopt;
    isPaused_ = false;
    progress_ = std::make_shared<Progress>(operation.agreed.value_or(Proposal()).steps());
    notes_.clear();
    job_.run(
        [this, operation](const Context& context) {
            task_ = context.task;
            task_.isPaused = [this] { return isPaused(); };
            task_.notify = [this](const Note& note) {
                task_.log(note.message);
                const std::scoped_lock lock(mutex_);
                if (std::ranges::find(notes_, note) == notes_.end()) {
                    notes_.push_back(note);
                }
            };
            return drive(operation, *this, {context.catalog, task_});
        },
        done);
}

std::shared_ptr<Progress> WizardFrontend::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

std::vector<Note> WizardFrontend::notes() const {
    const std::scoped_lock lock(mutex_);
    return notes_;
}

bool WizardFrontend::approve(const PlanView& view) {
    const std::optional<PlanView> before = std::exchange(agreed_, view);
    if (!before) {
        return true;
    }
    enum class Answer { None, Yes, No };
    const auto answer = std::make_shared<std::atomic<Answer>>(Answer::None);
    const QString text = describeChanges(view, *before);
    QMetaObject::invokeMethod(&job_, [page = page_, text, answer] {
        askToGoAhead(page, text, [answer](bool isYes) { *answer = isYes ? Answer::Yes : Answer::No; });
    });
    // Polled, so that closing the window never waits for an answer.
    while (*answer == Answer::None && task_.sleep(std::chrono::milliseconds(50))) {
    }
    return *answer == Answer::Yes;
}

void WizardFrontend::watch(std::shared_ptr<Progress> progress) {
    if (progress) {
        const std::scoped_lock lock(mutex_);
        progress_ = std::move(progress);
    }
}

} // namespace torchsetup
