#include "widgets/disclosure.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QTimer>

namespace torchsetup {
namespace {

// If the widget is taller than the view, its top is shown.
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
    auto* button = new QToolButton;
    button->setText(title);
    button->setObjectName(objectName);
    button->setProperty("role", "disclosure");
    button->setCheckable(true);
    button->setFocusPolicy(Qt::StrongFocus);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setArrowType(Qt::RightArrow);
    button->setIconSize({10, 10});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(button);
    layout->addWidget(content);
    content->hide();
    connect(button, &QToolButton::toggled, this, [this, button, content](bool isOpen) {
        button->setArrowType(isOpen ? Qt::DownArrow : Qt::RightArrow);
        content->setVisible(isOpen);
        // Once the page has been laid out again.
        QTimer::singleShot(std::chrono::milliseconds(20), this, [this] { scrollIntoView(this); });
    });
}

} // namespace torchsetup
