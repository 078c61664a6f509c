#include "plan/progress.h"

namespace torchsetup {
namespace {

// One of the bar's three parts.
struct BarPart {
    double weight = 0;
    std::optional<double> measured; // or else its steps are counted
    int steps = 0;
    int ended = 0;

    double fraction() const { return ended == steps ? 1 : measured.value_or(static_cast<double>(ended) / steps); }
};

double shareOf(qint64 part, qint64 whole) {
    return whole > 0 ? std::min(1.0, static_cast<double>(part) / static_cast<double>(whole)) : 0;
}

} // namespace

Progress::Progress(const std::vector<StepInfo>& steps) {
    for (const StepInfo& step : steps) {
        entries_.push_back({step});
    }
}

void Progress::set(size_t index, State state) {
    const std::scoped_lock lock(mutex_);
    entries_.at(index).state = state;
}

std::vector<Progress::Entry> Progress::entries() const {
    const std::scoped_lock lock(mutex_);
    return entries_;
}

void Progress::addDownload(size_t index, const QString& file) {
    const std::scoped_lock lock(mutex_);
    filesOfSteps_[index] << file;
}

DownloadProgress Progress::downloadsOf(size_t index) {
    const std::scoped_lock lock(mutex_);
    return downloads_.readOf(filesOfSteps_.value(index));
}

void Progress::countUnpacked(qint64 bytes) {
    const std::scoped_lock lock(mutex_);
    unpackedBytes_ += bytes;
}

void Progress::mirror(const Status& status) {
    const std::scoped_lock lock(mutex_);
    mirrored_ = status;
}

Progress::Status Progress::status() {
    const DownloadProgress downloads = downloads_.read();
    const qint64 allBytes = downloads.totalBytes + downloads.presentBytes;
    const std::scoped_lock lock(mutex_);
    if (mirrored_) {
        return *mirrored_;
    }
    BarPart download{0.65, shareOf(downloads.doneBytes + downloads.presentBytes, allBytes)};
    BarPart unpack{0.2, shareOf(unpackedBytes_, allBytes)};
    BarPart rest{0.15};
    for (const auto& [step, state] : entries_) {
        BarPart& part = step.downloads ? download : step.unpacks ? unpack : rest;
        ++part.steps;
        part.ended += state == State::Done || state == State::Skipped ? 1 : 0;
    }
    double done = 0;
    double whole = 0;
    for (const BarPart& part : {download, unpack, rest}) {
        done += part.steps > 0 ? part.weight * part.fraction() : 0;
        whole += part.steps > 0 ? part.weight : 0;
    }
    // The total grows when further files become known, and the bar then waits.
    fraction_ = std::max(fraction_, whole > 0 ? done / whole : 0);
    return {fraction_, downloads, activities_.describe()};
}

} // namespace torchsetup
