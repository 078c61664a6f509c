#pragma once

#include "frame/flows.h"
#include "widgets/basics.h"
#include "widgets/icons.h"

#include <QFrame>

namespace torchsetup {

// The logo, and how far the user has come.
class Sidebar : public QFrame {
public:
    Sidebar();

    void present(const QList<Stage>& stages, int currentPage, const QString& computer);

private:
    struct Row {
        QFrame* whole;
        IconView* icon;
        QLabel* name;
    };

    std::vector<Row> rows_;
    QLabel* computer_;
};

} // namespace torchsetup
