#pragma once

#include "base/result.h"
#include "environment/ini_file.h"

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

    // Keeps later pip runs from replacing these pins. `wheelFolder` lets pip install them again.
    Result<> guard(const QStringList& pins, const QString& wheelFolder) const;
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

// Replaces a settings file in one step, with the permissions of `like`. With no such file, one that holds a password
// gets permissions for its owner alone.
Result<> writeSettingsFile(const QString& path, const QByteArray& content, const QString& like);

bool isGuarded(const QString& prefix);
// What the guard does, and how to lift it.
QString guardAdvice();

} // namespace torchsetup
