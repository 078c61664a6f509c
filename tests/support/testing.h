#pragma once

#include "base/files.h"
#include "catalog/load.h"
#include "machine/profile.h"

#include <QDir>
#include <QDirIterator>
#include <QTemporaryDir>
#include <gmock/gmock.h>

// GoogleTest finds these by their names.
// NOLINTBEGIN(readability-identifier-naming)
inline void PrintTo(const QString& text, std::ostream* out) {
    *out << '"' << text.toStdString() << '"';
}

namespace torchsetup {

inline void PrintTo(const Version& version, std::ostream* out) {
    *out << version.text().toStdString();
}
// NOLINTEND(readability-identifier-naming)

MATCHER_P(Contains, part, "") {
    return arg.contains(part);
}

inline const Catalog& shippedCatalog() {
    static const Catalog catalog = loadCatalog().value();
    return catalog;
}

inline Context testContext() {
    return {shippedCatalog()};
}

inline std::optional<Accelerator> tagged(const QString& tag) {
    return Accelerator::parse(tag).value();
}

inline Version v(const QString& text) {
    return Version::parse(text).value_or(Version());
}

inline Gpu card(const QString& name, const QString& capability) {
    return {.name = name, .computeCapability = Version::parse(capability)};
}

inline MachineProfile pc(const std::vector<Gpu>& gpus, const QString& driver, Os os = Os::Windows) {
    return {.os = os, .driver = Version::parse(driver), .gpus = gpus};
}

template <class T>
QString errorCode(const Result<T>& result) {
    return result ? "no error" : result.error().code;
}

class Scratch {
public:
    QString path(const QString& name = {}) const { return QDir::cleanPath(folder_.path() + '/' + name); }
    QString write(const QString& name, const QByteArray& content) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        EXPECT_TRUE(writeFile(path(name), content));
        return path(name);
    }
    QByteArray read(const QString& name) const { return readFile(path(name), gibibyte).value_or("absent"); }

    // Every folder, and every file with its content.
    QStringList contents() const {
        QStringList entries;
        for (QDirIterator files(path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString name = QDir(path()).relativeFilePath(files.next());
            entries << (files.fileInfo().isDir() ? name : name + '=' + read(name));
        }
        entries.sort();
        return entries;
    }

private:
    QTemporaryDir folder_;
};

} // namespace torchsetup
