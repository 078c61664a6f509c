#include "base/files.h"
#include "environment/paths.h"
#include "frame/page.h"
#include "machine/detect.h"
#include "nvidia/driver_offer.h"
#include "resolve/conflict.h"
#include "widgets/inputs.h"

#include <QFileDialog>

namespace torchsetup {
namespace {

QString driverFacts(const MachineProfile& machine, const Catalog& catalog) {
    if (!machine.driver) {
        return {};
    }
    const auto cuda = machine.cudaMax ? machine.cudaMax : catalog.cudaOfDriver(*machine.driver, machine.targetOs());
    return cuda ? Text::tr("Driver %1, which supports CUDA %2.").arg(machine.driver->text(), cuda->text())
                : Text::tr("NVIDIA driver: %1").arg(machine.driver->text());
}

class DriverPage : public Page {
public:
    explicit DriverPage(Session& session)
        : Page(session, Text::tr("Driver"), Text::tr("The driver is NVIDIA's program that lets others use the card.")) {
        verdict_->setObjectName("driverVerdict");
        connect(&progressTimer_, &QTimer::timeout, this, [this] { showProgress(); });
        for (QWidget* widget : QList<QWidget*>{verdict_, problems_, offerText_, progress_, byHand_,
                                               newRow({update_, recheck_, skip_}, true), terms_}) {
            add(widget);
        }
    }

    bool needsAttention() const override { return need_.kind == Kind::Required || need_.kind == Kind::Blocked; }

    void enter() override {
        hasFailed_ = false;
        present();
        lookUp();
    }

    void leave() override {
        lookup_.drop();
        Page::leave();
    }

    // While the driver is needed, the main button installs it.
    bool validatePage() override {
        if (installsByMainButton() && !std::exchange(isSkipping_, false)) {
            install();
            return false;
        }
        return true;
    }

protected:
    void check() override {
        job().run([](const Context& context) { return detectMachine(context.catalog, context.task); },
                  [this](const MachineProfile& found) {
                      if (found.driver == machine().driver && needOf(found).why.code == need_.why.code) {
                          checkAgainIn(recheckInterval);
                          return;
                      }
                      adopt(found);
                  });
    }

private:
    using Kind = DriverNeed::Kind;
    static constexpr std::chrono::seconds recheckInterval{8};

    DriverNeed needOf(const MachineProfile& found) const {
        return driverNeedOf(found, catalog(), session().request.torch);
    }
    bool installsByMainButton() const { return offer_ && need_.kind == Kind::Required; }

    void adopt(const MachineProfile& found) {
        session().machine = found;

        enter();
    }

    void presentVerdict(bool wantsCuda) {
        const QString facts = driverFacts(machine(), catalog());
        if (hardwareOf(machine(), catalog()).usualKind() == Accelerator::Kind::Rocm) {
            const bool isMissing = machine().hasProblem(codes::noAmdDriver);
            verdict_->present(isMissing ? Tone::Warning : Tone::Plain,
                              isMissing ? Text::tr("The Radeon card has no driver.")
                                        : Text::tr("The Radeon card has a driver."),
                              Text::tr("Torch Setup does not install AMD's drivers. The newest is here: %1")
                                  .arg(catalog().pages.amdDriver.text()));
        } else if (!wantsCuda) {
            verdict_->present(Tone::Plain, Text::tr("No driver is needed."),
                              Text::tr("The CPU build of PyTorch works without one."));
        } else if (need_.kind == Kind::Blocked) {
            verdict_->present(Tone::Warning,
                              need_.why.needsRestart() ? Text::tr("A restart is needed.")
                                                       : Text::tr("The NVIDIA card is not switched on."),
                              need_.why.message);
        } else if (need_.kind == Kind::Required) {
            const QString advice = QStringList{facts, driverAdvice(machine()),
                                               hostOs == Os::Linux ? linuxDriverAdvice(catalog()) : QString()}
                                       .filter(QRegularExpression("."))
                                       .join('\n');
            verdict_->present(Tone::Warning,
                              machine().driver ? Text::tr("Your driver is too old for PyTorch.") : need_.why.message,
                              advice);
        } else {
            const QString gain = need_.kind == Kind::Optional
                                     ? '\n' + need_.why.message + Text::gap() + Text::tr("That is optional.")
                                     : QString();
            verdict_->present(Tone::Good, Text::tr("Your driver is new enough."), facts + gain);
        }
    }

    void present() {
        const bool wantsCuda = hardwareOf(machine(), catalog()).wantsCuda();
        need_ = needOf(machine());
        offer_.reset();
        presentVerdict(wantsCuda);
        std::vector<Note> problems;
        for (const Problem& problem : wantsCuda && !needsAttention() ? machine().problems : std::vector<Problem>()) {
            problems.push_back({problem.code, Note::Level::Warning, problem.message});
        }
        problems_->present(problems);
        terms_->setVisible(wantsCuda && !needsAttention());
        presentOffer();
    }

    void presentOffer() {
        const bool isIdle = !isWorking();
        if (offer_) {
            const QString size = offer_->file.size ? " (" + formatBytes(*offer_->file.size) + ')' : QString();
            offerText_->setText(Text::tr("Torch Setup can install NVIDIA's driver %1. Windows will ask for permission.")
                                    .arg(offer_->version.text() + size) +
                                Text::gap() + flickerWarning().message);
        }
        offerText_->setVisible(offer_.has_value());
        progress_->setVisible(!isIdle);
        byHand_->setVisible(isIdle && hasFailed_);
        update_->setVisible(isIdle && offer_ && need_.kind == Kind::Optional);
        recheck_->setVisible(isIdle && need_.kind != Kind::None);
        skip_->setVisible(isIdle && installsByMainButton());
        setButtonText(QWizard::NextButton,
                      installsByMainButton() ? Text::tr("&Install the driver") : Text::tr("&Next"));
        setReady(isIdle);
        if (isIdle && needsAttention()) {
            checkAgainIn(recheckInterval);
        }
    }

