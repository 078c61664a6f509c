#include "banner.h"

#include "base/credentials.h"
#include "base/text.h"
#include "disclosure.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

// A hint at a command-line option means nothing here, and a screenshot must show no password.
QString forDisplay(const QString& text) {
    static const QRegularExpression option(R"( ?[(（]--[^)）]*[)）])");
    return withoutCredentials(text).remove(option);
}

QWidget* newBulletPoint(const QString& text) {
    QWidget* row = newRow({newLabel(text)});
    static_cast<QBoxLayout*>(row->layout())->insertWidget(0, newLabel("•"), 0, Qt::AlignTop);
    return row;
}

} // namespace

Banner::Banner()
    : details_(new Disclosure(Text::tr("Details"), "details", detail_)),
      retryRow_(newRow({newButton(Text::tr("&Try again"), "tryAgain", [this] { retry_(); })}, true)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 10, 14, 10);
    layout->addWidget(headline_);
    layout->addWidget(body_);
    layout->addWidget(retryRow_);
    layout->addWidget(details_);
    hide();
}

void Banner::present(Tone tone, const QString& headline, const QString& body) {
    retryRow_->hide();
    details_->hide();
    setTexts(tone, headline, body);
}

void Banner::setTexts(Tone tone, const QString& headline, const QString& body) {
    setRole(this, qPrintable("banner" + QString::number(static_cast<int>(tone))));
    // A whole sentence in large type would shout.
    setRole(headline_, headline.size() > 64 ? "strong" : "headline");
    headline_->setText(forDisplay(headline));
    headline_->setVisible(!headline.isEmpty());
    qDeleteAll(std::exchange(points_, {}));
    body_->setText(forDisplay(body));
    body_->setVisible(!body.isEmpty());
    setAccessibleName(headline_->text() + ' ' + body_->text());
    setVisible(!headline.isEmpty() || !body.isEmpty());
}

void Banner::present(const Error& error, std::function<void()> retry) {
    setTexts(error.isCancelled() ? Tone::Plain : Tone::Bad, error.message, error.next);
    retry_ = std::move(retry);
    retryRow_->setVisible(static_cast<bool>(retry_));
    constexpr qsizetype longestDetail = 1500;
    detail_->setText(withoutCredentials(error.detail).trimmed().right(longestDetail));
    details_->setVisible(!detail_->text().isEmpty());
}

void Banner::present(const std::vector<Note>& notes) {
    QStringList lines;
    bool warns = false;
    for (const Note& note : notes) {
        lines << note.message;
        warns = warns || note.level != Note::Level::Info;
    }
    lines.removeDuplicates();
    present(warns ? Tone::Warning : Tone::Plain, {}, lines.join('\n'));
    if (lines.size() > 1) {
        body_->hide();
        for (const QString& line : lines) {
            layout()->addWidget(points_.emplace_back(newBulletPoint(forDisplay(line))));
        }
    }
}

} // namespace torchsetup
