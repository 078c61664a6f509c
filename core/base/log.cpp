#include "base/log.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/text.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>

namespace torchsetup {

QString Log::keepInFile(const QString& folder) {
    const std::scoped_lock lock(mutex_);
    if (!file_.isOpen()) {

        makeFolder(folder);
        file_.setFileName(QString("%1/%2-%3.log")
                              .arg(folder, QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss"),
                                   QString::number(QCoreApplication::applicationPid())));
        if (!file_.open(QIODevice::WriteOnly | QIODevice::Text | QIODevice::Unbuffered)) {
            return {};
        }
        file_.write(lines_.join('\n').toUtf8() + '\n');
    }
    return file_.fileName();
}

void Log::add(const QString& line) {
    const std::scoped_lock lock(mutex_);
    const QString stamped = QTime::currentTime().toString("HH:mm:ss.zzz ") + withoutCredentials(line);
    lines_ << stamped;
    if (file_.isOpen()) {
        file_.write(stamped.toUtf8() + '\n');
    }
}

QStringList Log::linesFrom(qsizetype first) const {
    const std::scoped_lock lock(mutex_);
    return lines_.mid(first);
}

} // namespace torchsetup
