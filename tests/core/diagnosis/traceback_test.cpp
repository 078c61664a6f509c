#include "operations/run/headway.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

Traceback tracebackIn(const QString& output) {
    return readTraceback(output, shippedCatalog().fixes.wrappers);
}

constexpr const char* plainTraceback = R"(Traceback (most recent call last):
  File "D:\code\train.py", line 30, in <module>
    main()
  File "D:\code\net.py", line 7, in main
    torch.zeros(x)
    ^^^^^^^^^^^^^^
  File "D:\env\Lib\site-packages\torch\nn\init.py", line 99, in zeros
    return helper(x)
  File "D:\env\Lib\copy.py", line 5, in helper
    raise ValueError(x)
ValueError: no good
)";

TEST(Traceback, TellsWhoseCodeEachFrameIs) {
    const Traceback read = tracebackIn(plainTraceback);
    ASSERT_EQ(read.chain.size(), 1);
    EXPECT_EQ(read.chain[0].lastLine(), "ValueError: no good");
    ASSERT_EQ(read.chain[0].frames.size(), 4);
    EXPECT_EQ(read.chain[0].frames[2].library(), "torch");
    ASSERT_EQ(read.framesOfUser().size(), 2);
    EXPECT_EQ(read.framesOfUser().back().place(), nativePath("D:/code/net.py") + ":7");
    EXPECT_EQ(read.framesOfUser().back().code, "torch.zeros(x)");
}

TEST(Traceback, IsTheSameHoweverItIsDecorated) {
    const QString plain = plainTraceback;
    for (const QString& text : QStringList{
             QString(plain).replace("\n", "\r\n"), QString(plain).replace(QRegularExpression("(?m)^"), "[rank0]: "),
             QString(plain).replace("ValueError:", "\x1b[1;35mValueError\x1b[0m:"), " 40%|####  | 4/10\r" + plain,
             "a.py:1: UserWarning: TypeError: x\n" + plain,
             plain + "Traceback (most recent call last):\n  File \"/e/site-packages/torch/run.py\", line 1, in run\n"
                     "    go()\ntorch.distributed.errors.ChildFailedError: \n"}) {
        const Traceback read = tracebackIn(text);
        ASSERT_EQ(read.chain.size(), 1) << text.toStdString();
        EXPECT_EQ(read.chain[0].lastLine(), "ValueError: no good");
        EXPECT_EQ(read.chain[0].frames.size(), 4);
    }
}

TEST(Traceback, AnErrorThatWasHandledIsNoSuspect) {
    const auto suspectsWith = [](const QString& link) {
        const QString second = QString(plainTraceback).replace("ValueError: no good", "RuntimeError: later");
        return tracebackIn(plainTraceback + ('\n' + link + "\n\n") + second).suspects().size();
    };
    EXPECT_EQ(suspectsWith("The above exception was the direct cause of the following exception:"), 2);
    EXPECT_EQ(suspectsWith("During handling of the above exception, another exception occurred:"), 1);
    EXPECT_EQ(suspectsWith("epoch 2"), 1);
}

TEST(Traceback, ReadsANotebooks) {
    const Traceback read = tracebackIn("KeyError    Traceback (most recent call last)\nCell In[3], line 2\n"
                                       "      1 a = {}\n----> 2 a['x']\n\nKeyError: 'x'");
    ASSERT_EQ(read.framesOfUser().size(), 1);
    EXPECT_EQ(read.framesOfUser()[0].code, "a['x']");
    EXPECT_EQ(read.chain[0].type, "KeyError");
}

Diagnosis failingAt(int line, const QString& code, const QString& error) {
    return {tracebackIn(QString("Traceback (most recent call last):\n  File \"a.py\", line %1, in <module>\n    %2\n%3")
                            .arg(QString::number(line), code, error))};
}

TEST(Headway, IsALaterLineOrAnotherError) {
    const Diagnosis before = failingAt(5, "import b", "ImportError: at 0x7f12");
    const auto after = [&](const Diagnosis& now, const Fix& fix) {
        return headwayOf(before, now, fix, shippedCatalog().fixes);
    };
    const Fix adds = fixByInstalling("b", false);
    const Fix moves = fixByInstalling("b<2", true);
    EXPECT_EQ(after(failingAt(5, "import b", "ImportError: at 0x99aa"), adds), Headway::None);
    EXPECT_EQ(after(failingAt(6, "import c", "ImportError: c"), moves), Headway::Further);
    EXPECT_EQ(after(failingAt(5, "import b", "ImportError: other"), adds), Headway::Further);
    EXPECT_EQ(after(failingAt(5, "import b", "ImportError: other"), moves), Headway::Unsure);
    EXPECT_EQ(after(failingAt(1, "import a", "ImportError: a"), adds), Headway::None);
    EXPECT_EQ(after(failingAt(9, "x = (", "SyntaxError: bad"), {.kind = Fix::Kind::Edits}), Headway::None);
}

} // namespace
} // namespace torchsetup
