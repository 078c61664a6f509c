#pragma once

#include "request/request.h"
#include "resolve/build.h"
#include "widgets/banner.h"
#include "widgets/disclosure.h"

namespace torchsetup {

// The notes on a plan. Only those that need a decision are amber, and those that bear on no choice are one click away.
class NotesView : public QWidget {
public:
    // With `isBrief`, all that need no decision are folded.
    NotesView(const std::function<Banner*()>& newBanner, bool isBrief);

    void present(const std::vector<Note>& notes, const TorchRequest& asked, bool isOnCpu);

private:
    bool isBrief_;
    Banner* decisions_;
    Banner* shown_;
    Banner* folded_;
    Disclosure* more_;
};

} // namespace torchsetup
