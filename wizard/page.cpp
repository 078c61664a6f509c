#include "page.h"

#include <QScrollArea>

namespace torchsetup {

Page::Page(Session& session, const QString& heading, const QString& subtitle)
    : session_(session), worker_(session.log), heading_(newLabel(heading, "title")),
      subtitle_(newLabel(subtitle, "quiet")), content_(new QVBoxLayout) {
    content_->setContentsMargins(0, 6, 6, 0);
    content_->setSpacing(10);
    content_->addStretch();
    auto* inner = new QWidget;
    inner->setLayout(content_);
    auto* scroller = new QScrollArea;
    scroller->setWidget(inner);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* frame = new QVBoxLayout(this);
    frame->setContentsMargins(14, 4, 0, 0);
    frame->addWidget(heading_);
    frame->addWidget(subtitle_);
    frame->addWidget(scroller, 1);
}

void Page::add(QWidget* widget) {
    content_->insertWidget(content_->count() - 1, widget);
}

void Page::setHeading(const QString& heading, const QString& subtitle) {
    heading_->setText(heading);
    subtitle_->setText(subtitle);
}

void Page::setReady(bool isReady) {
    // A disabled main button would pass the focus, and with it Enter, to Back or Cancel.
    if (!isReady && isVisible() && !isAncestorOf(window()->focusWidget())) {
        setFocus();
    }
    isReady_ = isReady;
    emit completeChanged();
}

} // namespace torchsetup
