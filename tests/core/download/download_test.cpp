#include "download/downloader.h"
#include "support/testing.h"

#include <QCryptographicHash>

#include <random>

// The parts without a network. tests/end_to_end/sources/test_download.py runs the whole against a faulty server.
namespace torchsetup {
namespace {

// Half a minute on a link where each connection gets one unit a second, up to `linkLimit` in all.
std::vector<int> connectionsOverTime(ConnectionTuner& tuner, int linkLimit) {
    std::vector<int> counts;
    qint64 bytes = 0;
    for (int tick = 0; tick < 3000; ++tick) {
        bytes += qint64{10000} * std::min(tuner.wanted(), linkLimit);
        tuner.observe(tick / 100.0, bytes, 0.01);
        counts.push_back(tuner.wanted());
    }
    return counts;
}

TEST(ConnectionTuner, ClimbsToTheCeilingWhileThatHelps) {
    ConnectionTuner tuner(8);
    const auto counts = connectionsOverTime(tuner, 100);
    EXPECT_EQ(counts.front(), 2);
    EXPECT_EQ(counts[50], 8);
    EXPECT_EQ(std::ranges::max(counts), 8);
}

TEST(ConnectionTuner, StaysLowWhenMoreDoesNotHelp) {
    ConnectionTuner tuner(8);
    const auto counts = connectionsOverTime(tuner, 1);
    EXPECT_EQ(std::ranges::max(counts), 4);
    EXPECT_GT(std::ranges::count(counts, 2), 2000);
}

TEST(ConnectionTuner, BacksOffAndThenAddsOneAtATime) {
    ConnectionTuner tuner(8);
    tuner.backOff(0, 1);
    EXPECT_EQ(tuner.wanted(), 1);
    const auto counts = connectionsOverTime(tuner, 100);
    EXPECT_EQ(counts[100], 1);
    EXPECT_THAT(counts, testing::Contains(3));
}

TEST(HostConnectionLimit, KeepsTheCeilingAcrossDownloadsAndSharesIt) {
    const Mirror mirror{"university", QUrl("https://mirror.invalid/a"), 2};
    HostConnectionLimit large(mirror);
    EXPECT_TRUE(large.tryTake() && large.tryTake());
    HostConnectionLimit small(mirror);
    EXPECT_FALSE(small.tryTake());
    large.giveBack();
    EXPECT_FALSE(large.tryTake());
    EXPECT_TRUE(small.tryTake());
}

TEST(PartialFile, HashesPiecesThatArriveInAnyOrderAcrossRuns) {
    std::mt19937 random(7);
    QByteArray content(64000, 0);
    std::ranges::generate(content, [&] { return static_cast<char>(random()); });
    const QString expected = QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();
    std::vector<qint64> offsets(64);
    std::ranges::generate(offsets, [offset = qint64{-1000}]() mutable { return offset += 1000; });
    std::ranges::shuffle(offsets, random);
    const Scratch scratch;
    for (size_t run = 0; run < 4; ++run) {
        PartialFile partial(scratch.path("file"), expected);
        ASSERT_TRUE(partial.open());
        EXPECT_EQ(partial.record().held.bytes(), run * 16000);
        partial.describe(content.size(), "mirror", {});
        for (size_t piece = run * 16; piece < run * 16 + 16; ++piece) {
            ASSERT_TRUE(partial.write(offsets[piece], content.mid(offsets[piece], 1000), "mirror"));
        }
        if (partial.isComplete()) {
            EXPECT_EQ(partial.sha256({}), expected);
            EXPECT_TRUE(partial.moveIntoPlace());
        }
    }
    EXPECT_EQ(scratch.read("file"), content);
    EXPECT_EQ(QDir(scratch.path()).entryList(QDir::Files), QStringList{"file"});
}

// Partial downloads of format 1 must resume in every later release.
TEST(PartialFile, ResumesFormatOneAndDistrustsARecordThatCannotBeTrue) {
    const Scratch scratch;
    scratch.write("file.part", "0123456789");
    const auto heldWith = [&](const QByteArray& spans, const QString& sha256) {
        scratch.write("file.part.json",
                      R"({"format": 1, "sha256": "aa", "size": 20, "validators": {"http://m/f": "\"e\""}, "held": )" +
                          spans + '}');
        return PartialFile(scratch.path("file"), sha256).record().held.bytes();
    };
    EXPECT_EQ(heldWith("[[0, 4], [6, 10]]", "aa"), 8);
    EXPECT_EQ(heldWith("[[0, 4]]", "bb"), 0);
    EXPECT_EQ(heldWith("[[0, 11]]", "aa"), 0);
    EXPECT_EQ(heldWith("[[0, 4], [2, 6]]", "aa"), 0);
    EXPECT_EQ(heldWith("[[0, ", "aa"), 0);
}

TEST(Meter, TimeLeftFollowsFromTheSpeed) {
    EXPECT_EQ((DownloadProgress{gibibyte, 3 * gibibyte, 8.0 * mebibyte, "SJTU"}.describe()),
              "1.0 GB of 3.0 GB, 8.0 MB/s, 4 min left, from SJTU");
}

} // namespace
} // namespace torchsetup
