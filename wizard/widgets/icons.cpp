#include "widgets/icons.h"

#include <QDateTime>
#include <QPainter>
#include <QPainterPath>

namespace torchsetup {
namespace {

// Each is drawn on a square of this size.
constexpr double iconGrid = 24;
constexpr QRectF iconDisc(2.5, 2.5, 19, 19);

void drawLines(QPainter& painter, const QPolygonF& points) {
    painter.drawPolyline(points);
}

void drawDot(QPainter& painter, double x, double y) {
    painter.drawEllipse(QPointF(x, y), 0.3, 0.3);
}

void drawSpanner(QPainter& painter) {
    QPainterPath head;
    head.addEllipse(QPointF(0, -6), 5, 5);
    QPainterPath handle;
    handle.addRoundedRect(-2, -4, 4, 15.5, 2, 2);
    QPainterPath jaw;
    jaw.addRect(-1.9, -13, 3.8, 7);
    painter.translate(12, 12);
    painter.rotate(45);
    painter.drawPath((head + handle - jaw).simplified());
}

void drawGraphicsCard(QPainter& painter) {
    drawLines(painter, {{1, 4}, {3, 4}, {3, 21}});
    painter.drawRoundedRect(QRectF(3, 6, 20, 11), 1.5, 1.5);
    drawLines(painter, {{7, 17}, {7, 19.5}, {16, 19.5}, {16, 17}});
    for (const double x : {8.7, 17.3}) {
        painter.drawEllipse(QPointF(x, 11.5), 2.9, 2.9);
        drawDot(painter, x, 11.5);
    }
}

void drawPicture(QPainter& painter, Icon icon) {
    if (icon == Icon::Install) {
        drawLines(painter, {{12, 3}, {12, 15}});
        drawLines(painter, {{7, 10.5}, {12, 15.5}, {17, 10.5}});
        drawLines(painter, {{4, 15}, {4, 20.5}, {20, 20.5}, {20, 15}});
    } else if (icon == Icon::Steps) {
        for (const double y : {5.5, 12.0, 18.5}) {
            drawLines(painter, {{3, y}, {4.7, y + 1.7}, {7.8, y - 1.7}});
            drawLines(painter, {{11.5, y}, {21, y}});
        }
    } else if (icon == Icon::Repair) {
        drawSpanner(painter);
    } else if (icon == Icon::Stick) {
        painter.drawRoundedRect(QRectF(6.5, 9, 11, 13), 2, 2);
        drawLines(painter, {{8.3, 9}, {8.3, 2.5}, {15.7, 2.5}, {15.7, 9}});
        drawDot(painter, 10.8, 5.7);
        drawDot(painter, 13.2, 5.7);
    } else if (icon == Icon::Question) {
        painter.drawPolygon(QPolygonF{{3, 3}, {21, 3}, {21, 18}, {11, 18}, {7, 21.5}, {7, 18}, {3, 18}});
        QPainterPath mark({9.6, 8.4});
        mark.cubicTo(9.8, 5.2, 14.8, 5.4, 14.4, 8.6);
        mark.cubicTo(14.2, 10.2, 12, 10.2, 12, 12);
        painter.drawPath(mark);
        drawDot(painter, 12, 14.9);
    } else if (icon == Icon::Folders) {
        painter.drawPolygon(QPolygonF{{6, 4}, {11.5, 4}, {13.5, 6.5}, {22, 6.5}, {22, 17}, {6, 17}});
        drawLines(painter, {{2.5, 8}, {2.5, 20.5}, {18, 20.5}});
    } else if (icon == Icon::Play) {
        painter.drawPolygon(QPolygonF{{6, 3.5}, {20.5, 12}, {6, 20.5}});
    } else if (icon == Icon::Server) {
        for (const double y : {3.5, 13.5}) {
            painter.drawRoundedRect(QRectF(3, y, 18, 7), 1.5, 1.5);
            drawDot(painter, 7, y + 3.5);
        }
    } else {
        drawGraphicsCard(painter);
    }
}

// A filled shape with a sign cut into it. The sign differs too, for those who cannot tell the colours apart.
void drawBadge(QPainter& painter, Icon icon, const QColor& colour) {
    painter.setBrush(colour);
    if (icon == Icon::Warning) {
        painter.drawPolygon(QPolygonF{{12, 3}, {22, 20.5}, {2, 20.5}});
    } else {
        painter.drawEllipse(iconDisc);
    }
    painter.setPen(
        QPen(colour.lightness() > 140 ? Qt::black : Qt::white, 2.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (icon == Icon::Done) {
        drawLines(painter, {{7.5, 12.5}, {10.7, 15.5}, {16.5, 9}});
    } else if (icon == Icon::Failed) {
        drawLines(painter, {{8.5, 8.5}, {15.5, 15.5}});
        drawLines(painter, {{15.5, 8.5}, {8.5, 15.5}});
    } else if (icon == Icon::Warning) {
        drawLines(painter, {{12, 9}, {12, 13.7}});
        drawDot(painter, 12, 17.4);
    } else {
        drawLines(painter, {{12, 11.5}, {12, 16.8}});
        drawDot(painter, 12, 7.5);
    }
}

void drawRing(QPainter& painter, Icon icon, const QColor& colour) {
    painter.setOpacity(icon == Icon::Running ? 0.25 : 1);
    painter.drawEllipse(iconDisc);
    painter.setOpacity(1);
    if (icon == Icon::Skipped) {
        drawLines(painter, {{8, 12}, {16, 12}});
    } else if (icon == Icon::Running) {
        constexpr int sixteenthsPerTurn = 360 * 16;
        const auto angle = static_cast<int>(QDateTime::currentMSecsSinceEpoch() * 3 % sixteenthsPerTurn);
        painter.setPen(QPen(colour, 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawArc(iconDisc, -angle, sixteenthsPerTurn / 3);
    }
}

} // namespace

void drawIcon(QPainter& painter, const QRectF& place, Icon icon, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(place.topLeft());
    painter.scale(place.width() / iconGrid, place.height() / iconGrid);
    painter.setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::NoBrush);
    if (icon < Icon::Done) {
        drawPicture(painter, icon);
    } else if (icon < Icon::Waiting) {
        drawBadge(painter, icon, colour);
    } else {
        drawRing(painter, icon, colour);
    }
    painter.restore();
}

Icon iconOf(Tone tone) {
    return std::array{Icon::Info, Icon::Done, Icon::Warning, Icon::Failed}.at(static_cast<size_t>(tone));
}

QColor colourOf(Icon icon) {
    for (const Tone tone : {Tone::Good, Tone::Warning, Tone::Bad}) {
        if (icon == iconOf(tone)) {
            return colourOf(tone);
        }
    }
    return icon == Icon::Waiting || icon == Icon::Skipped ? QColor(Qt::gray) : accentColour();
}

IconView::IconView(int size, Icon icon) : icon_(icon) {
    setFixedSize(size, size);
}

void IconView::setIcon(Icon icon) {
    icon_ = icon;
    update();
}

void IconView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawIcon(painter, rect(), icon_, colourOf(icon_));
}

} // namespace torchsetup
