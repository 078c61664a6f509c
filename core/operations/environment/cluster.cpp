#include "operations/environment/cluster.h"

#include "base/text.h"
#include "operations/environment/manual_commands.h"

namespace torchsetup {

std::vector<Note> notesOnCluster(const Request& request, const MachineProfile& node, const QString& prefix,
                                 const QString& program) {
    if (request.cluster.card.trimmed().isEmpty()) {
        return {};
    }
    const QString scheduler = node.system.value_or(SystemFacts()).scheduler;
    const QString verify = shellWord(program, Os::Linux) + " verify --prefix " + shellWord(prefix, Os::Linux);
    std::vector<Note> notes{
        {"verify-on-gpu-node", Note::Level::Warning,
         Text::tr("The GPU cannot be checked from here. After the install, run this on a node with the GPU:") + '\n' +
             (scheduler == "slurm" ? "srun --gres=gpu:1 " + verify : verify)}};
    if (request.cluster.driver.trimmed().isEmpty() && node.driver) {
        notes.push_back(
            {"driver-assumed", Note::Level::Info,
             Text::tr("The compute nodes are assumed to have driver %1 or newer.").arg(node.driver->text())});
    }
    return notes;
}

} // namespace torchsetup
