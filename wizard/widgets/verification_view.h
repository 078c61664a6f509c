#pragma once

#include "frame/session.h"
#include "widgets/banner.h"
#include "widgets/basics.h"
#include "widgets/state_list.h"

namespace torchsetup {

class SpeedBars;

// The verdict on an environment, its causes and speed, and each check one click away.
class VerificationView : public QWidget {
public:
    explicit VerificationView(Session& session);
    void present(const HealthCheck& health);
    // Goes between the verdict and the details.
    void insert(QWidget* widget);

private:
    std::optional<HealthCheck> health_;
    QVBoxLayout* layout_;
    Banner* verdict_ = new Banner;
    Banner* more_ = new Banner;
    SpeedBars* speed_;
    StateList* checks_ = new StateList;
    QPushButton* copyReport_;
};

QString describeCause(const Cause& cause);
// For a cause other than the likeliest.
QString alsoPossible(const Cause& cause);

} // namespace torchsetup
