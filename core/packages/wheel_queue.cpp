#include "packages/wheel_queue.h"

#include "packaging/wheel_name.h"

#include <QFileInfo>

namespace torchsetup {

void WheelQueue::setTorchWheels(const std::vector<RemoteFile>& wheels) {
    const std::scoped_lock lock(mutex_);
    torchWheels_ = wheels;
    changed_.notify_all();
}

Result<std::vector<RemoteFile>> WheelQueue::waitForTorchWheels(const Task& task) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, task.stop, [this] { return torchWheels_.has_value(); })) {
        return cancelled();
    }
    return torchWheels_.value_or(std::vector<RemoteFile>());
}

void WheelQueue::push(const QString& path) {
    const std::scoped_lock lock(mutex_);
    pushed_ << path;
    waiting_ << path;
    changed_.notify_all();
}

Result<QString> WheelQueue::waitFor(const QString& fileName, const Task& task) {
    const auto find = [&] {
        return std::ranges::find(pushed_, fileName, [](const QString& path) { return QFileInfo(path).fileName(); });
    };
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, task.stop, [&] { return find() != pushed_.end(); })) {
        return cancelled();
    }
    return *find();
}

void WheelQueue::allowTaking() {
    const std::scoped_lock lock(mutex_);
    allowsTaking_ = true;
    changed_.notify_all();
}

void WheelQueue::expect(qsizetype count) {
    const std::scoped_lock lock(mutex_);
    expected_ = count;
    changed_.notify_all();
}

Result<QStringList> WheelQueue::takeCompleted(const Task& task) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, task.stop, [this] {
            return allowsTaking_ && (!waiting_.isEmpty() || (expected_ && pushed_.size() >= *expected_));
        })) {
        return cancelled();
    }
    return std::exchange(waiting_, {});
}

QStringList WheelQueue::take(const std::optional<QStringList>& projects) {
    const std::scoped_lock lock(mutex_);
    QStringList taken;
    for (const QString& path : std::exchange(waiting_, {})) {
        const QString project = WheelName::parse(QFileInfo(path).fileName()).value_or(WheelName()).project;
        (!projects || projects->contains(project) ? taken : waiting_) << path;
    }
    return taken;
}

} // namespace torchsetup
