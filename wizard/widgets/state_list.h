#pragma once

#include "doctor/verification.h"
#include "plan/progress.h"
#include "widgets/basics.h"
#include "widgets/icons.h"

#include <QProgressBar>

namespace torchsetup {

// Lines behind an icon for their state: the steps of a plan, or the checks of a verification.
class StateList : public QWidget {
public:
    StateList();

    void present(const std::vector<Check>& checks);
    // A step that is downloading has a bar of its own.
    void present(Progress& progress);

private:
    struct Row {
        QWidget* whole;
        IconView* icon;
        QLabel* text;
        QLabel* amount;
        QProgressBar* bar;
    };

    void resizeTo(size_t count);
    static void setLine(const Row& row, Icon icon, const QString& text);

    std::vector<Row> rows_;
};

} // namespace torchsetup
