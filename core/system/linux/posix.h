#pragma once

#include <QFile>
#include <QStringList>

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <unistd.h>
#include <utility>
#include <vector>

namespace torchsetup {

// A file descriptor that is closed with this.
class Descriptor {
public:
    Descriptor() = default;
    ~Descriptor() { reset(-1); }
    Q_DISABLE_COPY_MOVE(Descriptor)

    int get() const { return number_; }
    void reset(int number) {
        if (const int old = std::exchange(number_, number); old >= 0) {
            close(old);
        }
    }

private:
    int number_ = -1;
};

inline void openPipe(Descriptor& readEnd, Descriptor& writeEnd) {
    std::array<int, 2> ends{-1, -1};
    std::ignore = pipe2(ends.data(), O_CLOEXEC);
    readEnd.reset(ends[0]);
    writeEnd.reset(ends[1]);
}

// The form that exec takes. It is made before the fork, since the child may not allocate.
class ExecList {
public:
    explicit ExecList(const QStringList& texts) {
        std::ranges::transform(texts, std::back_inserter(bytes_), &QFile::encodeName);
        std::ranges::transform(bytes_, std::back_inserter(pointers_), [](QByteArray& each) { return each.data(); });
        pointers_.push_back(nullptr);
    }
    char* const* get() const { return pointers_.data(); }

private:
    std::vector<QByteArray> bytes_;
    std::vector<char*> pointers_;
};

} // namespace torchsetup
