#pragma once

#include "sources/index_cache.h"

#include <QSet>

#include <condition_variable>
#include <list>
#include <thread>

namespace torchsetup {

// One file on one source.
struct Offer {
    const Source* source;
    WheelLink link;
};

std::vector<WheelLink> linksOf(const std::vector<Offer>& offers);

// Asks several sources for their listings side by side. Once one has answered, each of the others may keep us waiting
// for a second and a half in all. After that it is late, and its answers are not used.
class Listings {
public:
    using Links = std::vector<WheelLink>;
    using IsWanted = std::function<bool(const WheelLink&)>;

    // A source that is late for a brief question is not held to be slow afterwards.
    enum class Patience { Full, Brief };

    explicit Listings(std::vector<Source> sources, Patience patience = Patience::Full);
    ~Listings();
    Q_DISABLE_COPY_MOVE(Listings)

    const std::vector<Source>& sources() const { return sources_; }

    // One entry for each source, with nothing for one that is out of reach or late. A folder's answer ends the wait
    // only when it has a wanted wheel.
    std::vector<std::optional<Links>> ask(const IndexFolder& folder, const QString& project, const IsWanted& isWanted,
                                          const Task& task);

    // The same as one list of the wanted links, in the order of the sources. Nothing when no source answered.
    std::optional<std::vector<Offer>> offers(const IndexFolder& folder, const QString& project,
                                             const IsWanted& isWanted, const Task& task);

    // For when the punctual sources did not have it: from now on one of the late ones is waited for. False with none.
    bool waitForLateSources();
    // From now on, the chosen sources are waited for however long they take. True if one of them was late.
    bool insistOn(const std::function<bool(const Source&)>& isChosen);
    // Whether the sources' silence on every wheel is due to a ban, a password or a login page. errors() then says so.
    bool findFault(const Task& task);

    QStringList lateSources() const;
    SourceErrors errors() { return cache_.errors(); }

private:
    struct State {
        std::mutex asking; // one request at a time
        std::chrono::milliseconds patience{0};
        bool isLate = false;
        bool setsPace = true;
    };
    struct Question {
        std::vector<std::optional<Links>> answers;
        std::vector<bool> isDone;
        bool isOpen = true;
    };

    void start(size_t index, const std::shared_ptr<Question>& question, const IndexFolder& folder,
               const QString& project, const Task& task);
    void markLate(size_t index, const Task& task);

    std::vector<Source> sources_;
    std::vector<State> states_;
    Patience patience_;
    IndexCache cache_;
    std::mutex mutex_;
    std::condition_variable answered_;
    std::stop_source stop_;
    std::list<std::jthread> threads_;
};

} // namespace torchsetup
