#pragma once

#include "operations/remote/remote_computer.h"

namespace torchsetup {

// What the user wants done on another computer.
struct RemoteWork {
    QString command;     // as on the command line
    Request request;     // with this computer's paths for projects and files, and that one's for the environment
    QStringList words;   // the command's other options, and its operands
    QString line;        // for run, in place of the operands
    QString localFolder; // from which a run was started
    bool canAsk = true;
    bool showsPlanFirst = false; // the front end wants the whole plan before it starts anything

    bool assumesYes() const { return words.mid(0, words.indexOf("--")).contains("--yes"); }
};

// For install, add, repair and run. Its plan has this computer's steps, such as copying the project, and shows the
// other one's too. `ended` is told how the job there ended.
Operation remoteOperation(
    const std::shared_ptr<RemoteComputer>& computer, const RemoteWork& work, const JobListener& listener = {},
    const std::function<void(const JobEnd&)>& ended = [](const JobEnd&) {});

// The answer of a command that copies no project: how it ended there or, for the plan of a computer with no network,
// the proposal that was made here.
using RemoteAnswer = std::variant<JobEnd, Proposal>;
Result<RemoteAnswer> askRemotely(const std::shared_ptr<RemoteComputer>& computer, const RemoteWork& work,
                                 const JobListener& listener, Frontend& frontend, const Context& context);

} // namespace torchsetup
