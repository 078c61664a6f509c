#include "frame/theme.h"

#include <QApplication>
#include <QStyle>
#include <QWidget>

namespace torchsetup {
namespace {

bool isDark() {
    return QApplication::palette().window().color().lightness() < 128;
}

QString tint(const QColor& colour, int alpha) {
    return QString("rgba(%1, %2, %3, %4)").arg(colour.red()).arg(colour.green()).arg(colour.blue()).arg(alpha);
}

} // namespace

QColor accentColour() {
    return isDark() ? QColor(0x4c, 0xa6, 0xff) : QColor(0x00, 0x5f, 0xb8);
}

QColor flameColour() {
    return isDark() ? QColor(0xff, 0x92, 0x4a) : QColor(0xd9, 0x53, 0x0f);
}

QColor colourOf(Tone tone) {
    switch (tone) {
    case Tone::Good:
        return isDark() ? QColor(0x6c, 0xcb, 0x5f) : QColor(0x0f, 0x7b, 0x0f);
    case Tone::Warning:
        return isDark() ? QColor(0xfc, 0xc8, 0x3c) : QColor(0xb0, 0x6a, 0x00);
    case Tone::Bad:
        return isDark() ? QColor(0xff, 0x7a, 0x85) : QColor(0xc4, 0x2b, 0x1c);
    case Tone::Plain:
        break;
    }
    return accentColour();
}

QString wizardStyleSheet() {
    const QColor text = QApplication::palette().windowText().color();
    const double size = QApplication::font().pointSizeF();
    QString sheet = QString(R"(
        QPushButton { padding: 4px 12px; min-width: 4em; }
        /* In the dark, Windows 11's style draws a disabled button brighter than the others. */
        QPushButton:disabled { background: %4; color: %3; border: 1px solid %4; border-radius: 4px; }
        QProgressBar { background: %5; border: none; border-radius: 4px; min-height: 8px; max-height: 8px; }
        QProgressBar::chunk { background: %6; border-radius: 4px; }
        /* The usual disabled colour is too faint for a reason that is there to be read. */
        QTreeWidget::item:disabled { color: %3; }
        [role=title] { font-size: %1pt; font-weight: 600; }
        [role=headline] { font-size: %2pt; font-weight: 600; }
        [role=doorTitle] { font-size: %9pt; font-weight: 600; }
        [role=strong] { font-weight: 600; }
        [role=quiet] { color: %3; }
        [role=sidebar] { background: %4; border-radius: 8px; }
        [role=stageNow] { border-radius: 5px; background: %5; }
        [role=disclosure] { border: none; color: %6; padding: 3px 0; }
        [role=main] { background: %6; color: %7; border: 2px solid %6; border-radius: 4px; padding: 3px 14px;
                      font-weight: 600; }
        [role=main]:hover, [role=main]:focus { border-color: %8; }
        [role=main]:disabled { background: %4; border-color: %4; color: %3; }
        [role=disclosure]:focus { text-decoration: underline; }
    )")
                        .arg(size * 1.75)
                        .arg(size * 1.25)
                        .arg(tint(text, 165), tint(text, 14), tint(accentColour(), 48), accentColour().name(),
                             isDark() ? "black" : "white", text.name())
                        .arg(size * 1.5);
    sheet += QString(R"(
        [role=card] { background: %1; border: 1px solid %2; border-radius: 8px; }
        [role=dropCover] { background: palette(window); border: 3px dashed %4; border-radius: 10px; color: %4; font-size: 22pt; }
        QPushButton[role=card] { padding: 0; }
        QPushButton[role=card]:hover { background: %3; }
        QPushButton[role=card]:focus { border: 2px solid %4; background: %3; }
    )")
                 .arg(isDark() ? tint(text, 14) : QString("white"), tint(text, 45), tint(accentColour(), 22),
                      accentColour().name());
    for (const Tone tone : {Tone::Plain, Tone::Good, Tone::Warning, Tone::Bad}) {
        sheet += QString("[role=banner%1] { background: %2; border: 1px solid %3; border-radius: 6px; }\n")
                     .arg(static_cast<int>(tone))
                     .arg(tint(colourOf(tone), 22), tint(colourOf(tone), 110));
    }
    // Linux's style outlines them in a darker shade, which a dark window swallows.
    if (isDark() && QApplication::style()->name() == "fusion") {
        sheet += QString(R"(
            QAbstractButton::indicator:unchecked { width: 12px; height: 12px; border: 1px solid %1; border-radius: 2px; }
            QRadioButton::indicator:unchecked { border-radius: 7px; }
        )")
                     .arg(tint(text, 165));
    }
    return sheet;
}

void setRole(QWidget* widget, const char* role) {
    widget->setProperty("role", QString(role));
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

} // namespace torchsetup
