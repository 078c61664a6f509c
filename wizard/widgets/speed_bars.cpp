#include "widgets/speed_bars.h"

#include "base/text.h"
#include "frame/theme.h"

#include <QPainter>

namespace torchsetup {
namespace {

constexpr int speedMargin = 12;

} // namespace

QString SpeedBars::speedUp() const {
    const double times = benchmark_.gpuGflops / benchmark_.cpuGflops;
    return QString::number(times, 'f', times < 10 ? 1 : 0);
}

QString SpeedBars::caption() const {
    return Text::tr("Multiplying matrices, your GPU is %1 times as fast as your CPU.").arg(speedUp());
}

void SpeedBars::present(const Benchmark& benchmark) {
    benchmark_ = benchmark;
    const bool hasBoth = benchmark.cpuGflops > 0 && benchmark.gpuGflops > 0;
    setObjectName("speed");
    setAccessibleName(hasBoth ? caption() : QString());
    setToolTip(Text::tr("One GFLOPS is a billion calculations a second."));
    setFixedHeight(3 * (fontMetrics().height() + 7) + 2 * speedMargin);
    setVisible(hasBoth);
    setRole(this, "card");
    update();
}

void SpeedBars::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRect area = rect().marginsRemoved(QMargins() + speedMargin);

    QFont large = font();
    large.setPointSizeF(2.8 * large.pointSizeF());
    large.setBold(true);
    const QString figure = speedUp() + u'×';
    const int figureWidth = QFontMetrics(large).horizontalAdvance(figure) + 3 * speedMargin;
    painter.save();
    painter.setFont(large);
    painter.setPen(flameColour());
    painter.drawText(area.adjusted(speedMargin / 2, 0, 0, 0), Qt::AlignVCenter, figure);
    painter.restore();
    area.setLeft(area.left() + figureWidth);

    const int row = area.height() / 3;
    const int left = area.left() + fontMetrics().horizontalAdvance("GPU") + speedMargin;
    const int room = area.right() - left - fontMetrics().horizontalAdvance("  888888 GFLOPS");
    const double fastest = std::max(benchmark_.cpuGflops, benchmark_.gpuGflops);
    painter.drawText(QRect(area.left(), area.top(), area.width(), row), Qt::AlignVCenter,
                     fontMetrics().elidedText(caption(), Qt::ElideRight, area.width()));
    const auto drawBar = [&](int top, const QString& name, double gflops, const QColor& colour) {
        const int length = std::max(4, qRound(room * gflops / fastest));
        painter.drawText(QRect(area.left(), top, left, row), Qt::AlignVCenter, name);
        painter.drawText(QRect(left + length + 8, top, width(), row), Qt::AlignVCenter,
                         QString("%1 GFLOPS").arg(qRound(gflops)));
        painter.save();
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(QRect(left, top + 4, length, row - 8), 3, 3);
        painter.restore();
    };
    drawBar(area.top() + row, "CPU", benchmark_.cpuGflops, Qt::gray);
    drawBar(area.top() + 2 * row, "GPU", benchmark_.gpuGflops, flameColour());
}

} // namespace torchsetup
