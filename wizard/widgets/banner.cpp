#include "widgets/banner.h"

#include "base/credentials.h"
#include "base/text.h"
#include "widgets/disclosure.h"
#include "widgets/suggestion_button.h"

#include <QVBoxLayout>
#include <ranges>

namespace torchsetup {

Banner::Banner(ActionFor actionFor)
    : actionFor_(std::move(actionFor)), details_(new Disclosure(Text::tr("Details"), "details", detail_)),
      retryRow_(newRow({newButton(Text::tr("&Try again"), "tryAgain", [this] { retry_(); })}, true)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 10, 14, 10);
    row->setSpacing(10);
    row->addWidget(icon_, 0, Qt::AlignTop);
    auto* layout = new QVBoxLayout;
    layout->setSpacing(6);
    row->addLayout(layout, 1);
    for (QWidget* widget : QList<QWidget*>{headline_, body_, lines_, retryRow_, details_}) {
        layout->addWidget(widget);
    }
    hide();
}

void Banner::present(Tone tone, const QString& headline, const QString& body) {
    retryRow_->hide();
    details_->hide();
    setTexts(tone, headline, body);
}

void Banner::present(const Error& error, Action retry) {
    std::vector<Line> lines;
    for (const Suggestion& way : error.waysOut()) {
        lines.push_back({lines.empty() ? way.text : Text::tr("Or:") + Text::gap() + way.text, way});
    }
    setTexts(error.isCancelled() || error.code == "choose-sub-project" ? Tone::Plain : Tone::Bad, error.message, {},
             lines);
    retry_ = std::move(retry);
    retryRow_->setVisible(retry_ && error.canTryAgain());
    constexpr qsizetype longestDetail = 1500;
    detail_->setText(withoutCredentials(error.detail).trimmed().right(longestDetail));
    details_->setVisible(!detail_->text().isEmpty());
}

void Banner::present(const std::vector<Note>& notes) {
    std::vector<Line> lines;
    bool warns = false;
    for (const Note& note : notes) {
        const Suggestion first = note.suggestions.empty() ? Suggestion() : note.suggestions.front();
        if (const Line line{QString(note.message + Text::gap() + first.text).trimmed(), first};
            std::ranges::count(lines, line) == 0) {
            lines.push_back(line);
            for (const Suggestion& way : note.suggestions | std::views::drop(1)) {
                lines.push_back({Text::tr("Or:") + Text::gap() + way.text, way});
            }
        }
        warns = warns || note.level != Note::Level::Info;
    }
    retryRow_->hide();
    details_->hide();
    setTexts(warns ? Tone::Warning : Tone::Plain, {}, {}, lines, lines.size() > 1);
}

// A screenshot must show no password.
void Banner::setTexts(Tone tone, const QString& headline, const QString& body, const std::vector<Line>& lines,
                      bool hasBullets) {
    setRole(this, qPrintable("banner" + QString::number(static_cast<int>(tone))));
    icon_->setIcon(iconOf(tone));
    // A whole sentence in large type would shout.
    setRole(headline_, headline.size() > 64 ? "strong" : "headline");
    headline_->setText(withoutCredentials(headline));
    headline_->setVisible(!headline.isEmpty());
    body_->setText(withoutCredentials(body));
    body_->setVisible(!body.isEmpty());
    // A page that checks again by itself must not take a button from under the pointer.
    if (lines != shownLines_) {
        setLines(lines, hasBullets);
    }
    lines_->setVisible(!lines.empty());
    QStringList all{headline, body};
    for (const Line& line : lines) {
        all << line.text;
    }
    setAccessibleName(withoutCredentials(all.join(' ')).trimmed());
    setVisible(!accessibleName().isEmpty());
}

void Banner::setLines(const std::vector<Line>& lines, bool hasBullets) {
    shownLines_ = lines;
    removeChildren(lines_);
    for (const Line& line : lines) {
        QWidget* row = newRow({newLabel(withoutCredentials(line.text))});
        auto* layout = static_cast<QBoxLayout*>(row->layout());
        if (hasBullets) {
            layout->insertWidget(0, newLabel("•"), 0, Qt::AlignTop);
        }
        if (const Action action = actionFor_(line.suggestion)) {
            QPushButton* button = newButton(buttonTextOf(line.suggestion), "follow-" + line.suggestion.option, action);
            button->setAccessibleDescription(withoutCredentials(line.suggestion.text));
            layout->addWidget(button, 0, Qt::AlignTop);
        }
        lines_->layout()->addWidget(row);
    }
}

} // namespace torchsetup
