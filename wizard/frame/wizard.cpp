#include "frame/wizard.h"

#include <QCloseEvent>
#include <QMessageBox>
#include <QMimeData>

namespace torchsetup {

Wizard::Wizard(Session& session) : session_(session) {
    setWizardStyle(ClassicStyle);
    setOptions(NoBackButtonOnStartPage | NoCancelButtonOnLastPage);
    setStyleSheet(wizardStyleSheet());
    setWindowIcon(QIcon(":/icons/torch-setup.png"));
    setWindowFlags(Qt::Window); // a dialog cannot be minimised, and this one may run for an hour
    setButtonText(BackButton, Text::tr("&Back"));
    setButtonText(NextButton, Text::tr("&Next"));
    setButtonText(CommitButton, Text::tr("&Next"));
    setButtonText(FinishButton, Text::tr("&Finish"));
    setButtonText(CancelButton, Text::tr("Cancel"));

    for (const WizardButton main : {NextButton, CommitButton, FinishButton}) {
        setRole(button(main), "main");
    }

    setSideWidget(sidebar_);

    setPage(WelcomeId, newWelcomePage(session));
    setPage(RemoteId, newRemotePage(session));
    setPage(ProjectId, newProjectPage(session));
    setPage(HomeId, newHomePage(session));
    setPage(ActionId, newActionPage(session));
    setPage(ConfirmId, newConfirmPage(session));
    setPage(OfflineId, newOfflinePage(session));
    setPage(BundleId, newBundlePage(session));
    setPage(LibTorchId, newLibTorchPage(session));
    setPage(GraphicsId, newGpuPage(session));
    setPage(DriverId, newDriverPage(session));
    setPage(VersionId, newVersionPage(session));
    setPage(ReviewId, newReviewPage(session));
    setPage(EnvironmentId, newEnvironmentPage(session));
    setPage(CheckId, newCheckPage(session));
    setPage(ProgressId, newProgressPage(session));
    setPage(DoneId, newDonePage(session));
    setPage(RunId, newRunPage(session));
    setPage(ExplainId, newExplainPage(session));
    setPage(SelfTestId, newSelfTestPage(session));
    if (session.goal == Goal::Repair) {
        setStartId(session.isRemote ? CheckId : EnvironmentId);
    } else {
        setStartId(session.goal == Goal::Run ? RunId : WelcomeId);
    }
    connect(this, &QWizard::currentIdChanged, this, [this] { arrive(); });
    connect(button(BackButton), &QAbstractButton::clicked, this, [this] { session_.skipsTo.reset(); });
    for (const int id : pageIds()) {
        connect(page(id), &QWizardPage::completeChanged, this, [this] { showStages(); });
        connect(page(id), &QWizardPage::completeChanged, this, [this] { skipIfReady(); }, Qt::QueuedConnection);
    }
    dropCover_->setParent(this);
    dropCover_->setAlignment(Qt::AlignCenter);
    dropCover_->hide();
    setAcceptDrops(true);
    // Fits 1366 by 768 at 125%, with the taskbar and the title bar.
    resize(880, 520);
    if (session.goal == Goal::Home) {
        restart();
        session.goal = Goal::Home;
        while (currentId() < HomeId && nextId() >= 0) {
            next();
        }
    }
}

int Wizard::nextId() const {
    if (currentId() == CheckId && !session_.operation) {
        return -1; // nothing to repair
    }
    return pageAfter(session_.stages(), currentId());
}

void Wizard::arrive() {
    if (present_ != nullptr) {
        present_->leave();
    }
    present_ = static_cast<Page*>(currentPage());
    if (present_ != nullptr) {
        // QWizard gives the focus to the first button that it finds, which would then take Enter from the main one.
        if (qobject_cast<QPushButton*>(focusWidget()) != nullptr ||
            qobject_cast<QToolButton*>(focusWidget()) != nullptr) {
            present_->setFocus();
        }
        // These two are left by their own buttons.
        const bool hasMainButton = currentId() != WelcomeId && currentId() != HomeId;
        setButtonLayout(hasMainButton ? QList{Stretch, BackButton, NextButton, CommitButton, FinishButton, CancelButton}
                                      : QList{Stretch, BackButton, CancelButton});
        setButtonText(CancelButton, hasMainButton ? Text::tr("Cancel") : Text::tr("Close"));
        setRole(button(FinishButton), "main");
        showBoundValues(present_);
        present_->enter();
        setWindowTitle(present_->heading() + " - Torch Setup");
        showStages();
    }
}

void Wizard::skipIfReady() {
    if (!session_.skipsTo || present_ == nullptr) {
        return;
    }
    if (currentId() >= *session_.skipsTo || present_->needsAttention()) {
        session_.skipsTo.reset();
    } else if (present_->isComplete()) {
        next();
    }
}

void Wizard::changeEvent(QEvent* event) {
    // The user has switched between light and dark.
    if (event->type() == QEvent::PaletteChange && styleSheet() != wizardStyleSheet()) {
        setStyleSheet(wizardStyleSheet());
    }
    QWizard::changeEvent(event);
}

void Wizard::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasUrls() && currentId() <= VersionId && currentId() != BundleId &&
                       currentId() != ActionId && currentId() != LibTorchId && !isWorking());
    dropCover_->setGeometry(rect().adjusted(6, 6, -6, -6));
    dropCover_->setVisible(event->isAccepted());
    dropCover_->raise();
}

void Wizard::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    dropCover_->hide();
}

void Wizard::dropEvent(QDropEvent* event) {
    dropCover_->hide();
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        paths << (url.isLocalFile() ? url.toLocalFile() : url.toString());
    }
    paths.removeAll(QString());
    takeDropped(paths);
}

// On a last page the default button is Finish, and Enter in a text box must not close the program.
void Wizard::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!isEnter || nextId() >= 0 || qobject_cast<QLineEdit*>(focusWidget()) == nullptr) {
        QWizard::keyPressEvent(event);
    }
}

void Wizard::showStages() {
    // Some flows end with their work, which must still be stoppable.
    setOption(NoCancelButtonOnLastPage, currentId() != ProgressId || currentPage()->isComplete());
    QList<Stage> stages = session_.stages();
    stages.removeIf([this](const Stage& stage) { return stage.page < startId(); });
    sidebar_->present(stages, currentId(), session_.remote ? session_.remote->address().shown() : QString());
}

void Wizard::askToStop(const std::function<void()>& then) {
    auto* question = new QMessageBox(QMessageBox::Question, "Torch Setup", Text::tr("Stop now?"), {}, this);
    question->setInformativeText(present_->costOfStopping());
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* stop = question->addButton(Text::tr("&Stop"), QMessageBox::DestructiveRole);
    stop->setObjectName("stop");
    question->setDefaultButton(question->addButton(Text::tr("&Go on"), QMessageBox::RejectRole));
    connect(stop, &QPushButton::clicked, this, [this, then] {
        if (isWorking()) {
            present_->stopWork(then);
        }
    });
    question->open();
}

void Wizard::reject() {
    if (isWorking()) {
        askToStop({});
    } else {
        QWizard::reject();
    }
}

void Wizard::closeEvent(QCloseEvent* event) {
    if (isWorking()) {
        event->ignore();
        askToStop([this] { QWizard::reject(); });
    } else {
        QWizard::closeEvent(event);
    }
}

} // namespace torchsetup
