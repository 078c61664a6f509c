#pragma once

#include "banner.h"
#include "disclosure.h"
#include "session.h"
#include "widgets.h"
#include "worker.h"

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
    // Whether a set-up that is taken up again must stop here.
    virtual bool needsAttention() const { return false; }

    // Work that the window must not simply be closed on. `then` runs once it has stopped and cleaned up.
    virtual bool isWorking() { return false; }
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
    Worker& worker() { return worker_; }

    void add(QWidget* widget);
    void setHeading(const QString& heading, const QString& subtitle);
    // Ends this window, so that a fresh one opens on the session as it now is.
    void reopen() { static_cast<QDialog*>(wizard())->done(reopenWizard); }
    // Whether the main button may be pressed.
    void setReady(bool isReady);

private:
    Session& session_;
    Worker worker_;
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
Page* newOfflinePage(Session& session);
Page* newBundlePage(Session& session);
Page* newGpuPage(Session& session);
Page* newDriverPage(Session& session);
Page* newVersionPage(Session& session);
Page* newLocationPage(Session& session);
Page* newEnvironmentPage(Session& session);
Page* newCheckupPage(Session& session);
Page* newDonePage(Session& session);
Page* newExplainPage(Session& session);

} // namespace torchsetup
