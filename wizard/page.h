#pragma once

#include "session.h"
#include "widgets.h"
#include "worker.h"

#include <QWizardPage>

namespace torchsetup {

enum PageId : int {
    WelcomeId,
    GpuId,
    DriverId,
    VersionId,
    LocationId,
    EnvironmentId,
    CheckupId,
    WorkId,
    DoneId,
    ExplainId
};

// The frame of every page: a title, one line below it, and content that scrolls when the window is small.
class Page : public QWizardPage {
public:
    Page(Session& session, const QString& heading, const QString& subtitle);

    QString heading() const { return heading_->text(); }
    bool isComplete() const override { return isReady_; }

    // Called on every arrival, by Back too.
    virtual void enter() {}
    virtual void leave() { worker_.drop(); }

protected:
    Session& session() const { return session_; }
    Worker& worker() { return worker_; }

    void add(QWidget* widget);
    void setHeading(const QString& heading, const QString& subtitle);
    // Whether the main button may be pressed.
    void setReady(bool isReady);

private:
    Session& session_;
    Worker worker_;
    QLabel* heading_;
    QLabel* subtitle_;
    QVBoxLayout* content_;
    bool isReady_ = true;
};

// The pages, one file each.
Page* newWelcomePage(Session& session);
Page* newGpuPage(Session& session);
Page* newDriverPage(Session& session);
Page* newVersionPage(Session& session);
Page* newLocationPage(Session& session);
Page* newEnvironmentPage(Session& session);
Page* newCheckupPage(Session& session);
Page* newDonePage(Session& session);
Page* newExplainPage(Session& session);

} // namespace torchsetup
