#include "system/question_pipe.h"

#include <windows.h>

namespace torchsetup {
namespace {

std::wstring pipePathOf(const QString& name) {
    return LR"(\\.\pipe\)" + name.toStdWString();
}

} // namespace

struct QuestionPipe::State {
    HANDLE pipe = INVALID_HANDLE_VALUE;
};

// By Windows' default rights only this user and administrators can write a question.
QuestionPipe::QuestionPipe(const QString& name) : state_(new State) {
    state_->pipe =
        CreateNamedPipeW(pipePathOf(name).c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_TYPE_MESSAGE | PIPE_READMODE_MESSAGE | PIPE_NOWAIT | PIPE_REJECT_REMOTE_CLIENTS, 1,
                         longest, longest, 0, nullptr);
}

QuestionPipe::~QuestionPipe() {
    CloseHandle(state_->pipe);
}

std::optional<QByteArray> QuestionPipe::takeQuestion() {
    // An asker that has had its answer and left must be let go, before the next can come.
    if (!ConnectNamedPipe(state_->pipe, nullptr) && GetLastError() == ERROR_NO_DATA) {
        DisconnectNamedPipe(state_->pipe);
    }
    QByteArray bytes(longest, 0);
    DWORD count = 0;
    return ReadFile(state_->pipe, bytes.data(), longest, &count, nullptr) && count > 0
               ? std::optional(bytes.first(count))
               : std::nullopt;
}

void QuestionPipe::answer(const QByteArray& bytes) {
    DWORD count = 0;
    WriteFile(state_->pipe, bytes.constData(), static_cast<DWORD>(bytes.size()), &count, nullptr);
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
