#pragma once

#include "frame/page.h"
#include "frame/sidebar.h"

#include <QWizard>

namespace torchsetup {

// The window: its pages, its sidebar, and what dropping on it or closing it does.
class Wizard : public QWizard {
public:
    // The session must outlive the wizard, whose workers log to it.
    explicit Wizard(Session& session);

    int nextId() const override;
    void reject() override;
    // Files, folders and addresses that were dropped on the window, or on the program's icon.
    void takeDropped(const QStringList& paths) { present_->takeDropped(paths); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void arrive();
    void showStages();
    void skipIfReady();
    bool isWorking() const { return present_ != nullptr && present_->isWorking(); }
    void askToStop(const std::function<void()>& then);

    Session& session_;

    Page* present_ = nullptr;
    Sidebar* sidebar_ = new Sidebar;
    QLabel* dropCover_ = newLabel(Text::tr("Drop it here"), "dropCover");
};

} // namespace torchsetup
