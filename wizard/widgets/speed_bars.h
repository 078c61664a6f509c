#pragma once

#include "doctor/verification.h"

#include <QFrame>

namespace torchsetup {

// The CPU's and the GPU's speed as two bars, with the speed-up. Hidden unless both were measured.
class SpeedBars : public QFrame {
public:
    void present(const Benchmark& benchmark);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString speedUp() const;
    QString caption() const;

    Benchmark benchmark_;
};

} // namespace torchsetup
