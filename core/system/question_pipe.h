#pragma once

#include <QByteArray>
#include <QString>

#include <memory>
#include <optional>

namespace torchsetup {

// Lets another program of this user ask us something. Neither the question nor the answer touches the disk.
class QuestionPipe {
public:
    // The name must be one that nobody can guess.
    explicit QuestionPipe(const QString& name);
    ~QuestionPipe();
    Q_DISABLE_COPY_MOVE(QuestionPipe)

    // Never waits for one to come.
    std::optional<QByteArray> takeQuestion();
    void answer(const QByteArray& bytes);

    // The other side. It waits for the answer, and gives nothing when the pipe closes first.
    static std::optional<QByteArray> ask(const QString& name, const QByteArray& question);

private:
    static constexpr qsizetype longest = 16384;

    struct State;
    std::unique_ptr<State> state_;
};

} // namespace torchsetup
