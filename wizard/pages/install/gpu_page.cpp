#include "frame/page.h"
#include "machine/detect.h"
#include "operations/facts/learning.h"
#include "resolve/hardware.h"
#include "widgets/cards.h"

namespace torchsetup {
namespace {

class GpuPage : public Page {
public:
    explicit GpuPage(Session& session)
        : Page(session, Text::tr("Your GPU"), Text::tr("The GPU, or graphics card, is what makes PyTorch fast.")) {
        for (QWidget* widget : QList<QWidget*>{busy_, cards_, verdict_, notes_, term_}) {
            add(widget);
        }
    }

    void enter() override {
        if (session().machine) {
            present(*session().machine);
            return;
        }
        setReady(false);
        verdict_->present(Tone::Plain, Text::tr("Looking for your GPU..."));
        job().run([](const Context& context) { return detectMachine(context.catalog, context.task); },
                  [this](const MachineProfile& machine) {
                      session().machine = machine;
                      present(machine);
                  });
    }

private:
    void present(const MachineProfile& machine) {
        const Hardware hardware = hardwareOf(machine, catalog());
        const auto isNvidia = &Gpu::isNvidia;
        if (!hardware.cards.empty() || hardware.usualKind() == Accelerator::Kind::Rocm) {
            verdict_->present(Tone::Good, Text::tr("PyTorch can use your GPU."));
        } else if (hardware.hasUnidentifiedCard) {
            verdict_->present(Tone::Warning, Text::tr("The NVIDIA card could not be identified."),
                              Text::tr("The next page checks its driver."));
        } else if (hardware.hasTooNewCard) {
            verdict_->present(Tone::Warning, Text::tr("This card is newer than Torch Setup."),
                              Text::tr("Torch Setup will look for a newer PyTorch that has code for it."));
        } else if (hardware.hasXpu) {
            verdict_->present(Tone::Plain, Text::tr("PyTorch has a build for your Intel GPU."),
                              Text::tr("It is untested by us, so you choose between it and the CPU build."));
        } else {
            verdict_->present(std::ranges::any_of(machine.gpus, isNvidia) ? Tone::Warning : Tone::Plain,
                              std::ranges::any_of(machine.gpus, isNvidia)
                                  ? Text::tr("PyTorch cannot use this NVIDIA card.")
                                  : Text::tr("No GPU that PyTorch can use was found."),
                              Text::tr("You can still learn and run PyTorch on the CPU. Training will be slower."));
        }
        cards_->present(machine, catalog());
        std::vector<Note> notes = hardware.notes;
        std::erase_if(notes, [](const Note& note) { return note.code == "gpu-too-new"; });
        notes_->present(notes);
        // While the user reads, so that the Version page need not wait for it.
        if (session().goal == Goal::SetUp && !learning_.isBusy()) {
            learning_.run(
                [request = session().request, machine](const Context& context) {
                    learnAhead(request, machine, context);
                    return true;
                },
                [](bool) {});
        }
        term_->setVisible(std::ranges::any_of(machine.gpus, isNvidia));
        busy_->hide();
        setReady(true);
    }

    BackgroundJob learning_{session()};
    QProgressBar* busy_ = newBusyBar();
    Banner* verdict_ = new Banner;
    GpuCards* cards_ = new GpuCards;
    Banner* notes_ = new Banner;
    QLabel* term_ =
        newLabel(Text::tr("Compute capability is NVIDIA's number for a card's generation. Each PyTorch build "
                          "has code for only some generations, and Torch Setup picks one that has yours."),
                 "quiet");
};

} // namespace

Page* newGpuPage(Session& session) {
    return new GpuPage(session);
}

} // namespace torchsetup
