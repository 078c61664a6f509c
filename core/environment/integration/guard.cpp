#include "environment/integration/guard.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/integration/activation.h"
#include "environment/integration/pip_settings.h"
#include "environment/inventory/installed.h"

namespace torchsetup {
namespace {

constexpr const char* liftGuard = "pip config --site unset install.constraint";

// pip's settings can name the pins only by their full path, and pip fails when that is gone.
Result<> writeFallbackForMoving(const QString& prefix, const QString& root) {
    const QString site = sitePackagesIn(prefix).value(0);
    if (site.isEmpty()) {
        return {};
    }
    const QString folder = root + site.sliced(prefix.size());
    // In hexadecimal, since Python reads this file in the system's code page.
    const QByteArray line = "import os; os.path.exists(bytes.fromhex('" + pinListIn(prefix).toUtf8().toHex() +
                            "').decode()) or __import__('_torch_setup_moved')\n";
    TRY(writeFileAndFolders(folder + "/_torch_setup_moved.py", readResource("python/moved.py")));
    return writeFile(folder + "/torch-setup-guard.pth", line);
}

} // namespace

Result<> writeGuard(const Environment& environment, const QString& root, const QStringList& pins,
                    const QString& wheelFolder) {
    const QByteArray lines = pins.join('\n').toUtf8() + '\n';
    TRY(writeFileAndFolders(pinListIn(root), QByteArray("# pip keeps these versions. To lift that: ") + liftGuard +
                                                 "\n--find-links " + QUrl::fromLocalFile(wheelFolder).toEncoded() +
                                                 '\n' + lines));
    TRY(PipSettings(environment.prefix, root).namePinList());
    // uv has its own list, since it fails when a folder of links is gone.
    TRY(writeFile(ownFolderIn(root) + "/keep-uv.txt", lines));
    TRY(writeUvGuardActivation(environment, root));
    return writeFallbackForMoving(environment.prefix, root);
}

bool isGuarded(const QString& prefix) {
    return !guardedPins(prefix).isEmpty();
}

QStringList guardedPins(const QString& prefix) {
    if (PipSettings(prefix, prefix).pinLists().isEmpty()) {
        return {};
    }
    return readText(pinListIn(prefix), mebibyte)
        .value_or(QString())
        .remove('\r')
        .split('\n')
        .filter(QRegularExpression(R"(\A\w)"));
}

bool guardNamesOldFolder(const QString& prefix) {
    return std::ranges::any_of(PipSettings(prefix, prefix).pinLists(), [&](const QString& list) {
        return QFileInfo(QUrl(list).toLocalFile()) != QFileInfo(pinListIn(prefix)) || !QFile::exists(pinListIn(prefix));
    });
}

QString guardAdvice() {
    return Text::
        tr("pip will not replace this torch, so no other package can swap it for a CPU build. To switch that off:\n%1")
            .arg(liftGuard);
}

} // namespace torchsetup
