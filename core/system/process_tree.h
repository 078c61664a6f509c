#pragma once

#include <QtGlobal>

#include <memory>

class QProcess;

namespace torchsetup {

// Holds a child and all its descendants, because QProcess can kill only the child itself.
class ProcessTree {
public:
    explicit ProcessTree(QProcess& notYetStarted);
    ~ProcessTree();

    // Call once the child has started.
    void adopt();
    void killAll();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace torchsetup
