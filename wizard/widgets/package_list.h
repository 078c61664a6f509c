#pragma once

#include "operations/plan_view.h"

#include <QPlainTextEdit>

namespace torchsetup {

// Every package of a plan, folded away. It is hidden while the plan has none.
class PackageList : public QWidget {
public:
    PackageList();
    void present(const PlanView& view);

private:
    QPlainTextEdit* lines_;
};

} // namespace torchsetup
