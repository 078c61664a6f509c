#include "project/read/listing_text.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/text.h"

namespace torchsetup {

Failed unreadableEntry(const QString& path, int line, const QString& entry) {
    return fail("project-invalid",
                Text::tr("Line %1 of %2 is not understood: %3")
                    .arg(QString::number(line), nativePath(path), withoutCredentials(entry.simplified()).left(120)),
                entry.contains(QChar::ReplacementCharacter)
                    ? Text::tr("The file is saved in another encoding, such as GBK. Save it as UTF-8.")
                    : Text::tr("Correct that line, or put # before it."));
}

Result<QString> projectText(const QString& path, qint64 limit) {
    if (path.isEmpty()) {
        return QString();
    }
    return readText(path, limit).and_then([&](QString text) -> Result<QString> {
        if (text.contains(QChar::Null)) {
            return fail("project-invalid", Text::tr("%1 is not a text file that can be read.").arg(nativePath(path)),
                        Text::tr("Save it as UTF-8."));
        }
        return text.replace("\r\n", "\n").replace('\r', '\n');
    });
}

} // namespace torchsetup
