#pragma once

#include "base/result.h"
#include "theme.h"
#include "widgets.h"

namespace torchsetup {

// A coloured box with a headline and a few sentences.
class Banner : public QFrame {
public:
    Banner();
    void present(Tone tone, const QString& headline, const QString& body = {});
    // Its raw detail is one click away, and with `retry` it has a button to try again.
    void present(const Error& error, std::function<void()> retry = {});
    void present(const std::vector<Note>& notes);

private:
    void setTexts(Tone tone, const QString& headline, const QString& body);

    QLabel* headline_ = newLabel({}, "headline");
    QLabel* body_ = newLabel();
    QList<QWidget*> points_; // several notes, in place of the body
    QLabel* detail_ = newLabel({}, "quiet");
    QWidget* details_;
    std::function<void()> retry_;
    QWidget* retryRow_;
};

} // namespace torchsetup
