#pragma once

#include <QToolButton>

namespace torchsetup {

// Folds away what a beginner need not see.
class Disclosure : public QWidget {
public:
    Disclosure(const QString& title, const QString& objectName, QWidget* content);
};

} // namespace torchsetup
