#pragma once

#include "base/json.h"

#include <istream>

namespace torchsetup {

// Both ends are the same release, since one copies the other there. docs/architecture.md lists the messages.
inline constexpr int streamVersion = 1;

// One line of JSON. With "bytes": N in it, that many bytes follow as they are.
struct Message {
    Json json;
    QByteArray payload;

    QString type() const { return textOrEmpty(json, "type"); }
    QByteArray encode() const;
};

// Cuts what arrives in pieces into messages.
class MessageReader {
public:
    void add(const QByteArray& bytes) { buffer_ += bytes; }
    std::optional<Message> take();
    // All that was no message, such as a server's greeting or an error.
    QByteArray otherText() const { return other_ + buffer_; }

private:
    QByteArray buffer_;
    QByteArray other_;
};

// Waits for the next one. Nothing at the end of the input.
std::optional<Message> readMessage(std::istream& input);

} // namespace torchsetup
