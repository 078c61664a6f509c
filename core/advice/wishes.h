#pragma once

#include "base/result.h"
#include "base/version.h"
#include "machine/gpu_id.h"

#include <QStringList>

#include <algorithm>
#include <vector>

namespace torchsetup {

enum class EnvironmentKind { Conda, Venv };

// What the user asked for, on the command line or in the wizard. Whatever is left empty, we choose.
struct Wishes {
    std::optional<Version> torch; // 2.5 means the newest 2.5.x
    QString variant;
    std::optional<Version> python;
    QStringList packages{"torch", "torchvision"};
    std::optional<GpuId> gpu; // serve only this card

    // What a project or the user's files leave to choose from.
    std::optional<std::vector<Version>> releases;
    std::optional<std::vector<Version>> pythons;

    QString project;
    QStringList with;
    QString pastedCommand;
    bool starter = false;

    QStringList torchSources;
    QString pypiIndex;
    QString condaChannel;
    bool offline = false;
    bool viaConda = false;
    QStringList files; // wheels and conda packages that the user has
    QString bundle;

    bool installDriver = false;
    QString driverFile;
    bool toolkit = false;
    bool systemToolkit = false;
    bool cudnn = false;
    QString cudnnFile;
    bool visualStudioIntegration = false;

    QString prefix;
    QString name;
    std::optional<EnvironmentKind> environmentKind;
    QString basePython;
    bool miniforge = false;
    bool addEnvsDir = false;
    bool keepMirrors = false;
    bool kernel = false;
    bool allUsers = false;

    bool wantsToolkit() const {
        return toolkit || systemToolkit || cudnn || !cudnnFile.isEmpty() || visualStudioIntegration;
    }
    bool allows(const Version& release) const {
        return (!torch || torch->covers(release)) && (!releases || std::ranges::count(*releases, release) > 0);
    }
};

// Each takes a wish as people type it.
Result<> wishTorch(Wishes& wishes, const QString& typed);   // 2.5, v2.5.1, 2.5.1+cu121
Result<> wishVariant(Wishes& wishes, const QString& typed); // cu126, 12.6, CUDA 12.6, cpu, xpu
Result<> wishPython(Wishes& wishes, const QString& typed);
Result<> wishPackages(Wishes& wishes, const QString& typed);

} // namespace torchsetup
