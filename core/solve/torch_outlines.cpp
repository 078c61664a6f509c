#include "solve/torch_outlines.h"

#include "packaging/wheel_name.h"
#include "sources/wheel_metadata.h"

namespace torchsetup {

std::optional<Outline> peekOutline(const RemoteFile& wheel, const Task& task) {
    const QString metadata = WheelPeek(wheel, task).metadata();
    if (metadata.isEmpty()) {
        return std::nullopt;
    }
    return outlineOfWheel(wheel.name, metadata);
}

Outline outlineOfWheel(const QString& fileName, const QString& metadata) {
    const WheelName name = WheelName::parse(fileName).value();
    return {name.project, name.version, requirementsIn(metadata)};
}

} // namespace torchsetup
