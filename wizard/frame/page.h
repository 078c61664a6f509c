#pragma once

#include "frame/background_job.h"
#include "frame/session.h"
#include "frame/wizard_frontend.h"
#include "widgets/banner.h"
#include "widgets/basics.h"
#include "widgets/disclosure.h"
#include "widgets/inputs.h"

#include <QScrollArea>
#include <QTimer>
#include <QWizardPage>

namespace torchsetup {

// The frame of every page: a title, one line below it, and content that scrolls when the window is small.
class Page : public QWizardPage {
public:
    Page(Session& session, const QString& heading, const QString& subtitle);

    QString heading() const { return heading_->text(); }
    bool isComplete() const override { return isReady_; }
    void initializePage() override;

    // Called on every arrival, by Back too.
    virtual void enter() {}
    virtual void leave();
    // Files and folders that were dropped on the window.
    virtual void takeDropped(const QStringList& paths);
    // Whether a set-up that is taken up again must stop here.
    virtual bool needsAttention() const { return false; }

    // Work that the window must not simply be closed on. `then` runs once it has stopped and cleaned up.
    virtual bool isWorking() const { return frontend_.isRunning(); }
    virtual QString costOfStopping() const;
    virtual void stopWork(std::function<void()> then);

protected:
    // What the page does when an answer has changed, or to see whether an obstacle is gone.
    virtual void check() { enter(); }
    void checkSoon();
    void checkAgainIn(std::chrono::milliseconds delay) { recheckTimer_.start(delay); }
    // Inside a check that the user did not cause, which should not make the page flicker.
    bool isRechecking() const { return isRechecking_; }
    // True when someone was waiting for that.
    bool workHasEnded();

    Session& session() const { return session_; }
    const Catalog& catalog() const { return session_.catalog; }
    MachineProfile machine() const { return session_.machine.value_or(MachineProfile()); }
    BackgroundJob& job() { return job_; }
    WizardFrontend& frontend() { return frontend_; }
    // One whose suggestions have a button, where the wizard can follow them.
    Banner* newBannerWithActions();
    virtual Banner::Action actionFor(const Suggestion& suggestion);
    // After a suggestion has changed the request.
    virtual void requestChanged() { check(); }

    void add(QWidget* widget);
    // It then takes the height that the others leave.
    void letGrow(QWidget* widget);
    void setHeading(const QString& heading, const QString& subtitle);
    // Ends this window, so that a fresh one opens on the session as it now is.
    void reopen() { static_cast<QDialog*>(wizard())->done(reopenWizard); }
    // Begins another flow from the first page. The pages before `skipsTo` are passed as soon as they are ready.
    void startFlow(Goal goal, std::optional<PageId> skipsTo = {});
    // A project goes on at once: to its plan or, where it is set up already, to its run.
    void takeDroppedAndGoOn(const QStringList& paths);
    QPushButton* newLanguageButton();
    // From the one page that confirms, over to those that offer every choice.
    void switchToEachStep(PageId page);
    // Whether the main button may be pressed.
    void setReady(bool isReady);

private:
    Session& session_;
    BackgroundJob job_;
    WizardFrontend frontend_;
    QLabel* heading_;
    QLabel* subtitle_;
    QScrollArea* scroller_;
    QVBoxLayout* content_;
    bool isReady_ = true;
    bool isRechecking_ = false;
    QTimer editTimer_;
    QTimer recheckTimer_;
    std::function<void()> afterWork_;
};

// The pages, one file each.
Page* newWelcomePage(Session& session);
Page* newRemotePage(Session& session);
Page* newProjectPage(Session& session);
Page* newHomePage(Session& session);
Page* newActionPage(Session& session);
Page* newConfirmPage(Session& session);
Page* newOfflinePage(Session& session);
Page* newBundlePage(Session& session);
Page* newLibTorchPage(Session& session);
Page* newGpuPage(Session& session);
Page* newDriverPage(Session& session);
Page* newVersionPage(Session& session);
Page* newReviewPage(Session& session);
Page* newEnvironmentPage(Session& session);
Page* newCheckPage(Session& session);
Page* newProgressPage(Session& session);
Page* newDonePage(Session& session);
Page* newRunPage(Session& session);
Page* newExplainPage(Session& session);
Page* newSelfTestPage(Session& session);

} // namespace torchsetup
