#include "widgets/basics.h"

#include "base/text.h"

#include <QApplication>
#include <QClipboard>
#include <QTimer>

namespace torchsetup {

QLabel* newLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // a long path must not widen the page
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    if (role != nullptr) {
        label->setProperty("role", QString(role));
    }
    return label;
}

QPlainTextEdit* newTextView(const QString& accessibleName, int height) {
    auto* view = new QPlainTextEdit;
    view->setReadOnly(true);
    view->setTabChangesFocus(true);
    view->setAccessibleName(accessibleName);
    view->setFixedHeight(height);
    return view;
}

QPushButton* newButton(const QString& text, const QString& objectName, const std::function<void()>& clicked) {
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false); // Enter belongs to the main button
    QObject::connect(button, &QPushButton::clicked, button, clicked);
    return button;
}

QProgressBar* newBusyBar() {
    auto* bar = new QProgressBar;
    bar->setRange(0, 0);
    bar->setTextVisible(false);
    bar->setAccessibleName(Text::tr("Progress"));
    return bar;
}

QWidget* newRow(const QList<QWidget*>& widgets, bool packed) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (QWidget* widget : widgets) {
        layout->addWidget(widget, !packed && widget == widgets.first() ? 1 : 0);
    }
    if (packed) {
        layout->addStretch();
    }
    return row;
}

QWidget* newColumn(const QList<QWidget*>& widgets) {
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    return column;
}

void removeChildren(QWidget* parent) {
    for (QWidget* child : parent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        child->hide();
        child->setParent(nullptr);
        child->deleteLater();
    }
}

void copyToClipboard(const QString& text, QPushButton* button) {
    QApplication::clipboard()->setText(text);
    if (const QString label = button->text(); label != Text::tr("Copied")) {
        button->setText(Text::tr("Copied"));
        QTimer::singleShot(std::chrono::seconds(2), button, [button, label] { button->setText(label); });
    }
}

QString numbered(const QStringList& lines) {
    QStringList all;
    for (const QString& line : lines) {
        all << QString("  %1.  %2").arg(all.size() + 1).arg(line);
    }
    return all.join('\n');
}

QString numberedSteps(const std::vector<StepInfo>& steps) {
    QStringList lines;
    for (const StepInfo& step : steps) {
        lines << step.summary;
    }
    return numbered(lines);
}

} // namespace torchsetup
