#include "python/pip_settings.h"

#include "base/files.h"
#include "base/text.h"
#include "python/activation.h"

#include <QFile>

namespace torchsetup {
namespace {

constexpr const char* liftGuard = "pip config --site unset install.constraint";

// A raw path breaks on a space or Chinese.
QString encodedFileUrl(const QString& path) {
    return QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded);
}

} // namespace

PipSettings::PipSettings(Environment environment, QString root, QString temporaryFolder)
    : environment_(std::move(environment)), root_(std::move(root)), temporary_(std::move(temporaryFolder)) {}

Result<bool> PipSettings::edit(const QStringList& change, const Task& task) const {
    constexpr int alreadySet = 3;
    const QString name = hostOs == Os::Windows ? "/pip.ini" : "/pip.conf";
    const QString source = (QFile::exists(root_ + name) ? root_ : environment_.prefix) + name;
    const QString script = temporary_ + "/pip_setting.py";
    const Command editor{environment_.python(),
                         QStringList{"-B", nativePath(script), nativePath(source), nativePath(root_ + name)} + change,
                         cleanVariables(temporary_)};
    return writeFile(script, readResource("python/pip_setting.py"))
        .and_then([&] { return runProcess(editor, task); })
        .and_then([&](const ProcessOutcome& outcome) -> Result<bool> {
            if (outcome.succeeded() || outcome.exitCode == alreadySet) {
                return outcome.succeeded();
            }
            return toolFailed(Text::tr("%1 could not be changed.").arg(nativePath(source)), outcome.allText());
        });
}

Result<> PipSettings::guard(const QStringList& pins, const QString& wheelFolder, const Task& task) const {
    const QStringList lines{QString("# pip keeps these versions. To lift that: ") + liftGuard,
                            "--find-links " + encodedFileUrl(wheelFolder), pins.join('\n')};
    const QString list = ownFolderIn(environment_.prefix) + "/keep.txt";
    return writeFileAndFolders(ownFolderIn(root_) + "/keep.txt", lines.join('\n').toUtf8() + '\n')
        .and_then([&] { return edit({"install", "constraint", "add", encodedFileUrl(list)}, task); })
        .map([](bool) {});
}

Result<bool> PipSettings::setIndex(const QUrl& index, const Task& task) const {
    return edit({"global", "index-url", "default", index.toString(QUrl::FullyEncoded)}, task).and_then([&](bool isSet) {
        // pip ignores a plain-http index unless told.
        return isSet && index.scheme() == "http" ? edit({"global", "trusted-host", "add", index.host()}, task)
                                                 : Result<bool>(isSet);
    });
}

Result<> PipSettings::unsetIndex(const QUrl& index, const Task& task) const {
    return edit({"global", "index-url", "remove", index.toString(QUrl::FullyEncoded)}, task)
        .and_then([&](bool) { return edit({"global", "trusted-host", "remove", index.host()}, task); })
        .map([](bool) {});
}

bool isGuarded(const QString& prefix) {
    return QFile::exists(ownFolderIn(prefix) + "/keep.txt");
}

QString guardAdvice() {
    return Text::tr(
               "pip will not replace this torch, so no other package can swap it for a CPU build. To lift that:\n%1")
        .arg(liftGuard);
}

} // namespace torchsetup
