#include "widgets/verification_view.h"

#include "doctor/report.h"
#include "widgets/disclosure.h"
#include "widgets/speed_bars.h"

namespace torchsetup {

QString describeCause(const Cause& cause) {
    return QString(cause.evidence + "\n\n" + cause.fix + '\n' + cause.avoid).trimmed();
}

QString alsoPossible(const Cause& cause) {
    return Text::tr("Also possible: %1").arg(cause.message + Text::gap() + cause.fix);
}

VerificationView::VerificationView(Session& session)
    : layout_(new QVBoxLayout(this)), speed_(new SpeedBars),
      copyReport_(newButton(Text::tr("Copy a re&port"), "copyReport", [this, &session] {
          if (health_) {
              copyToClipboard(makeReport(session.machine.value_or(MachineProfile()), health_->environment.prefix,
                                         health_->whole(), session.log.text()),
                              copyReport_);
          }
      })) {
    verdict_->setObjectName("verdict");
    copyReport_->setToolTip(Text::tr("For a teacher or a forum. Your user name is left out."));
    layout_->setContentsMargins({});
    layout_->setSpacing(10);
    QWidget* details = newRow({new Disclosure(Text::tr("Show every check"), "showChecks", checks_), copyReport_});
    details->layout()->setAlignment(copyReport_, Qt::AlignTop);
    for (QWidget* widget : QList<QWidget*>{verdict_, speed_, more_, details}) {
        layout_->addWidget(widget);
    }
}

void VerificationView::insert(QWidget* widget) {
    layout_->insertWidget(layout_->count() - 1, widget);
}

void VerificationView::present(const HealthCheck& health) {
    health_ = health;
    const Verification verification = health.whole();
    const Tone toneIfOk = health.project.isOfProject && !health.project.isReady() ? Tone::Warning : Tone::Good;
    const bool hasCause = !verification.ok() && !verification.causes.empty();
    verdict_->present(verification.ok() ? toneIfOk : Tone::Bad, health.summary(),
                      hasCause ? describeCause(verification.causes.front()) : QString());
    std::vector<Note> more;
    for (size_t index = 1; index < verification.causes.size(); ++index) {
        more.push_back({{}, Note::Level::Warning, alsoPossible(verification.causes[index])});
    }
    for (const Check& check : verification.checks) {
        // The plan has said which versions differ from the project's, and it works with them.
        const bool isAccepted = check.id == "dependencies" && health.project.isOfProject && health.project.isReady();
        if (check.status == Check::Status::Warn && !isAccepted) {
            more.push_back({check.id, Note::Level::Warning, check.detail});
        }
    }
    more_->present(more);
    checks_->present(verification.checks);
    speed_->present(verification.ok() && toneIfOk == Tone::Good ? verification.benchmark.value_or(Benchmark())
                                                                : Benchmark());
}

} // namespace torchsetup
