#pragma once

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

namespace torchsetup {

// Reads a JSON document with a "format" number, which is 1 when it is left out. `read` turns it into a value and may
// throw; `invalid` words that, and any fault of the JSON, as an error.
template <class T>
struct DocumentFormat {
    int newest = 1;
    std::function<Result<T>(const Json&)> read;
    std::function<Failed(const QString& reason)> invalid = [](const QString& reason) {
        return fail("document-invalid", reason, {});
    };
};

template <class T>
Result<T> parseDocument(const QString& text, const QString& origin, const DocumentFormat<T>& format) {
    try {
        const Json json = parseJson(text.toUtf8());
        if (amountField(json, "format").value_or(1) > format.newest) {
            return formatTooNew(origin);
        }
        return format.read(json);
    } catch (const std::exception& error) {
        return format.invalid(error.what());
    }
}

template <class T>
Result<T> readDocument(const QString& path, qint64 limit, const DocumentFormat<T>& format) {
    return readText(path, limit).and_then([&](const QString& text) { return parseDocument(text, path, format); });
}

// For a record that counts as absent when it cannot be read.
template <class T>
std::optional<T> readRecordFile(const QString& path, const std::function<Result<T>(const Json&)>& read) {
    const Result<T> record = readDocument<T>(path, 64 * mebibyte, {.read = read});
    return record ? std::optional(*record) : std::nullopt;
}

} // namespace torchsetup
