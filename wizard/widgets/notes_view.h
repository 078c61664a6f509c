#pragma once

#include "request/request.h"
#include "resolve/build.h"
#include "widgets/banner.h"
#include "widgets/disclosure.h"

namespace torchsetup {

// The notes on a plan. Those that do not bear on what the user has chosen are one click away.
class NotesView : public QWidget {
public:
    explicit NotesView(Banner* shown);

    void present(std::vector<Note> notes, const TorchRequest& asked, const Result<Build>& build);

private:
    Banner* shown_;
    QLabel* folded_ = newLabel({}, "quiet");
    Disclosure* more_;
};

} // namespace torchsetup
