#include "operations/workload/builds.h"

#include "base/text.h"
#include "steps/compiler_step.h"
#include "system/host.h"

#include <QStandardPaths>
#include <QThread>

namespace torchsetup {
namespace {

constexpr int usualGibPerJob = 3;

// Gives the toolset to use, if one is there.
std::optional<MsvcToolset> planCompiler(Workload& workload, const Request& request, const Facts& facts,
                                        const Context& context) {
    constexpr int anyMsvc = 9999;
    const auto& toolkit = workload.toolkit;
    const int oldest = toolkit ? toolkit->release.oldestMsvc : 0;
    const int newest = toolkit ? toolkit->release.newestMsvc : anyMsvc;
    for (const MsvcToolset& toolset :
         hostOs == Os::Windows ? findMsvcToolsets(context.task) : std::vector<MsvcToolset>()) {
        if (toolset.mscVer() >= oldest && toolset.mscVer() <= newest) {
            return toolset;
        }
    }
    if (request.toolkit.installsCompiler) {
        workload.compilerStep = installCompilerStep(oldest, newest, facts.sources);
        workload.notes.push_back({"compiler-licence", Note::Level::Info,
                                  Text::tr("The Build Tools take about %1 on the system's drive. By going on, you "
                                           "accept Microsoft's licence terms: %2")
                                      .arg(formatBytes(context.catalog.toolkits.buildTools.diskBytes),
                                           context.catalog.pages.buildToolsLicence.text())});
    }
    return std::nullopt;
}

Note compilerNote(const Workload& workload, Os os, bool hasToolset, const Pages& pages) {
    using enum Note::Level;
    const QString sentence = Text::tr("These have no wheel for this system, and need a C++ compiler: %1.")
                                 .arg(someOf(workload.packagesNeeding("compiler")));
    if (workload.compilerStep) {
        return {"needs-compiler", Info, sentence};
    }
    if (os == Os::Windows ? hasToolset : os == hostOs && !QStandardPaths::findExecutable("c++").isEmpty()) {
        return {"needs-compiler", Info, sentence + Text::gap() + Text::tr("This computer has one.")};
    }
    if (os == Os::Linux) {
        return {"needs-compiler", Warning,
                sentence + Text::gap() + Text::tr("Install g++ from your distribution first.")};
    }
    return {"needs-compiler",
            Warning,
            sentence + Text::gap() +
                Text::tr("Install Microsoft's C++ Build Tools first: %1").arg(pages.buildTools.text()),
            {installCompilerSuggestion()}};
}

// The one of torch's own that runs on the card. An older torch or nvcc would refuse the card's own number.
Version architectureFor(const Card& card, const Build& build) {
    std::vector<Version> fitting = build.architectures;
    std::erase_if(fitting, [&](const Version& each) { return !architecturesServe({each}, card.capability); });
    return fitting.empty() ? card.capability : std::ranges::max(fitting);
}

// Each architecture that is left out saves as much time again.
QMap<QString, QString> variablesForCards(const Workload& workload, const std::vector<Card>& cards, const Build& build,
                                         const Catalog& catalog) {
    QStringList architectures;
    QStringList generations;
    for (const Card& card : cards) {
        architectures << architectureFor(card, build).text();
        generations << QString::number(card.capability.part(0) * 10);
    }
    architectures.removeDuplicates();
    generations.removeDuplicates();
    QMap<QString, QString> variables{{"TORCH_CUDA_ARCH_LIST", architectures.join(';')}, {"FORCE_CUDA", "1"}};
    for (const QString& name : workload.builtCompanions) {
        for (const auto& [variable, value] : catalog.companions.find(name)->buildVariables.asKeyValueRange()) {
            variables.insert(variable, QString(value).replace("{generations}", generations.join(';')));
        }
    }
    return variables;
}

} // namespace

int countBuildJobs(qint64 memoryBytes, int cores, int gibPerJob) {
    constexpr qint64 leftForTheUser = 2 * gibibyte;
    return static_cast<int>(std::clamp<qint64>((memoryBytes - leftForTheUser) / (gibPerJob * gibibyte), 1, cores));
}

void planBuilds(Workload& workload, const Request& request, const Facts& facts, const Build& build,
                const Context& context) {
    const bool compiles = !workload.packagesNeeding("compiler").isEmpty();
    if (!compiles && !request.toolkit.installsCompiler) {
        return;
    }
    const Catalog& catalog = context.catalog;
    const auto toolset = build.os == Os::Windows ? planCompiler(workload, request, facts, context) : std::nullopt;
    if (!compiles) {
        return;
    }
    workload.notes.push_back(compilerNote(workload, build.os, toolset.has_value(), catalog.pages));
    BuildSettings& settings = workload.packages.build;
    if (toolset) {
        settings.vcvars = toolset->vcvars;
        settings.toolset = toolset->version.text();
    }
    if (workload.toolkit) {
        settings.toolkit = workload.toolkit->isSystem ? workload.toolkit->systemFolder() : QString();
        const std::vector<Card> cards = hardwareOf(facts.machine, catalog, facts.filter.gpu).cards;
        if (!cards.empty() && build.computesOn == Accelerator::Kind::Cuda) {
            settings.variables = variablesForCards(workload, cards, build, catalog);
        }
    }
    if (workload.toolkit && build.os == Os::Windows && !workload.toolkit->release.windowsFlags.isEmpty()) {
        settings.variables.insert("NVCC_APPEND_FLAGS", workload.toolkit->release.windowsFlags);
    }
    // What the user has set holds.
    for (const auto& [name, value] : settings.variables.asKeyValueRange()) {
        value = qEnvironmentVariable(name.toUtf8(), value);
    }
    settings.identity =
        (QStringList{build.versionOf("torch"), build.accelerator.tag(), build.python.firstTwoParts().text(),
                     workload.numpy.text(), workload.toolkit ? "toolkit" : ""} +
         settings.variables.values())
            .join('\n');
    int gibPerJob = usualGibPerJob;
    for (const QString& name : workload.builtCompanions) {
        gibPerJob = std::max(gibPerJob, catalog.companions.find(name)->gibPerJob);
    }
    const int jobs = countBuildJobs(hostMemory().physicalBytes, QThread::idealThreadCount(), gibPerJob);
    settings.variables.insert("MAX_JOBS", qEnvironmentVariable("MAX_JOBS", QString::number(jobs)));
    settings.variables.insert("VSLANG", "1033"); // torch cannot read the compiler's version in other languages
    // Without ninja, torch compiles one file at a time.
    if (!workload.builtCompanions.isEmpty() || !workload.packagesNeeding("toolkit").isEmpty()) {
        workload.buildTools.push_back({.name = "ninja"});
    }
}

} // namespace torchsetup
