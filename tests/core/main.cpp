#include "system/process.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>
#include <gtest/gtest.h>

#include <cstdio>
#include <thread>

namespace {

// The tests of child processes start this program again, since it exists on both systems.
int actAsChild(const QStringList& arguments) {
    const QString& act = arguments.first();
    if (act == "echo") {
        std::fputs(arguments.mid(1).join('|').toUtf8().constData(), stdout);
        return 7;
    }
    for (int line = 0; act == "sparse" && line < 3; ++line) {
        std::this_thread::sleep_for(std::chrono::seconds(line == 2 ? 12 : 1));
        std::fputs(std::string(line == 2 ? 3000000 : 1, 'x').c_str(), stdout);
        std::fflush(stdout);
    }
    if (act == "parent") {
        QProcess child;
        child.start(QCoreApplication::applicationFilePath(), {"--child", "tick", arguments.last()});
        child.waitForFinished(-1);
    }
    for (QFile file(arguments.last()); act == "tick" && file.open(QIODevice::Append) && file.size() < 3000;
         file.close()) {
        file.write(".");
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    if (QCoreApplication::arguments().value(1) == "--child") {
        return actAsChild(QCoreApplication::arguments().mid(2));
    }
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
