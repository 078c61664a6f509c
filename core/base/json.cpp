#include "base/json.h"

#include "base/files.h"

namespace torchsetup {

namespace {

// nlohmann has no limit on depth, and a copy of a deep value overflows the stack. Its parser callback is told the
// depth, but makes a long list of objects take quadratic time.
void checkDepth(const QByteArray& json) {
    constexpr int deepest = 200;
    int depth = 0;
    bool isInString = false;
    for (const char* sign = json.constData(); sign < json.constEnd(); ++sign) {
        if (isInString && *sign == '\\') {
            ++sign;
        } else if (*sign == '"') {
            isInString = !isInString;
        } else if (!isInString && (*sign == ']' || *sign == '}')) {
            --depth;
        } else if (!isInString && (*sign == '[' || *sign == '{') && ++depth > deepest) {
            throw std::invalid_argument("too deeply nested");
        }
    }
}

} // namespace

Json parseJson(const QByteArray& utf8) {
    checkDepth(utf8);
    return Json::parse(utf8.begin(), utf8.end());
}

Json jsonOrNull(const QByteArray& bytes) {
    try {
        return parseJson(bytes);
    } catch (const std::exception&) {
        return {};
    }
}

Json objectOrEmpty(const QByteArray& bytes) {
    Json json = jsonOrNull(bytes);
    return json.is_object() ? json : Json::object();
}

Json objectInFile(const QString& path, qint64 limit) {
    return objectOrEmpty(readFile(path, limit).value_or(QByteArray()));
}

QString textOrEmpty(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_string() ? found->get<QString>() : QString();
}

QByteArray jsonBytes(const Json& json) {
    return QByteArray::fromStdString(json.dump(2)) + '\n';
}

std::optional<qint64> amountField(const Json& object, const char* key) {
    const auto amount = optionalField<double>(object, key);
    if (amount && (*amount < 0 || *amount > 1e12)) {
        throw std::invalid_argument('"' + std::string(key) + "\" is out of range");
    }
    return amount ? std::optional(static_cast<qint64>(*amount)) : std::nullopt;
}

} // namespace torchsetup