    void lookUp(const QString& file = {}) {
        if (!need_.isMetByInstalling() || hostOs != Os::Windows) {
            return;
        }
        Request request = session().request;
        request.driver.file = file;
        if (need_.kind == Kind::Required) {
            offerText_->setText(Text::tr("Asking NVIDIA for the right driver..."));
            offerText_->show();
            setReady(false);
        }
        lookup_.run(
            [need = need_, machine = machine(), request](const Context& context) {
                return driverSourcesFor(request, context.catalog).and_then([&](const DriverSources& from) {
                    return offerDriver(need, machine, from, context);
                });
            },
            [this, file](const Result<DriverOffer>& offer) { accept(offer, !file.isEmpty()); });
    }

    void accept(const Result<DriverOffer>& offer, bool isUsersFile) {
        offer_ = offer ? std::optional(*offer) : std::nullopt;
        if (!offer && (need_.kind == Kind::Required || isUsersFile)) {
            problems_->present(offer.error());
        }
        hasFailed_ = !offer && offer.error().code != codes::noNewerDriver;
        if (offer && isUsersFile) {
            install();
        } else {
            presentOffer();
        }
    }

    void chooseSavedFile() {
        if (const QString file = QFileDialog::getOpenFileName(this, {}, downloadsFolder(), "*.exe"); !file.isEmpty()) {
            lookUp(file);
        }
    }

    void install() {
        Page::leave();
        session().log.keepInFile(logFolder());
        Operation operation = driverOperation(session().request, machine(), need_, offer_.value_or(DriverOffer()));
        operation.savedRequest = {SavedRequest::Stage::Driver, session().request};
        frontend().run(operation, [this](const Result<Outcome>& outcome) { finish(outcome); });
        problems_->hide();
        presentOffer();
        showProgress();
        wizard()->button(QWizard::BackButton)->setEnabled(false);
        progressTimer_.start(std::chrono::milliseconds(250));
    }

    void showProgress() {
        constexpr int resolution = 1000;
        const DownloadProgress progress = frontend().progress()->downloads().read();
        const bool isDownloading = progress.doneBytes < progress.totalBytes;
        bar_->setRange(0, isDownloading ? resolution : 0);
        bar_->setValue(isDownloading ? static_cast<int>(resolution * progress.doneBytes / progress.totalBytes) : 0);
        figures_->setText(isDownloading ? progress.describe()
                                        : Text::tr("Checking NVIDIA's signature, then installing. This takes a few "
                                                   "minutes, and cannot be stopped."));
    }

    void finish(const Result<Outcome>& after) {
        progressTimer_.stop();

        if (after) {
            adopt(after->machineAfterDriver.value_or(machine()));
        } else if (after.error().kind == Failure::RestartNeeded) {

            MachineProfile waiting = machine();
            waiting.addDriverProblem("restart-pending");
            adopt(waiting);
            verdict_->present(Tone::Good, after.error().message,
                              Text::tr("Save your work and restart the computer when it suits you. Torch Setup then "
                                       "opens again and continues from here."));
            setReady(false);
        } else {
            session().log.add(after.error().message + '\n' + after.error().detail);
            hasFailed_ = !after.error().isCancelled();
            problems_->present(after.error());
            presentOffer();
        }
        workHasEnded();
    }

    DriverNeed need_;
    std::optional<DriverOffer> offer_;

    bool hasFailed_ = false;
    bool isSkipping_ = false;
    BackgroundJob lookup_{session()};
    QTimer progressTimer_;
    Banner* verdict_ = new Banner;
    Banner* problems_ = new Banner;
    QLabel* offerText_ = newLabel();
    QProgressBar* bar_ = newBusyBar();
    QLabel* figures_ = newLabel();
    QWidget* progress_ = newColumn({bar_, figures_});
    QWidget* byHand_ =
        newRow({newLinkButton(Text::tr("&Open NVIDIA's page"), catalog().pages.driver.text()),
                newButton(Text::tr("Install a &downloaded driver..."), "driverFile", [this] { chooseSavedFile(); })},
               true);
    QPushButton* update_ = newButton(Text::tr("&Update the driver"), "updateDriver", [this] { install(); });
    QPushButton* recheck_ = newButton(Text::tr("Check &again"), "recheck", [this] {
        if (hasFailed_) {
            enter();
        }
        check();
    });
    QPushButton* skip_ = newButton(Text::tr("&Go on without it"), "skipDriver", [this] {
        isSkipping_ = true;
        wizard()->next();
    });
    QWidget* terms_ = new Disclosure(
        Text::tr("Which CUDA version do I have?"), "cudaTerms",
        newColumn({
            newLabel(
                Text::tr(
                    "CUDA is NVIDIA's software for computing on the card. Tutorials mix up three \"CUDA versions\":"),
                "strong"),
            newLabel(Text::tr("The driver's: the newest CUDA that it supports in full. nvidia-smi shows this one.")),
            newLabel(Text::tr("PyTorch's: the CUDA that comes inside its download. It need not equal the driver's.")),
            newLabel(
                Text::tr("The CUDA Toolkit's: only for compiling CUDA code. You need neither the Toolkit nor cuDNN.")),
        }));
};

} // namespace

Page* newDriverPage(Session& session) {
    return new DriverPage(session);
}

} // namespace torchsetup
