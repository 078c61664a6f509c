#pragma once

#include <QCoreApplication>
#include <QStringList>

namespace torchsetup {

// The translation context of everything that core says to the user.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(Text)

public:
    // What stands between two sentences. Chinese has no space there.
    static QString gap();
};

// Catalog texts carry both languages, since lupdate cannot see JSON.
struct BilingualText {
    QString english;
    QString chinese;

    QString text() const;
};

// Honours a byte order mark, and reads UTF-8 without one.
QString decodeText(const QByteArray& bytes);

QString formatBytes(qint64 bytes);
// An estimate, to two figures.
QString formatRoughBytes(qint64 bytes);
QString formatDuration(qint64 seconds);
QString nativePath(const QString& path);
bool isAscii(const QString& text);
// The first few, with commas between them.
QString someOf(const QStringList& names, qsizetype most = 12);

// Windows' exit and crash codes are known in this form.
QString hexadecimalCode(quint32 code);

} // namespace torchsetup
