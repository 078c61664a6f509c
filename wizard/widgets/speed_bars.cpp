#include "widgets/speed_bars.h"

#include "frame/theme.h"

#include <QPainter>

namespace torchsetup {

QString SpeedBars::caption() const {
    const double speedUp = benchmark_.gpuGflops / benchmark_.cpuGflops;
    return Text::tr("Multiplying matrices, your GPU is %1 times as fast as your CPU.")
        .arg(speedUp, 0, 'f', speedUp < 10 ? 1 : 0);
}

void SpeedBars::present(const Benchmark& benchmark) {
    benchmark_ = benchmark;
    const bool hasBoth = benchmark.cpuGflops > 0 && benchmark.gpuGflops > 0;
    setObjectName("speed");
    setAccessibleName(hasBoth ? caption() : QString());
    setFixedHeight(4 * (fontMetrics().height() + 6));
    setVisible(hasBoth);
    update();
}

void SpeedBars::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const int row = height() / 4;
    const int left = fontMetrics().horizontalAdvance("GPU") + 12;
    const int room = width() - left - fontMetrics().horizontalAdvance("  888888 GFLOPS");
    const double fastest = std::max(benchmark_.cpuGflops, benchmark_.gpuGflops);
    painter.drawText(QRect(0, 0, width(), row), Qt::AlignVCenter, caption());
    const auto drawBar = [&](int top, const QString& name, double gflops, const QColor& colour) {
        const int length = std::max(3, qRound(room * gflops / fastest));
        painter.drawText(QRect(0, top, left, row), Qt::AlignVCenter, name);
        painter.fillRect(QRect(left, top + 4, length, row - 8), colour);
        painter.drawText(QRect(left + length + 8, top, width(), row), Qt::AlignVCenter,
                         QString("%1 GFLOPS").arg(qRound(gflops)));
    };
    drawBar(row, "CPU", benchmark_.cpuGflops, Qt::gray);
    drawBar(2 * row, "GPU", benchmark_.gpuGflops, accentColour());
    painter.setOpacity(0.65);
    painter.drawText(QRect(0, 3 * row, width(), row), Qt::AlignVCenter,
                     Text::tr("One GFLOPS is a billion calculations a second."));
}

} // namespace torchsetup
