#pragma once

#include "base/result.h"
#include "base/version.h"

#include <QStringList>

namespace torchsetup {

enum class EnvironmentKind { Conda, Venv };

// What the user asked for, on the command line or in the wizard. Whatever is left empty, we choose.
struct Wishes {
    std::optional<Version> torch; // 2.5 means the newest 2.5.x
    QString variant;
    std::optional<Version> python;
    QStringList packages{"torch", "torchvision"};
    std::optional<size_t> gpu; // serve only this card, by its place in the profile

    QStringList torchSources;
    QString pypiIndex;
    QString condaChannel;
    bool offline = false;

    QString prefix;
    std::optional<EnvironmentKind> environmentKind;
    QString basePython;
};

// Each takes a wish as people type it.
Result<> wishTorch(Wishes& wishes, const QString& typed);   // 2.5, v2.5.1, 2.5.1+cu121
Result<> wishVariant(Wishes& wishes, const QString& typed); // cu126, 12.6, CUDA 12.6, cpu, xpu
Result<> wishPython(Wishes& wishes, const QString& typed);
Result<> wishPackages(Wishes& wishes, const QString& typed);

} // namespace torchsetup
