#include "widgets/plan_table.h"

#include "base/credentials.h"
#include "base/text.h"
#include "frame/theme.h"
#include "widgets/basics.h"

#include <QGridLayout>

namespace torchsetup {

PlanTable::PlanTable() {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 10, 14, 10);
    grid->setHorizontalSpacing(18);
    grid->setColumnStretch(1, 1);
    setObjectName("planTable");
    setRole(this, "card");
    hide();
}

void PlanTable::present(const PlanView& view, const QString& computer) {
    removeChildren(this);
    auto rows = view.summary();
    if (!computer.isEmpty()) {
        rows.insert(rows.begin(), {Text::tr("Computer"), computer});
    }
    int row = 0;
    for (const auto& [name, text] : rows) {
        QLabel* heading = newLabel(name, "quiet");
        heading->setWordWrap(false);
        heading->setMinimumWidth(0);
        static_cast<QGridLayout*>(layout())->addWidget(heading, row, 0, Qt::AlignTop);
        static_cast<QGridLayout*>(layout())->addWidget(
            newLabel(withoutCredentials(text), text == view.title ? "strong" : ""), row++, 1);
    }
    show();
}

} // namespace torchsetup
