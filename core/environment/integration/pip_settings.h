#pragma once

#include "base/result.h"
#include "packaging/ini_file.h"

#include <QUrl>

namespace torchsetup {

// The environment's own pip.ini, which no other environment reads. Changes are written below `root`: the
// environment's folder, or a staging folder laid out like it. The file keeps its comments and permissions.
class PipSettings {
public:
    // What setIndex added, so that just that can be taken back. The address has no password.
    struct Index {
        QString address;
        QString trustedHost;
    };

    PipSettings(QString prefix, QString root);

    // Has pip heed the guard's list of pins, in place of the one that it had in an earlier folder.
    Result<> namePinList() const;
    // The addresses of our lists that pip is told to heed.
    QStringList pinLists() const;
    // pip fails while its settings name a list of pins that is gone, so this leaves an empty one.
    Result<> restoreMissingPinList() const;

    // Adds nothing when the user has already set an index there, which then stays.
    Result<Index> setIndex(const QUrl& index) const;
    Result<> unsetIndex(const Index& index) const;

    // Whether the file would be empty without the guard and that index.
    bool holdsOnlyOurs(const Index& index) const;

private:
    QString sourcePath() const;
    Result<IniFile> read() const;
    Result<> save(const IniFile& settings, bool keepsPermissions = true) const;

    QString prefix_;
    QString root_;
};

QString pipSettingsPath(const QString& prefix);
QString pinListIn(const QString& prefix);

// Replaces a settings file in one step, with the permissions of `like`. With no such file, one that holds a password
// gets permissions for its owner alone.
Result<> writeSettingsFile(const QString& path, const QByteArray& content, const QString& like);

} // namespace torchsetup
