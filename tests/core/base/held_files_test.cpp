#include "base/held_files.h"
#include "support/testing.h"
#include "system/file_tree.h"

#include <thread>

namespace torchsetup {
namespace {

#ifdef Q_OS_WIN
TEST(HeldFiles, AreWaitedForAndNeverCopied) {
    const Scratch scratch;
    QFile held(scratch.write("wheel.part", "x"));
    held.open(QIODevice::ReadOnly);
    const std::jthread scanner([&] {
        std::this_thread::sleep_for(std::chrono::seconds(4));
        EXPECT_FALSE(QFile::exists(scratch.path("wheel")));
        held.close();
    });
    EXPECT_TRUE(renameEntry(scratch.path("wheel.part"), scratch.path("wheel")));
}

TEST(HeldFiles, CancelEndsTheWait) {
    const Scratch scratch;
    std::stop_source stop;
    stop.request_stop();
    const CancellableRetries retries(stop.get_token());
    int attempts = 0;
    // The whole minute would take well over a hundred.
    EXPECT_FALSE(retryWhileHeld(scratch.path("file"), [&] { return ++attempts > 60; }));
}
#endif

} // namespace
} // namespace torchsetup
