#include "doctor/selftest/selftest.h"
#include "frame/page.h"
#include "widgets/state_list.h"

#include <QFileDialog>

namespace torchsetup {
namespace {

class SelfTestPage : public Page {
public:
    explicit SelfTestPage(Session& session)
        : Page(session, Text::tr("Test this computer"),
               Text::tr("It changes nothing, and sends nothing about you. Its report helps us to find a bug.")) {
        verdict_->setObjectName("selfTestVerdict");
        for (QWidget* widget : QList<QWidget*>{busy_, verdict_, buttons_, checks_}) {
            add(widget);
        }
    }

    void enter() override {
        busy_->show();
        verdict_->hide();
        buttons_->hide();
        checks_->present(std::vector<Check>());
        job().run([](const Context& context) { return runSelfTest(false, context); },
                  [this](const Result<SelfTest>& test) { present(test); });
    }

private:
    void present(const Result<SelfTest>& test) {
        busy_->hide();
        if (!test) {
            verdict_->present(test.error());
            return;
        }
        report_ = test->report;
        // What needs a look comes first.
        std::vector<Check> checks = test->checks;
        const auto rest = std::ranges::stable_partition(checks, [](const Check& check) {
            return check.status == Check::Status::Fail || check.status == Check::Status::Warn;
        });
        if (const Result<> verdict = test->verdict(); !verdict) {
            verdict_->present(verdict.error());
        } else if (rest.size() < checks.size()) {
            verdict_->present(Tone::Warning, Text::tr("No test failed, but some have a warning."),
                              Text::tr("They are marked with \"!\". A source that is out of reach does no harm while "
                                       "another of its kind answers."));
        } else {
            verdict_->present(Tone::Good, Text::tr("No test failed."), {});
        }
        checks_->present(checks);
        buttons_->show();
    }

    void save() {
        const QString path = QFileDialog::getSaveFileName(this, {}, downloadsFolder() + '/' + selfTestReportName);
        if (const auto saved = path.isEmpty() ? Result<>() : writeFile(path, report_.toUtf8()); !saved) {
            verdict_->present(saved.error());
        }
    }

    QString report_;
    QWidget* busy_ =
        newColumn({newLabel(Text::tr("Testing the drive, the GPU's driver and each download source.")), newBusyBar()});
    Banner* verdict_ = new Banner;
    QPushButton* copy_ =
        newButton(Text::tr("Copy a re&port"), "copyReport", [this] { copyToClipboard(report_, copy_); });
    QWidget* buttons_ =
        newRow({copy_, newButton(Text::tr("&Save the report..."), "saveReport", [this] { save(); })}, true);
    StateList* checks_ = new StateList;
};

} // namespace

Page* newSelfTestPage(Session& session) {
    return new SelfTestPage(session);
}

} // namespace torchsetup
