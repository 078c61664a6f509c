#pragma once

#include "download/remote_file.h"

namespace torchsetup {

// One download's part of a host's connection ceiling, which holds for the whole program.
class HostConnectionLimit {
public:
    explicit HostConnectionLimit(const Mirror& mirror);
    ~HostConnectionLimit();
    Q_DISABLE_COPY_MOVE(HostConnectionLimit)

    // Refuses at the ceiling, and past an even share of it, so that a large file cannot starve the small ones.
    bool tryTake();
    void giveBack();

private:
    QString host_;
    int ceiling_;
    int held_ = 0;
};

} // namespace torchsetup
