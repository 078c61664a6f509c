#include "launch/invocations.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

using testing::ElementsAre;

// Each invocation as its folder, its variables, its words and its file.
QStringList startedBy(const QString& line, const Scratch& project) {
    const auto found = invocationsOfLine(line, {project.path(), {}, Os::Windows});
    if (!found) {
        return {found.error().code};
    }
    QStringList lines;
    for (const Invocation& call : *found) {
        QStringList parts{QString(call.folder).remove(project.path())};
        for (const auto& [name, value] : call.variables.asKeyValueRange()) {
            parts << name + '=' + value;
        }
        parts << call.words.join('|') << QString(call.outputFile).replace(project.path(), ">");
        lines << parts.join(' ').trimmed();
    }
    return lines;
}

TEST(Launch, AReadmesLineWorksOnWindowsHoweverItWasCopied) {
    const Scratch project;
    for (const char* line :
         {R"(GPUS=0,1 python train.py --to "D:\a b")", R"($ GPUS=0,1  python train.py \ --to "D:\a b")",
          "GPUS=0,1 python train.py \\\r\n  --to “D:\\a b” # note", R"(export GPUS=0,1 && train.py --to 'D:\a b')"}) {
        EXPECT_THAT(startedBy(line, project), ElementsAre(R"(GPUS=0,1 python|train.py|--to|D:\a b)")) << line;
    }
    EXPECT_THAT(startedBy("py -3.9 a.py", project), ElementsAre("py|a.py"));
    EXPECT_THAT(startedBy("PYTHONPATH=.:src:D:/lib python a.py", project),
                ElementsAre("PYTHONPATH=.;src;D:/lib python|a.py"));
}

TEST(Launch, ASimpleLauncherIsRead) {
    const Scratch project;
    project.write("scripts/go.sh", "#!/bin/bash\r\nexport GPU=0\r\nif [ ! -d ./logs ]; then\r\n  mkdir ./logs\r\nfi\r\n"
                                   "name=${1:-net}\r\ncd src\r\nfor n in 96 192\r\ndo\r\n"
                                   "python -u run.py \\\r\n  --id \"$name\"_$n >logs/$n.log\r\ndone\r\n");
    EXPECT_THAT(startedBy("bash scripts/go.sh 'a b'", project),
                ElementsAre("GPU=0 mkdir|./logs", "/src GPU=0 python|-u|run.py|--id|a b_96 >/src/logs/96.log",
                            "/src GPU=0 python|-u|run.py|--id|a b_192 >/src/logs/192.log"));
}

TEST(Launch, WhatOnlyAShellCanDoIsRefusedBeforeAnythingRuns) {
    const Scratch project;
    for (const char* line :
         {"python a.py; python b.py | grep x", "python a.py $(date)", "python a.py *.png", "rm -rf out",
          "while true; do python a.py; done", "for x in 1 2; do python a.py", "python a.py &",
          "python a.py; if [ -f made ]; then python b.py; fi", "if [ -f a -a -f b ]; then python b.py; fi"}) {
        EXPECT_THAT(startedBy(line, project), ElementsAre("needs-shell")) << line;
    }
    project.write("again.sh", "bash again.sh");
    EXPECT_THAT(startedBy("again.sh", project), ElementsAre("needs-shell"));
    EXPECT_THAT(startedBy("python a.py \"${P:-it's}\"", project), testing::SizeIs(1));
    EXPECT_THAT(startedBy("python 'a.py", project), ElementsAre("bad-command"));
    EXPECT_THAT(startedBy(" ", project), ElementsAre("bad-command"));
}

TEST(Launch, WordsThatAShellHasSplitStayText) {
    const QStringList words{"python", "-c", "$(x) | 'y' > *"};
    EXPECT_EQ(invocationsOfWords(words, {}).value().at(0).words, words);
}

} // namespace
} // namespace torchsetup
