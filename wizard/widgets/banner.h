#pragma once

#include "base/result.h"
#include "frame/theme.h"
#include "widgets/basics.h"
#include "widgets/icons.h"

#include <QFrame>

namespace torchsetup {

// A coloured box with a headline and a few sentences.
class Banner : public QFrame {
public:
    using Action = std::function<void()>;
    // What follows a suggestion; empty where only the user can.
    using ActionFor = std::function<Action(const Suggestion&)>;

    explicit Banner(ActionFor actionFor = [](const Suggestion&) { return Action(); });

    void present(Tone tone, const QString& headline, const QString& body = {});
    // Its raw detail is one click away, and with `retry` it has a button to try again.
    void present(const Error& error, Action retry = {});
    void present(const std::vector<Note>& notes);

private:
    // A paragraph below the body, with a button if its suggestion can be followed.
    struct Line {
        QString text;
        Suggestion suggestion;

        bool operator==(const Line&) const = default;
    };

    void setTexts(Tone tone, const QString& headline, const QString& body, const std::vector<Line>& lines = {},
                  bool hasBullets = false);
    void setLines(const std::vector<Line>& lines, bool hasBullets);

    ActionFor actionFor_;
    IconView* icon_ = new IconView(20);
    QLabel* headline_ = newLabel({}, "headline");
    QLabel* body_ = newLabel();
    std::vector<Line> shownLines_;
    QWidget* lines_ = newColumn({});
    QLabel* detail_ = newLabel({}, "quiet");
    QWidget* details_;
    Action retry_;
    QWidget* retryRow_;
};

} // namespace torchsetup
