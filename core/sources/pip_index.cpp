#include "sources/pip_index.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "packaging/ini_file.h"

#include <QDir>

namespace torchsetup {
namespace {

// A later one overrides an earlier one.
QStringList pipSettingsFiles(const QString& prefix) {
    const QString named = qEnvironmentVariable("PIP_CONFIG_FILE");
    if (named == (hostOs == Os::Windows ? "nul" : "/dev/null")) {
        return {};
    }
    QStringList computer{"/etc/xdg/pip/pip.conf", "/etc/pip.conf"};
    QStringList account{QDir::homePath() + "/.pip/pip.conf",
                        qEnvironmentVariable("XDG_CONFIG_HOME", QDir::homePath() + "/.config") + "/pip/pip.conf"};
    if (hostOs == Os::Windows) {
        computer = {qEnvironmentVariable("ProgramData") + "/pip/pip.ini"};
        account = {QDir::homePath() + "/pip/pip.ini", qEnvironmentVariable("APPDATA") + "/pip/pip.ini"};
    }
    QStringList files = computer;
    if (!QFile::exists(named)) {
        files << account;
    }
    if (!prefix.isEmpty()) {
        files << prefix + (hostOs == Os::Windows ? "/pip.ini" : "/pip.conf");
    }
    if (QFile::exists(named)) {
        files << named;
    }
    return files;
}

QStringList pipSetting(const char* key, const char* variable, const QString& prefix = {}) {
    QStringList addresses;
    for (const char* section : {"global", "install"}) {
        for (const QString& path : pipSettingsFiles(prefix)) {
            const IniFile settings(readText(path, mebibyte).value_or(QString()).toUtf8());
            if (const QStringList values = settings.values(section, key); !values.isEmpty()) {
                addresses = QString::fromUtf8(values.join(' ').toLatin1()).split(' ', Qt::SkipEmptyParts);
            }
        }
    }
    const QString named = qEnvironmentVariable(variable).simplified();
    return named.isEmpty() ? addresses : named.split(' ');
}

} // namespace

PipIndexes usersPipIndexes(const QString& prefix) {
    const QStringList main = pipSetting("index-url", "PIP_INDEX_URL", prefix);
    return {main.isEmpty() ? QString() : main.last(), pipSetting("extra-index-url", "PIP_EXTRA_INDEX_URL", prefix)};
}

Suggestion withoutPipsIndexes() {
    return {Text::tr("If you need no private package, use PyPI in place of the indexes in your pip settings."),
            "pypi-index", "pypi"};
}

QString usersPipCertificate() {
    return pipSetting("cert", "PIP_CERT").join(' ');
}

} // namespace torchsetup
