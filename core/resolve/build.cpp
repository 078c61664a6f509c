#include "resolve/build.h"

namespace torchsetup {

QString Build::title() const {
    const bool onlyRunsOnCpu = computesOn == Accelerator::Kind::Cpu && accelerator.isCuda();
    return QString("PyTorch %1 (%2)").arg(releaseName(), onlyRunsOnCpu ? Text::tr("on the CPU") : accelerator.title());
}

QString Build::titleWithPython() const {
    return Text::tr("%1 with Python %2").arg(title(), python.text());
}

Build Build::asOnPypi() const {
    Build build = *this;
    build.accelerator = pypiAccelerator;
    for (PinnedPackage& package : build.packages) {
        package.version = package.version.withoutLocal();
    }
    return build;
}

QStringList Build::pins() const {
    QStringList requirements;
    for (const PinnedPackage& package : packages) {
        requirements << package.name + "==" + package.version.text();
    }
    return requirements;
}

} // namespace torchsetup
