#include "frame/page.h"
#include "base/files.h"
#include "base/language.h"
#include "environment/inventory/records.h"
#include "request/options.h"

#include <QApplication>
#include <QScopedValueRollback>

namespace torchsetup {

Page::Page(Session& session, const QString& heading, const QString& subtitle)
    : session_(session), job_(session), frontend_(session, this), heading_(newLabel(heading, "title")),
      subtitle_(newLabel(subtitle, "quiet")), scroller_(new QScrollArea),
      content_(new QVBoxLayout(new QWidget(scroller_->viewport()))) {
    content_->setContentsMargins(0, 6, 6, 0);
    content_->setSpacing(10);
    content_->addStretch();
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* frame = new QVBoxLayout(this);
    frame->setContentsMargins(14, 4, 0, 0);
    frame->addWidget(heading_);
    frame->addWidget(subtitle_);
    frame->addWidget(scroller_, 1);
    QLabel* work = newLabel();
    work->setObjectName("workInProgress");
    work->hide();
    frame->addWidget(work);
    job_.showWork = [work](const QString& sentence) {
        work->setText(sentence);
        work->setVisible(!sentence.isEmpty());
    };

    editTimer_.setSingleShot(true);
    connect(&editTimer_, &QTimer::timeout, this, [this] { check(); });
    recheckTimer_.setSingleShot(true);
    connect(&recheckTimer_, &QTimer::timeout, this, [this] {
        const QScopedValueRollback rechecking(isRechecking_, true);
        check();
    });
    // With the keyboard, the focus can move to what is scrolled out of sight.
    const QWidget* inner = content_->parentWidget();
    connect(qApp, &QApplication::focusChanged, this, [scroller = scroller_, inner](QWidget*, QWidget* now) {
        if (inner->isAncestorOf(now) && inner->isVisible()) {
            scroller->ensureWidgetVisible(now);
        }
    });
}

// A scroll area measures all its text at each change of style. For pages not yet seen, that would delay the window.
void Page::initializePage() {
    scroller_->setWidget(content_->parentWidget());
}

void Page::leave() {
    editTimer_.stop();
    recheckTimer_.stop();
    job_.drop();
}

void Page::takeDropped(const QStringList& paths) {
    session_.takeDropped(paths);
    showBoundValues(this);
    enter();
}

void Page::startFlow(Goal goal, std::optional<PageId> skipsTo) {
    QWizard* window = wizard();
    const bool hasWelcome = window->startId() == WelcomeId;
    while (hasWelcome && window->currentId() != WelcomeId) {
        window->back();
    }
    session_.goal = goal;
    session_.skipsTo = skipsTo;
    if (hasWelcome) {
        window->next();
    } else {
        reopen();
    }
}

void Page::takeDroppedAndGoOn(const QStringList& paths) {
    if (!session_.takeDropped(paths) || !session_.request.bundleFolder().isEmpty()) {
        while (wizard()->currentId() != WelcomeId) {
            wizard()->back();
        }
        static_cast<Page*>(wizard()->currentPage())->enter();
        return;
    }
    const QString project = tidyPath(session_.request.workload.projects.first());
    for (const QString& prefix : session_.isRemote ? QStringList() : knownEnvironments()) {
        if (const ProjectChoices choices = choicesFor(prefix); choices.isSetUp && choices.project == project) {
            session_.run = {.target = {.prefix = prefix}};
            startFlow(Goal::Run);
            return;
        }
    }
    startFlow(Goal::SetUpProject, ConfirmId);
}

// Named in the other language, for someone who cannot read this one.
QPushButton* Page::newLanguageButton() {
    return newButton(otherLanguageName(), "language", [this] {
        std::ignore = useLanguage(currentLanguage() == "zh" ? "en" : "zh");
        session_.switchComputer(false);
        session_.machine.reset(); // its problems are worded in the old one
        // A window that opens for a repair has no first page.
        if (session_.goal == Goal::Repair) {
            session_.goal = Goal::QuickSetUp;
        }
        reopen();
    });
}

void Page::switchToEachStep(PageId page) {
    startFlow(session_.request.bundleFolder().isEmpty() ? Goal::SetUp : Goal::Offline, page);
}

void Page::checkSoon() {
    Page::leave();
    setReady(false);
    editTimer_.start(std::chrono::milliseconds(400)); // a pause in typing
}

QString Page::costOfStopping() const {
    return Text::tr("Nothing is left half done, and what was downloaded is kept.");
}

void Page::stopWork(std::function<void()> then) {
    afterWork_ = std::move(then);
    frontend_.cancel();
}

bool Page::workHasEnded() {
    const auto then = std::exchange(afterWork_, {});
    if (then) {
        then();
    }
    return static_cast<bool>(then);
}

Banner* Page::newBannerWithActions() {
    return new Banner([this](const Suggestion& suggestion) { return actionFor(suggestion); });
}

Banner::Action Page::actionFor(const Suggestion& suggestion) {
    if (suggestion.option == "wsl" && session_.installs()) {
        return [this] {
            session_.switchComputer(true);
            startFlow(Goal::QuickSetUp);
        };
    }
    // The driver has a page of its own, and only a bundle takes it as an option.
    if (suggestion.option == "install-driver" && session_.goal != Goal::MakeBundle) {
        if (!session_.installs() || hostOs != Os::Windows || session_.isRemote) {
            return {};
        }
        return [this] {
            if (wizard()->currentId() == ConfirmId) {
                switchToEachStep(DriverId);
            }
            while (wizard()->currentId() > DriverId) {
                wizard()->back();
            }
        };
    }
    const auto option = optionAppliedBy(suggestion);
    if (!option || (option->group == RequestOption::Group::Environment && !session_.installs())) {
        return {};
    }
    return [this, suggestion] {
        if (const auto applied = applySuggestion(session_.requestOfGoal(), suggestion); !applied) {
            showError(applied.error());
            return;
        }
        showBoundValues(this);
        requestChanged();
    };
}

void Page::add(QWidget* widget) {
    content_->insertWidget(content_->count() - 1, widget);
}

void Page::letGrow(QWidget* widget) {
    widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    content_->setStretchFactor(widget, 1);
}

void Page::setHeading(const QString& heading, const QString& subtitle) {
    heading_->setText(heading);
    subtitle_->setText(subtitle);
}

void Page::setReady(bool isReady) {
    // A disabled main button would pass the focus, and with it Enter, to Back or Cancel.
    if (!isReady && isVisible() && !isAncestorOf(window()->focusWidget())) {
        setFocus();
    }
    isReady_ = isReady;
    emit completeChanged();
}

} // namespace torchsetup
