#include "machine/probes/probe.h"

namespace torchsetup {

MachineProfile runProbe(Command command, const ReadOutput& read, const Task& task) {
    // A sleeping laptop card takes a few seconds to wake.
    command.timeout = std::chrono::milliseconds(qRound(10000 * timeoutScale()));
    const auto outcome = runProcess(command, task);
    MachineProfile reading;
    if (!outcome) {
        return reading;
    }
    if (outcome->end == ProcessOutcome::End::TimedOut) {
        reading.addDriverProblem("probe-timeout");
    } else if (const auto parsed = read(*outcome)) {
        reading = *parsed;
    } else if (outcome->end == ProcessOutcome::End::Crashed) {
        reading.addDriverProblem("probe-crashed");
    }
    return reading;
}

} // namespace torchsetup
