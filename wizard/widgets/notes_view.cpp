#include "widgets/notes_view.h"

#include "base/credentials.h"

#include <QBoxLayout>

namespace torchsetup {
namespace {

bool bearsOnChoice(const Note& note, const TorchRequest& asked, const Result<Build>& build) {
    static const QStringList background{"no-hash",
                                        "learnt",
                                        "minor-version-compatibility",
                                        "packages-unchecked",

                                        "left-out",

                                        "as-of",
                                        "as-of-unheeded",
                                        "submodules-newest"};
    static const QStringList ofUnusedCards{"gpu-too-old", "gpu-too-new", "amd-gpu", "intel-xpu"};
    if (!build) {
        return true;
    }
    if (ofUnusedCards.contains(note.code)) {
        return !asked.wantsCpu() && build->computesOn == Accelerator::Kind::Cpu;
    }
    if (note.code == "gpu-assumed") {
        return build->computesOn == Accelerator::Kind::Cuda;
    }
    if (note.code == "driver-update-unlocks") {
        return !asked.torch;
    }
    if (note.code == "side-imports") {
        return !note.suggestions.empty();
    }
    return !background.contains(note.code) || note.level != Note::Level::Info;
}

} // namespace

NotesView::NotesView(Banner* shown)
    : shown_(shown), more_(new Disclosure(Text::tr("More notes"), "moreNotes", folded_)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(shown_);
    column->addWidget(more_);
    hide();
}

void NotesView::present(std::vector<Note> notes, const TorchRequest& asked, const Result<Build>& build) {
    setVisible(!notes.empty());
    const auto rest =
        std::ranges::stable_partition(notes, [&](const Note& note) { return bearsOnChoice(note, asked, build); });
    QStringList lines;
    std::ranges::transform(rest, std::back_inserter(lines), &Note::message);
    folded_->setText(withoutCredentials(lines.join("\n\n")));
    more_->setVisible(!lines.isEmpty());
    notes.erase(rest.begin(), rest.end());
    shown_->present(notes);
}

} // namespace torchsetup
