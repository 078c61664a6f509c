#include "doctor/selftest/selftest.h"

#include "base/try.h"
#include "doctor/report.h"
#include "doctor/selftest/disk_tests.h"
#include "doctor/selftest/network_tests.h"
#include "machine/detect.h"
#include "packages/conda/micromamba.h"
#include "packages/tools/uv.h"
#include "system/host.h"

#include <QSysInfo>

#include <future>

namespace torchsetup {
namespace {

using enum Check::Status;

Check testProbe(const Reading& reading) {
    const MachineProfile& found = reading.profile;
    QStringList facts;
    for (const Gpu& gpu : found.gpus) {
        facts << gpu.name;
    }
    if (found.driver) {
        facts << Text::tr("NVIDIA driver: %1").arg(found.driver->text());
    }
    if (found.cudaMax) {
        facts << "CUDA " + found.cudaMax->text();
    }
    bool hasProblem = false;
    for (const Problem& problem : found.problems) {
        facts << problem.code;
        hasProblem = hasProblem || problem.code != "not-found";
    }
    const QString id = "probe-" + reading.origin.toLower();
    if (!found.hasFacts() && !hasProblem) {
        return {id, Skip, Text::tr("%1 finds no card.").arg(reading.origin)};
    }
    return {id, hasProblem ? Warn : Pass, reading.origin + ": " + facts.join(", ")};
}

Check testProgram(const QString& name, const QString& path, const Task& task) {
    const auto outcome =
        runProcess({.program = path, .arguments = {"--version"}, .timeout = std::chrono::minutes(1)}, task);
    if (outcome && outcome->succeeded()) {
        return {"program-" + name, Pass, Text::tr("%1 starts: %2").arg(name, outcome->output.trimmed())};
    }
    return {"program-" + name, Warn, Text::tr("%1 is missing, or cannot start.").arg(name)};
}

std::vector<Check> testComputer(const Context& context) {
    const auto readings = readEveryProbe(context.catalog, context.task);
    const SystemFacts& system = readings.system;
    QStringList facts{system.osName, QSysInfo::kernelVersion(), QSysInfo::currentCpuArchitecture()};
    if (hostOs == Os::Windows) {
        facts << Text::tr("code page %1").arg(ansiCodePage()) << antivirusProducts()
              << Text::tr("Visual C++ runtime: %1").arg(system.vcRuntime ? system.vcRuntime->text() : "-");
    }
    std::vector<Check> checks{{"system", Pass, facts.join(", ")}};
    if (system.hasSmartAppControl) {
        checks.push_back({"smart-app-control", Warn, Text::tr("Smart App Control is on, and may block PyTorch.")});
    }
    std::ranges::transform(readings.ofDriver, std::back_inserter(checks), testProbe);
    checks.push_back(testProbe(readings.ofDriverFile));
    checks.push_back(testProbe(readings.ofDevices));
    checks.push_back(testProgram("uv", Uv::locate(), context.task));
    checks.push_back(testProgram("micromamba", Micromamba::locate(), context.task));
    return checks;
}

} // namespace

Result<> SelfTest::verdict() const {
    if (ok()) {
        return {};
    }
    return fail("selftest-failed", Text::tr("Something that Torch Setup relies on does not work on this computer."),
                Text::tr("Please attach the report to a bug report."));
}

Result<SelfTest> runSelfTest(bool offline, const Context& context) {
    const auto sources = sourcesFor({.offline = offline}, {}, context.catalog);
    TRY(sources);
    auto network = std::async(std::launch::async, [&] { return testNetwork(*sources, context); });
    SelfTest test{testComputer(context)};
    std::ranges::copy(testDisks(context.task), std::back_inserter(test.checks));
    std::ranges::copy(network.get(), std::back_inserter(test.checks));
    if (context.task.isCancelled()) {
        return cancelled();
    }
    QStringList lines;
    for (const Check& check : test.checks) {
        lines << QString("%1  %2: %3").arg(statusName(check.status), check.id, check.detail);
    }
    test.report =
        withoutUserName(QString("# Torch Setup %1 selftest\n\n").arg(TORCH_SETUP_VERSION) + fenced(lines.join('\n')));
    return test;
}

} // namespace torchsetup
