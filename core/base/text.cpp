#include "base/text.h"

#include <QDir>
#include <QLocale>

#include <QTextStream>

#include <algorithm>

namespace torchsetup {

QString Text::gap() {
    return BilingualText{" ", ""}.text();
}

QString BilingualText::text() const {
    return QLocale().language() == QLocale::Chinese ? chinese : english;
}

QString decodeText(const QByteArray& bytes) {
    return QTextStream(bytes).readAll();
}

QString formatBytes(qint64 bytes) {
    // The units of Windows Explorer, so that figures match what the user sees there.
    return QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeTraditionalFormat);
}

QString formatRoughBytes(qint64 bytes) {
    const qint64 megabytes = std::max<qint64>(qRound64(static_cast<double>(bytes) / (1 << 20)), 1);
    if (megabytes >= 995) {
        return QString::number(static_cast<double>(megabytes) / 1024, 'f', megabytes < 10240 ? 1 : 0) + " GB";
    }
    return QString::number(megabytes < 100 ? megabytes : (megabytes + 5) / 10 * 10) + " MB";
}

QString formatDuration(qint64 seconds) {
    if (seconds < 90) {
        return Text::tr("%1 s").arg(std::max<qint64>(seconds, 1));
    }
    const qint64 minutes = (seconds + 30) / 60;
    return minutes < 60 ? Text::tr("%1 min").arg(minutes) : Text::tr("%1 h %2 min").arg(minutes / 60).arg(minutes % 60);
}

QString nativePath(const QString& path) {
    // On Windows, a path that starts with one slash is of another computer.
    return path.startsWith('/') && !path.startsWith("//") ? path : QDir::toNativeSeparators(path);
}

bool isAscii(const QString& text) {
    return std::ranges::all_of(text, [](QChar character) { return character.unicode() < 128; });
}

QString someOf(const QStringList& names, qsizetype most) {
    return names.mid(0, most).join(", ") + (names.size() > most ? ", ..." : "");
}

QString hexadecimalCode(quint32 code) {
    return "0x" + QString::number(code, 16);
}

} // namespace torchsetup
