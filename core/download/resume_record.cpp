#include "download/resume_record.h"

#include "base/document.h"

namespace torchsetup {

QByteArray ResumeRecord::toJson() const {
    Json json{{"format", 1}, {"sha256", orNull(sha256)}, {"size", orNull(size)}, {"validators", Json::object()}};
    for (const auto& [address, validator] : validators.asKeyValueRange()) {
        json["validators"][address.toStdString()] = validator;
    }
    json["held"] =
        jsonArray(held.all(), [](const ByteRanges::Span& span) { return Json{span.range.begin, span.range.end}; });
    return jsonBytes(json);
}

std::optional<ResumeRecord> ResumeRecord::parse(const QByteArray& json, qint64 partialFileSize) {
    const auto read = [&](const Json& file) -> Result<ResumeRecord> {
        ResumeRecord record{textField(file, "sha256"), amountField(file, "size")};
        for (const auto& entry : file.at("validators").items()) {
            record.validators.insert(QString::fromStdString(entry.key()), entry.value().get<QString>());
        }
        qint64 position = 0;
        for (const Json& pair : file.at("held")) {
            const ByteRange range{pair.at(0).get<qint64>(), pair.at(1).get<qint64>()};
            if (range.begin < position || range.end < range.begin ||
                range.end > std::min(partialFileSize, record.size.value_or(0))) {
                throw std::invalid_argument("a range is out of order");
            }
            record.held.add(range);
            position = range.end;
        }
        return record;
    };
    const auto record = parseDocument<ResumeRecord>(decodeText(json), {}, {.read = read});
    return record ? std::optional(*record) : std::nullopt;
}

} // namespace torchsetup
