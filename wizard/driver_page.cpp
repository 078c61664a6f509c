#include "advice/hardware.h"
#include "machine/detect.h"
#include "page.h"

namespace torchsetup {
namespace {

class DriverPage : public Page {
public:
    explicit DriverPage(Session& session)
        : Page(session, Text::tr("Driver"), Text::tr("The driver is NVIDIA's program that lets others use the card.")) {
        for (QWidget* widget : QList<QWidget*>{verdict_, problems_, newRow({recheck_}, true), terms_}) {
            add(widget);
        }
    }

    int nextId() const override { return VersionId; }

    void enter() override {
        const MachineProfile machine = session().machine.value_or(MachineProfile());
        const Advice advice = advise(machine, shippedCatalog(), {});
        const bool wantsCuda = hardwareOf(machine, shippedCatalog()).wantsCuda();
        const auto update = std::ranges::find(advice.notes, "driver-update-unlocks", &Note::code);
        QStringList body{facts(machine)};
        if (!wantsCuda) {
            verdict_->present(Tone::Plain, Text::tr("No driver is needed."),
                              Text::tr("The CPU build of PyTorch works without one."));
        } else if (!advice.build) {
            const Error& error = advice.build.error();
            verdict_->present({.message = error.message, .next = (body << error.next).join('\n').trimmed()});
        } else {
            body << (update != advice.notes.end() ? update->message + ' ' + Text::tr("That is optional.") : QString());
            verdict_->present(Tone::Good, Text::tr("Your driver is new enough."), body.join('\n').trimmed());
        }
        std::vector<Note> problems;
        for (const Problem& problem : machine.problems) {
            if (wantsCuda && advice.build) {
                problems.push_back({problem.code, Note::Level::Warning, problem.message});
            }
        }
        problems_->present(problems);
        recheck_->setVisible(wantsCuda && (!advice.build || update != advice.notes.end()));
        recheck_->setEnabled(true);
        terms_->setVisible(wantsCuda);
        setReady(true);
    }

private:
    static QString facts(const MachineProfile& machine) {
        if (!machine.driver) {
            return {};
        }
        const auto cuda =
            machine.cudaMax ? machine.cudaMax : shippedCatalog().cudaOfDriver(*machine.driver, machine.targetOs());
        return cuda ? Text::tr("Driver %1, which supports CUDA %2.").arg(machine.driver->text(), cuda->text())
                    : Text::tr("NVIDIA driver: %1").arg(machine.driver->text());
    }

    void detectAgain() {
        setReady(false);
        recheck_->setEnabled(false);
        worker().run([](const Task& task) { return detectMachine(shippedCatalog(), task); },
                     [this](const MachineProfile& machine) {
                         session().machine = machine;
                         session().wishes.gpu.reset();
                         enter();
                     });
    }

    Banner* verdict_ = new Banner;
    Banner* problems_ = new Banner;
    QPushButton* recheck_ = newButton(Text::tr("Check &again"), "recheck", [this] { detectAgain(); });
    QWidget* terms_ = newColumn({
        newLabel(
            Text::tr("CUDA is NVIDIA's software for computing on the card. Tutorials mix up three \"CUDA versions\":"),
            "strong"),
        newLabel(Text::tr("The driver's: the newest CUDA that it supports in full. nvidia-smi shows this one.")),
        newLabel(Text::tr("PyTorch's: the CUDA that comes inside its download. It need not equal the driver's.")),
        newLabel(Text::tr("The CUDA Toolkit's: only for compiling CUDA code. You need neither the Toolkit nor cuDNN.")),
    });
};

} // namespace

Page* newDriverPage(Session& session) {
    return new DriverPage(session);
}

} // namespace torchsetup
