#include "system/question_pipe.h"

#include <windows.h>

#include <utility>

namespace torchsetup {
namespace {

std::wstring pipePathOf(const QString& name) {
    return LR"(\\.\pipe\)" + name.toStdWString();
}

} // namespace

struct QuestionPipe::State {
    QString name;
    HANDLE pipe = INVALID_HANDLE_VALUE;

    // By Windows' default rights only this user and administrators can write a question.
    HANDLE listen(DWORD flags) const {
        return CreateNamedPipeW(pipePathOf(name).c_str(), PIPE_ACCESS_DUPLEX | flags,
                                PIPE_TYPE_MESSAGE | PIPE_READMODE_MESSAGE | PIPE_NOWAIT | PIPE_REJECT_REMOTE_CLIENTS,
                                PIPE_UNLIMITED_INSTANCES, longest, longest, 0, nullptr);
    }
};

QuestionPipe::QuestionPipe(const QString& name) : state_(new State{name}) {
    state_->pipe = state_->listen(FILE_FLAG_FIRST_PIPE_INSTANCE);
}

QuestionPipe::~QuestionPipe() {
    CloseHandle(state_->pipe);
}

std::optional<QByteArray> QuestionPipe::takeQuestion() {
    QByteArray bytes(longest, 0);
    DWORD count = 0;
    return ReadFile(state_->pipe, bytes.data(), longest, &count, nullptr) && count > 0
               ? std::optional(bytes.first(count))
               : std::nullopt;
}

void QuestionPipe::answer(const QByteArray& bytes) {
    // Each asker has an instance of its own, and the next one is there before this asker can go on.
    HANDLE asker = std::exchange(state_->pipe, state_->listen(0));
    DWORD count = 0;
    WriteFile(asker, bytes.constData(), static_cast<DWORD>(bytes.size()), &count, nullptr);
    CloseHandle(asker);
}

std::optional<QByteArray> QuestionPipe::ask(const QString& name, const QByteArray& question) {
    constexpr DWORD millisecondsForTurn = 10'000;
    QByteArray asked = question;
    QByteArray bytes(longest, 0);
    DWORD count = 0;
    return CallNamedPipeW(pipePathOf(name).c_str(), asked.data(), static_cast<DWORD>(asked.size()), bytes.data(),
                          longest, &count, millisecondsForTurn)
               ? std::optional(bytes.first(count))
               : std::nullopt;
}

} // namespace torchsetup
