#include "widgets/disclosure.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QTimer>

namespace torchsetup {
namespace {

// Its top wins, where all of it does not fit.
void scrollIntoView(const QWidget* widget) {
    for (QWidget* outer = widget->parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* scroller = qobject_cast<QScrollArea*>(outer)) {
            const int top = widget->mapTo(scroller->widget(), QPoint()).y();
            scroller->ensureVisible(0, top + widget->height(), 0, 0);
            scroller->ensureVisible(0, top, 0, 0);
        }
    }
}

} // namespace

Disclosure::Disclosure(const QString& title, const QString& objectName, QWidget* content) {
    button_->setText(title);
    button_->setObjectName(objectName);
    button_->setProperty("role", "disclosure");
    button_->setCheckable(true);
    button_->setFocusPolicy(Qt::StrongFocus);
    button_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button_->setArrowType(Qt::RightArrow);
    button_->setIconSize({10, 10});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(button_);
    layout->addWidget(content);
    content->hide();
    connect(button_, &QToolButton::toggled, this, [this, content](bool isOpen) {
        button_->setArrowType(isOpen ? Qt::DownArrow : Qt::RightArrow);
        content->setVisible(isOpen);
        // Once the page has been laid out again.
        QTimer::singleShot(std::chrono::milliseconds(20), this, [this] { scrollIntoView(this); });
    });
}

} // namespace torchsetup
