#include "base/version.h"

#include <QRegularExpression>

namespace torchsetup {

Version::Version(int first, int second) : number_(first, second), text_(number_.toString()) {}

std::optional<Version> Version::parse(const QString& text) {
    static const QRegularExpression dottedNumber(R"(\A[0-9]{1,6}(\.[0-9]{1,6}){0,3}\z)");
    if (!dottedNumber.match(text).hasMatch()) {
        return std::nullopt;
    }
    Version version;
    version.number_ = QVersionNumber::fromString(text);
    version.text_ = text;
    return version;
}

std::weak_ordering Version::operator<=>(const Version& other) const {
    return QVersionNumber::compare(number_.normalized(), other.number_.normalized()) <=> 0;
}

} // namespace torchsetup
