#include "setup/additions.h"

#include "base/credentials.h"
#include "base/text.h"

namespace torchsetup {

std::vector<Step> Additions::around(std::vector<Step> torchSteps, const Step& verification) const {
    constexpr qsizetype mostNames = 6;
    std::vector<Step> steps;
    const auto addIf = [&](bool applies, const QString& id, const QString& summary) {
        if (applies) {
            steps.push_back({id, summary});
        }
    };
    const auto addToolkitIf = [&](bool isSystem) {
        if (toolkit && toolkit->isSystem == isSystem) {
            const ToolkitRelease& release = toolkit->release;
            addIf(true, "install-toolkit",
                  isSystem ? Text::tr("Install CUDA Toolkit %1 with NVIDIA's installer").arg(release.version.text())
                           : Text::tr("Install CUDA Toolkit %1 in the environment").arg(release.cuda.text()));
            addIf(toolkit->withCudnn, "install-cudnn", Text::tr("Install %1").arg("cuDNN"));
        }
    };
    addIf(vcRuntime, "install-vc-runtime",
          Text::tr("Install Microsoft's Visual C++ runtime, with administrator rights"));
    steps.insert(steps.end(), torchSteps.begin(), torchSteps.end());
    addToolkitIf(false);
    addIf(!requirements.isEmpty(), "install-extras",
          Text::tr("Install %1")
              .arg(withoutCredentials(requirements.mid(0, mostNames).join(", ")) +
                   (requirements.size() > mostNames ? ' ' + Text::tr("and %1 more").arg(requirements.size() - mostNames)
                                                    : QString())));
    addIf(guard, "guard-torch", Text::tr("Keep pip from replacing this torch with a CPU build"));
    addIf(mirrors, "keep-mirrors", Text::tr("Make the fastest mirrors this environment's defaults"));
    steps.push_back(verification);
    addToolkitIf(true);
    addIf(toolkit.has_value(), "verify-toolkit", Text::tr("Check that CUDA code compiles"));
    addIf(handsOver, "register",
          kernel ? Text::tr("Add a terminal shortcut and a Jupyter kernel, and tell editors")
                 : Text::tr("Add a terminal shortcut, and tell editors"));
    addIf(audience == Audience::Everyone, "share",
          Text::tr("Share it, and Torch Setup, with every account, read-only"));
    return steps;
}

} // namespace torchsetup
