#include "system/question_pipe.h"

#include "system/linux/posix.h"

#include <sys/socket.h>
#include <sys/un.h>

namespace torchsetup {
namespace {

// It starts with a zero byte, and so is no file.
sockaddr_un socketAddressOf(const QString& name) {
    sockaddr_un address{.sun_family = AF_UNIX};
    qstrncpy(&address.sun_path[1], qPrintable(name), sizeof address.sun_path - 1);
    return address;
}

std::optional<QByteArray> receiveFromOwnUser(int socket, qsizetype longest) {
    ucred peer{};
    socklen_t size = sizeof peer;
    if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid()) {
        return std::nullopt;
    }
    QByteArray bytes(longest, 0);
    const ssize_t count = recv(socket, bytes.data(), static_cast<size_t>(longest), 0);
    return count > 0 ? std::optional(bytes.first(count)) : std::nullopt;
}

} // namespace

struct QuestionPipe::State {
    Descriptor listener;
    Descriptor asker;
};

QuestionPipe::QuestionPipe(const QString& name) : state_(new State) {
    const sockaddr_un address = socketAddressOf(name);
    state_->listener.reset(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (bind(state_->listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
        listen(state_->listener.get(), 1);
    }
}

QuestionPipe::~QuestionPipe() = default;

std::optional<QByteArray> QuestionPipe::takeQuestion() {
    state_->asker.reset(accept4(state_->listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
    return receiveFromOwnUser(state_->asker.get(), longest);
}

void QuestionPipe::answer(const QByteArray& bytes) {
    send(state_->asker.get(), bytes.constData(), static_cast<size_t>(bytes.size()), MSG_NOSIGNAL);
}

std::optional<QByteArray> QuestionPipe::ask(const QString& name, const QByteArray& question) {
    const sockaddr_un address = socketAddressOf(name);
    Descriptor pipe;
    pipe.reset(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0));
    if (connect(pipe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        return std::nullopt;
    }
    send(pipe.get(), question.constData(), static_cast<size_t>(question.size()), MSG_NOSIGNAL);
    return receiveFromOwnUser(pipe.get(), longest);
}

} // namespace torchsetup
