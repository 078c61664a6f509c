#include "environment/integration/pip_settings.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/text.h"
#include "environment/integration/activation.h"
#include "system/disks.h"
#include "system/file_tree.h"

#include <QTemporaryFile>

namespace torchsetup {
namespace {

// A raw path breaks on a space or Chinese.
QString encodedFileUrl(const QString& path) {
    return QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded);
}

// Whatever folder they name, since the environment may have been moved.
QStringList pinListsIn(const IniFile& settings) {
    return settings.values("install", "constraint").filter("/.torch-setup/keep.txt");
}

void removeIndex(IniFile& settings, const PipSettings::Index& index) {
    for (const QString& address : settings.values("global", "index-url")) {
        if (QUrl(withoutCredentials(address)) == QUrl(index.address)) {
            settings.removeValue("global", "index-url", address);
        }
    }
    settings.removeValue("global", "trusted-host", index.trustedHost);
}

} // namespace

PipSettings::PipSettings(QString prefix, QString root) : prefix_(std::move(prefix)), root_(std::move(root)) {}

QString pipSettingsPath(const QString& prefix) {
    return prefix + (hostOs == Os::Windows ? "/pip.ini" : "/pip.conf");
}

QString pinListIn(const QString& prefix) {
    return ownFolderIn(prefix) + "/keep.txt";
}

QString PipSettings::sourcePath() const {
    return pipSettingsPath(QFile::exists(pipSettingsPath(root_)) ? root_ : prefix_);
}

Result<IniFile> PipSettings::read() const {
    const auto bytes = QFile::exists(sourcePath()) ? readFile(sourcePath(), mebibyte) : QByteArray();
    if (bytes && bytes->contains('\0')) {
        return fail("pip-settings-unreadable",
                    Text::tr("%1 is saved as UTF-16, which pip cannot read.").arg(nativePath(sourcePath())),
                    Text::tr("Save it again as UTF-8."));
    }
    return bytes.map([](const QByteArray& content) { return IniFile(content); });
}

Result<> PipSettings::save(const IniFile& settings, bool keepsPermissions) const {
    const QString path = pipSettingsPath(root_);
    if (settings.bytes().isEmpty()) {
        return deleteFile(path) ? Result<>() : cannotWrite(path, {});
    }
    return writeSettingsFile(path, settings.bytes(), keepsPermissions ? sourcePath() : QString());
}

Result<> writeSettingsFile(const QString& path, const QByteArray& content, const QString& like) {
    const bool hasModel = QFile::exists(like);
    if (!hasModel && withoutCredentials(content) == content) {
        return writeFile(path, content);
    }
    // A link to a shared file stays a link.
    const QString target = QFile::exists(path) ? QFileInfo(path).canonicalFilePath() : path;
    QString draft;
    {
        QTemporaryFile file(target); // for its owner alone
        if (!file.open() || file.write(content) != content.size() || !file.flush()) {
            return cannotWrite(path, file.errorString());
        }
        file.setAutoRemove(false);
        draft = file.fileName();
    }
    if ((hasModel && !copyPermissions(like, draft)) || !renameEntry(draft, target)) {
        deleteFile(draft);
        return cannotWrite(path, {});
    }
    return {};
}

Result<> PipSettings::namePinList() const {
    auto settings = read();
    if (!settings) {
        return failureOf(settings);
    }
    const QString list = encodedFileUrl(pinListIn(prefix_));
    settings->addValue("install", "constraint", list);
    for (const QString& named : pinListsIn(*settings)) {
        if (named != list) {
            settings->removeValue("install", "constraint", named);
        }
    }
    return save(*settings);
}

QStringList PipSettings::pinLists() const {
    return read().map(pinListsIn).value_or(QStringList());
}

Result<> PipSettings::restoreMissingPinList() const {
    const auto settings = read();
    if (!settings || QFile::exists(pinListIn(prefix_)) ||
        !settings->values("install", "constraint").contains(encodedFileUrl(pinListIn(prefix_)))) {
        return {};
    }
    return writeFileAndFolders(pinListIn(prefix_), {});
}

Result<PipSettings::Index> PipSettings::setIndex(const QUrl& index) const {
    auto settings = read();
    if (!settings || !settings->values("global", "index-url").isEmpty()) {
        return settings.map([](const IniFile&) { return Index(); });
    }
    const QString address = index.toString(QUrl::FullyEncoded);
    Index added{withoutCredentials(address)};
    settings->addValue("global", "index-url", address);
    // pip ignores a plain-http index unless told.
    if (index.scheme() == "http" && !settings->values("global", "trusted-host").contains(index.host())) {
        added.trustedHost = index.host();
        settings->addValue("global", "trusted-host", added.trustedHost);
    }
    // A file that only we have written to becomes private once it holds a password.
    return save(*settings, added.address == address || !holdsOnlyOurs({})).map([&] { return added; });
}

Result<> PipSettings::unsetIndex(const Index& index) const {
    return read().and_then([&](IniFile settings) {
        const QByteArray before = settings.bytes();
        removeIndex(settings, index);
        return settings.bytes() == before ? Result<>() : save(settings);
    });
}

bool PipSettings::holdsOnlyOurs(const Index& index) const {
    auto settings = read();
    if (!settings) {
        return false;
    }
    const QByteArray before = settings->bytes();
    removeIndex(*settings, index);
    for (const QString& list : pinListsIn(*settings)) {
        settings->removeValue("install", "constraint", list);
    }
    return settings->isBlank() && settings->bytes() != before;
}

} // namespace torchsetup
