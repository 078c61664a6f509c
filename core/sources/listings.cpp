#include "sources/listings.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

namespace torchsetup {
namespace {

using namespace std::chrono_literals;

constexpr auto fullPatience = 1500ms;

// One plan asks the sources several times, and must not wait for the same one each time.
std::mutex lateLatelyMutex;
QHash<QString, QDeadlineTimer> lateLately;

std::chrono::milliseconds patienceWith(const Source& source) {
    const std::scoped_lock lock(lateLatelyMutex);
    return lateLately.value(source.address).hasExpired() ? fullPatience : 100ms;
}

} // namespace

std::vector<WheelLink> linksOf(const std::vector<Offer>& offers) {
    std::vector<WheelLink> links;
    std::ranges::transform(offers, std::back_inserter(links), &Offer::link);
    return links;
}

Listings::Listings(std::vector<Source> sources, Patience patience)
    : sources_(std::move(sources)), states_(sources_.size()), patience_(patience) {
    for (size_t index = 0; index < sources_.size(); ++index) {
        states_[index].patience = patience == Patience::Brief ? 300ms : patienceWith(sources_[index]);
    }
}

Listings::~Listings() {
    stop_.request_stop();
}

// A request goes on after its question has closed, so that a late source need not start again.
void Listings::start(size_t index, const std::shared_ptr<Question>& question, const IndexFolder& folder,
                     const QString& project, const Task& task) {
    threads_.emplace_back([this, index, question, folder, project, own = task.stoppedBy(stop_.get_token())] {
        const std::scoped_lock turn(states_[index].asking);
        std::unique_lock lock(mutex_);
        if (!question->isOpen) {
            return;
        }
        lock.unlock();
        const auto links = withoutExceptions(
            [&] { return Result<std::optional<Links>>(cache_.wheelsOf(sources_[index], folder, project, own)); });
        lock.lock();
        question->answers[index] = links.value_or(std::nullopt);
        question->isDone[index] = true;
        answered_.notify_all();
    });
}

void Listings::markLate(size_t index, const Task& task) {
    task.log(sources_[index].name + " is slow, and is not waited for");
    states_[index].isLate = true;
    if (patience_ == Patience::Full) {
        const std::scoped_lock lock(lateLatelyMutex);
        lateLately.insert(sources_[index].address, QDeadlineTimer(1min));
    }
}

std::vector<std::optional<Listings::Links>> Listings::ask(const IndexFolder& folder, const QString& project,
                                                          const IsWanted& isWanted, const Task& task) {
    const auto question = std::make_shared<Question>(
        Question{std::vector<std::optional<Links>>(sources_.size()), std::vector<bool>(sources_.size())});
    std::unique_lock lock(mutex_);
    std::vector<size_t> awaited;
    for (size_t index = 0; index < sources_.size(); ++index) {
        if (sources_[index].listing != Source::Listing::None && sources_[index].serves(folder) &&
            !states_[index].isLate) {
            awaited.push_back(index);
            start(index, question, folder, project, task);
        }
    }
    const auto startsClock = [&](size_t index) {
        const auto& links = question->answers[index];
        return links && states_[index].setsPace && (sources_[index].isUrl() || std::ranges::any_of(*links, isWanted));
    };
    const auto isAwaited = [&](size_t index) { return !question->isDone[index] && !states_[index].isLate; };
    while (std::ranges::any_of(awaited, isAwaited) && !task.isCancelled()) {

        std::vector<size_t> answered;
        std::ranges::copy_if(awaited, std::back_inserter(answered), startsClock);
        QElapsedTimer clock;
        clock.start();
        answered_.wait_for(lock, 20ms);
        for (const size_t index : awaited) {
            // AMD's index has only its own builds, so its answer says nothing of what the others would list.
            const auto setsItsPace = [&](size_t other) {
                return sources_[index].isAmds || !sources_[other].isAmds || folder.accelerator;
            };
            if (std::ranges::any_of(answered, setsItsPace) && isAwaited(index) && sources_[index].isUrl() &&
                (states_[index].patience -= std::chrono::milliseconds(clock.elapsed())) <= 0ms) {
                markLate(index, task);
            }
        }
    }
    question->isOpen = false;
    auto answers = question->answers;
    for (size_t index = 0; index < sources_.size(); ++index) {
        if (states_[index].isLate) {
            answers[index].reset();
        }
    }
    return answers;
}

std::optional<std::vector<Offer>> Listings::offers(const IndexFolder& folder, const QString& project,
                                                   const IsWanted& isWanted, const Task& task) {
    const auto answers = ask(folder, project, isWanted, task);
    std::vector<Offer> found;
    bool anyAnswered = false;
    for (size_t index = 0; index < answers.size(); ++index) {
        anyAnswered = anyAnswered || answers[index];
        for (const WheelLink& link : answers[index].value_or(Links())) {
            if (isWanted(link)) {
                found.push_back({&sources_[index], link});
            }
        }
    }
    return anyAnswered ? std::optional(found) : std::nullopt;
}

bool Listings::waitForLateSources() {
    const bool anyIsLeft = std::ranges::any_of(states_, [](const State& each) { return each.isLate && each.setsPace; });
    for (State& state : states_) {
        if (anyIsLeft) {
            state.setsPace = state.setsPace && state.isLate;
            state.patience = std::max<std::chrono::milliseconds>(state.patience, 100ms);
            state.isLate = false;
        }
    }
    return anyIsLeft;
}

bool Listings::insistOn(const std::function<bool(const Source&)>& isChosen) {
    bool anyIsLate = false;
    for (size_t index = 0; index < sources_.size(); ++index) {
        if (isChosen(sources_[index])) {
            anyIsLate = std::exchange(states_[index].isLate, false) || anyIsLate;
            states_[index].patience = std::chrono::milliseconds::max();
        }
    }
    return anyIsLate;
}

bool Listings::findFault(const Task& task) {
    // PyTorch's own host says 403 for a variant that it lacks, but every copy of it has the CPU build.
    ask({Accelerator::cpu()}, "torch", [](const WheelLink&) { return true; }, task);
    const auto hasFiles = [](const Source& source) { return !source.wheels.empty(); };
    return std::ranges::none_of(sources_, hasFiles) && cache_.strikeOffEmptySources();
}

QStringList Listings::lateSources() const {
    QStringList names;
    for (size_t index = 0; index < sources_.size(); ++index) {
        if (states_[index].isLate) {
            names << sources_[index].name;
        }
    }
    return names;
}

} // namespace torchsetup
