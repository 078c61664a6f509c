#include "packaging/saved_name.h"

#include <QRegularExpression>
#include <QUrl>

namespace torchsetup {

QString realPackageName(const QString& savedName) {
    static const QRegularExpression copyMark(R"( ?[(\x{ff08}]\d+[)\x{ff09}]| - [^.]+(?=\.))");
    static const QRegularExpression wheelEnding(R"((\.whl)?\.(whl|zip)\z)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression lostPlus(R"((?<=\d)[ _](?=(cu\d+|cpu|xpu|rocm[\d.]+)-))");
    QString name = QUrl::fromPercentEncoding(savedName.toUtf8());
    return name.remove(copyMark).replace(wheelEnding, ".whl").replace(lostPlus, "+");
}

bool isCondaPackageName(const QString& realName) {
    static const QRegularExpression name(R"(\A\w[\w.-]*-[\w.+!]+-[\w.+]+\.(conda|tar\.bz2)\z)");
    return realName.contains(name);
}

} // namespace torchsetup
