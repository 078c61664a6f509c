#include "packaging/package_origin.h"

#include "base/credentials.h"
#include "base/text.h"
#include "packaging/wheel_name.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace torchsetup {
namespace {

const QStringList& originKindNames() {
    static const QStringList names{"unknown", "public", "private-index", "address", "folder"};
    return names;
}

QString comparableAddress(const QString& address) {
    static const QRegularExpression hashOrName("[#&](egg|sha256|md5)=[^&]*");
    static const QRegularExpression ending(R"(\.git(?=@|#|\z)|/+\z)");
    const QString plain = QUrl::fromPercentEncoding(withoutCredentials(address).toUtf8());
    return QString(plain).remove(hashOrName).replace("&subdirectory", "#subdirectory").remove(ending);
}

} // namespace

bool PackageOrigin::isWheelFile() const {
    return kind == OriginKind::Address && !isBuiltFromAddress(address);
}

QString PackageOrigin::localPath() const {
    return QDir::cleanPath(QUrl(address).toLocalFile());
}

QString PackageOrigin::shown() const {
    static const QRegularExpression hashOrSlash(R"(#sha256=\w+\z|/\z)");
    if (QUrl(address).isLocalFile()) {
        return nativePath(localPath());
    }
    return withoutCredentials(address).remove(hashOrSlash);
}

Json PackageOrigin::toJson() const {
    return {{"kind", originKindNames().at(static_cast<int>(kind))}, {"address", withoutCredentials(address)}};
}

PackageOrigin PackageOrigin::fromJson(const Json& json) {
    const qsizetype kind = std::max<qsizetype>(originKindNames().indexOf(textOrEmpty(json, "kind")), 0);
    return {static_cast<OriginKind>(kind), textOrEmpty(json, "address")};
}

bool isSameAddress(const QString& one, const QString& other) {
    return comparableAddress(one) == comparableAddress(other);
}

} // namespace torchsetup
