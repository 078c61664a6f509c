#pragma once

#include "work_page.h"

#include <QWizard>

namespace torchsetup {

class Wizard : public QWizard {
public:
    // The session must outlive the wizard, whose workers log to it.
    explicit Wizard(Session& session);

    void reject() override;

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void arrive();
    void showStages();
    void askToStop(const std::function<void()>& then);

    Session& session_;
    WorkPage* workPage_;
    Page* present_ = nullptr;
    QList<QLabel*> stages_;
};

} // namespace torchsetup
