#pragma once

#include "frame/theme.h"

#include <QWidget>

namespace torchsetup {

enum class Icon {
    Install,
    Steps,
    Repair,
    Stick,
    Question,
    Folders,
    Play,
    Server,
    Gpu,
    Done,
    Failed,
    Warning,
    Info,
    Waiting,
    Running,
    Skipped
};

// Drawn, not loaded, so that it is sharp at any scale and follows light and dark.
void drawIcon(QPainter& painter, const QRectF& place, Icon icon, const QColor& colour);
Icon iconOf(Tone tone);

// One icon, in the colour that goes with it. A screen reader passes over it.
class IconView : public QWidget {
public:
    explicit IconView(int size, Icon icon = Icon::Info);

    Icon icon() const { return icon_; }
    void setIcon(Icon icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Icon icon_;
};

QColor colourOf(Icon icon);

} // namespace torchsetup
