#pragma once

#include "base/platform.h"
#include "base/version.h"

#include <QByteArray>
#include <QString>
#include <QStringList>
#include <nlohmann/json.hpp>

#include <optional>
#include <stdexcept>

namespace torchsetup {

// Ordered, so that documents read in the order that they were written.
using Json = nlohmann::ordered_json;

// Both throw std::exception on bad input; the reader of each format turns that into an Error.
Json parseJson(const QByteArray& utf8);

template <class T>
std::optional<T> optionalField(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? std::nullopt : std::optional<T>(found->template get<T>());
}

// For where damage is no error: each gives an empty value when the text, file or field is not of its kind.
Json jsonOrNull(const QByteArray& bytes);
Json objectOrEmpty(const QByteArray& bytes);
Json objectInFile(const QString& path, qint64 limit = mebibyte);
QString textOrEmpty(const Json& object, const char* key);

// A whole number from 0 to 10^12, so that no sum or change of unit overflows. Throws for any other.
std::optional<qint64> amountField(const Json& object, const char* key);

QByteArray jsonBytes(const Json& json);

} // namespace torchsetup

template <>
struct nlohmann::adl_serializer<QString> {
    static void to_json(torchsetup::Json& json, const QString& text) { json = text.toStdString(); }
    static void from_json(const torchsetup::Json& json, QString& text) {
        text = QString::fromStdString(json.get<std::string>());
    }
};

template <>
struct nlohmann::adl_serializer<torchsetup::Version> {
    static void to_json(torchsetup::Json& json, const torchsetup::Version& version) { json = version.text(); }
    static void from_json(const torchsetup::Json& json, torchsetup::Version& version) {
        const auto parsed = torchsetup::Version::parse(json.get<QString>().trimmed());
        if (!parsed) {
            throw std::invalid_argument(json.dump() + " is not a version number");
        }
        version = *parsed;
    }
};

namespace torchsetup {

inline QString textField(const Json& object, const char* key) {
    return optionalField<QString>(object, key).value_or(QString());
}

inline QStringList textsField(const Json& object, const char* key) {
    const auto texts = optionalField<std::vector<QString>>(object, key).value_or(std::vector<QString>());
    return {texts.begin(), texts.end()};
}

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

inline Json orNull(const QString& text) {
    return text.isEmpty() ? Json() : Json(text);
}

template <class Range, class Convert>
Json jsonArray(const Range& items, Convert convert) {
    Json array = Json::array();
    for (const auto& item : items) {
        array.push_back(convert(item));
    }
    return array;
}

} // namespace torchsetup
