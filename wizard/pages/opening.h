#pragma once

#include "environment/integration/editors.h"
#include "frame/background_job.h"
#include "widgets/banner.h"

namespace torchsetup {

// Opens a terminal or an editor in an environment, on whichever computer that is, and says in a banner how it went.
class Opener {
public:
    Opener(Session& session, Banner* told) : session_(session), told_(told), job_(session) {}

    // `hint` is a command that the terminal shows at its start.
    void openTerminal(const QString& prefix, const QString& folder, const QString& hint = {});
    // It asks before it replaces an interpreter that the user has chosen.
    void openEditor(const Editor& editor, const QString& prefix, const QString& folder);

private:
    void tell(const Result<QStringList>& told);

    Session& session_;
    Banner* told_;
    BackgroundJob job_;
};

} // namespace torchsetup
