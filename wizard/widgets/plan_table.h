#pragma once

#include "operations/plan_view.h"

#include <QFrame>

namespace torchsetup {

// The few facts of a plan that a user must see.
class PlanTable : public QFrame {
public:
    PlanTable();

    // `computer` is empty for this one.
    void present(const PlanView& view, const QString& computer);
};

} // namespace torchsetup
