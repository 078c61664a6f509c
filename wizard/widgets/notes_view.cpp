#include "widgets/notes_view.h"

#include "base/credentials.h"
#include "operations/plan_view.h"

#include <QBoxLayout>

namespace torchsetup {
namespace {

bool bearsOnChoice(const Note& note, const TorchRequest& asked, bool isOnCpu) {
    static const QStringList background{"no-hash",
                                        "learnt",
                                        "minor-version-compatibility",
                                        "packages-unchecked",

                                        "left-out",

                                        "as-of",
                                        "as-of-unheeded",
                                        "submodules-newest"};
    static const QStringList ofUnusedCards{"gpu-too-old", "gpu-too-new", "amd-gpu", "intel-xpu"};
    if (ofUnusedCards.contains(note.code)) {
        return !asked.wantsCpu() && isOnCpu;
    }
    if (note.code == "gpu-assumed") {
        return !isOnCpu;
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

NotesView::NotesView(const std::function<Banner*()>& newBanner, bool isBrief)
    : isBrief_(isBrief), decisions_(newBanner()), shown_(newBanner()), folded_(newBanner()),
      more_(new Disclosure(Text::tr("Why this plan, and other notes"), "moreNotes", newColumn({folded_}))) {
    decisions_->setObjectName("decisions");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(decisions_);
    column->addWidget(shown_);
    column->addWidget(more_);
    hide();
}

void NotesView::present(const std::vector<Note>& notes, const TorchRequest& asked, bool isOnCpu) {
    std::vector<Note> decisions;
    std::vector<Note> shown;
    std::vector<Note> folded;
    for (const Note& note : notes) {
        const bool bears = bearsOnChoice(note, asked, isOnCpu);
        if (bears && needsDecision(note)) {
            decisions.push_back(note);
        } else {
            (bears && !isBrief_ ? shown : folded).emplace_back(note).level = Note::Level::Info;
        }
    }
    decisions_->present(decisions);
    shown_->present(shown);
    folded_->present(folded);
    more_->setVisible(!folded.empty());
    setVisible(!notes.empty());
}

} // namespace torchsetup
