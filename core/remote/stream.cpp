#include "remote/stream.h"

namespace torchsetup {
namespace {

qint64 payloadSizeOf(const Json& json) {
    const auto size = json.find("bytes");
    return size != json.end() && size->is_number_unsigned() ? std::min(size->get<qint64>(), 16 * mebibyte) : 0;
}

} // namespace

QByteArray Message::encode() const {
    Json line = json;
    if (!payload.isEmpty()) {
        line["bytes"] = payload.size();
    }
    return QByteArray::fromStdString(line.dump()) + '\n' + payload;
}

std::optional<Message> MessageReader::take() {
    for (qsizetype end = 0; (end = buffer_.indexOf('\n')) >= 0;) {
        Message message{objectOrEmpty(buffer_.first(end))};
        if (message.type().isEmpty()) {
            other_ = QByteArray(other_ + buffer_.first(end + 1)).right(16 * kibibyte);
            buffer_.remove(0, end + 1);
            continue;
        }
        const qint64 size = payloadSizeOf(message.json);
        if (buffer_.size() <= end + size) {
            break;
        }
        message.payload = buffer_.sliced(end + 1, size);
        buffer_.remove(0, end + 1 + size);
        return message;
    }
    return std::nullopt;
}

std::optional<Message> readMessage(std::istream& input) {
    std::string line;
    if (!std::getline(input, line)) {
        return std::nullopt;
    }
    Message message{objectOrEmpty(QByteArray::fromStdString(line))};
    message.payload.resize(payloadSizeOf(message.json));
    return input.read(message.payload.data(), message.payload.size()) ? std::optional(message) : std::nullopt;
}

} // namespace torchsetup
