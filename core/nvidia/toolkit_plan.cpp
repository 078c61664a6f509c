#include "nvidia/toolkit_plan.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "catalog/pages.h"
#include "nvidia/cudnn.h"
#include "system/privileges.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

Note judgeCompilers(ToolkitPlan& plan, const std::vector<MsvcToolset>& toolsets, const Catalog& catalog) {
    const ToolkitRelease& release = plan.release;
    for (const MsvcToolset& toolset : toolsets) {
        if (toolset.mscVer() >= release.oldestMsvc && toolset.mscVer() <= release.newestMsvc) {
            plan.compiler = toolset;
            return {"compiler-accepted", Note::Level::Info,
                    Text::tr("CUDA %1 accepts the C++ compiler of %2 (MSVC %3).")
                        .arg(release.cuda.text(), toolset.product, toolset.version.firstTwoParts().text())};
        }
    }
    const QString advice =
        Text::tr("CUDA %1 needs MSVC 14.%2 to 14.%3. Add one in the Visual Studio Installer, or get it from %4")
            .arg(release.cuda.text())
            .arg(release.oldestMsvc % 100)
            .arg(release.newestMsvc % 100)
            .arg(catalog.pages.buildTools.text());
    if (toolsets.empty()) {
        return {"no-compiler",
                Note::Level::Warning,
                Text::tr("No Visual Studio C++ compiler was found, and nvcc cannot compile without one.") +
                    Text::gap() + advice,
                {installCompilerSuggestion()}};
    }
    return {"compiler-refused",
            Note::Level::Warning,
            Text::tr("This nvcc does not accept the compiler of %1 (MSVC %2).")
                    .arg(toolsets.front().product, toolsets.front().version.firstTwoParts().text()) +
                Text::gap() + advice,
            {installCompilerSuggestion()}};
}

} // namespace

Suggestion installCompilerSuggestion() {
    return {Text::tr("Let Torch Setup install Microsoft's C++ Build Tools."), "install-compiler"};
}

QStringList ToolkitPlan::condaSpecs() const {
    if (isSystem) {
        return {};
    }
    // On Windows plain cuda-nvcc brings a script that activates Visual Studio 2019 over the toolset that we chose.
    QStringList specs{"cuda-version=" + release.cuda.text(), hostOs == Os::Windows ? "cuda-nvcc_win-64" : "cuda-nvcc",
                      "cuda-libraries-dev"};
    if (withCudnn && release.cudnn) {
        // torch's own, or else the nearest before it.
        specs << QString("cudnn>=%1,<%1.%2").arg(release.cudnn->part(0)).arg(release.cudnn->part(1) + 1);
    }
    return specs;
}

QString ToolkitPlan::systemFolder() const {
    return sharedProgramsFolder() + "/NVIDIA GPU Computing Toolkit/CUDA/v" + release.cuda.text();
}

qint64 ToolkitPlan::estimatedBytes() const {
    return ((isSystem ? 3000 : 1300) + (withCudnn && cudnnFile.isEmpty() ? 700 : 0)) * mebibyte;
}

Result<ToolkitPlan> planToolkit(const Build& build, bool isCondaEnvironment, const ToolkitRequest& request,
                                const Context& context) {
    const Catalog& catalog = context.catalog;
    const auto cuda = build.accelerator.cuda();
    const auto release = cuda ? catalog.toolkits.find(*cuda, build.release) : std::nullopt;
    if (!release) {
        return cannotBeMet("no-toolkit",
                           Text::tr("No CUDA Toolkit that Torch Setup knows goes with %1.").arg(build.title()),
                           Text::tr("Choose a CUDA build, or do without the Toolkit."));
    }
    // conda-forge has the Toolkit from CUDA 12 on.
    const bool fitsEnvironment =
        isCondaEnvironment && cuda->part(0) >= 12 && request.cudnnFile.isEmpty() && !request.visualStudio;
    ToolkitPlan plan{*release, request.systemWide || !fitsEnvironment, request.cudnn || !request.cudnnFile.isEmpty(),
                     request.cudnnFile.isEmpty() ? QString() : tidyPath(request.cudnnFile), request.visualStudio};
    if (plan.isSystem && build.os == Os::Linux) {
        return cannotBeMet(
            "no-toolkit",
            Text::tr("On Linux, Torch Setup puts the CUDA Toolkit only into a conda environment, from CUDA 12 on."),
            Text::tr("Use such an environment, or install CUDA Toolkit %1 from your distribution.").arg(cuda->text()));
    }
    if (plan.withCudnn && plan.cudnnFile.isEmpty() && !release->cudnn) {
        return cudnnNotFound(*cuda, catalog);
    }
    if (!plan.cudnnFile.isEmpty()) {
        TRY(checkCudnnZip(plan.cudnnFile, *cuda, catalog));
    }
    if (plan.isSystem) {
        plan.notes.push_back({"system-toolkit", request.systemWide ? Note::Level::Info : Note::Level::Warning,
                              Text::tr("The Toolkit comes from NVIDIA's own installer, which needs administrator "
                                       "rights. Your driver is left alone.")});
    }
    const QString licences =
        catalog.pages.cudaLicence.text() + (plan.withCudnn ? "  " + catalog.pages.cudnnLicence.text() : QString());
    plan.notes.push_back(
        {"licence", Note::Level::Info, Text::tr("By going on, you accept NVIDIA's licence terms: %1").arg(licences)});
    if (hostOs == Os::Windows && build.os == Os::Windows) {
        const Note verdict = judgeCompilers(plan, findMsvcToolsets(context.task), catalog);
        if (plan.compiler || !request.installsCompiler) {
            plan.notes.push_back(verdict);
        }
    }
    return plan;
}

std::optional<Note> noteOtherToolkit(const MachineProfile& machine, const std::optional<Accelerator>& accelerator) {
    const auto cuda = accelerator.value_or(Accelerator()).cuda();
    const QString onPath = QFileInfo(QStandardPaths::findExecutable("nvcc")).canonicalFilePath().section('/', 0, -3);
    if (machine.system) {
        for (const CudaToolkit& toolkit : machine.system->cudaToolkits) {
            if (cuda && toolkit.version != *cuda && !onPath.isEmpty() && QDir(toolkit.folder) == QDir(onPath)) {
                return Note{"other-toolkit", Note::Level::Info,
                            Text::tr("The CUDA Toolkit on PATH is %1, and this PyTorch brings its own CUDA %2. That is "
                                     "harmless, unless you compile CUDA code.")
                                .arg(toolkit.version.text(), cuda->text())};
            }
        }
    }
    return std::nullopt;
}

} // namespace torchsetup
