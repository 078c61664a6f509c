#include "operations/workload/builds.h"
#include "operations/workload/listing.h"
#include "operations/workload/workload.h"
#include "project/companion_fit.h"
#include "support/testing.h"

#include <random>

namespace torchsetup {
namespace {

struct Fitted {
    Build build;
    Workload workload;

    QString text() const {
        return (QStringList{build.label(), build.python.text()} + textsOf(workload.requirements)).join(' ');
    }
    bool hasNote(const QString& code) const { return std::ranges::count(workload.notes, code, &Note::code) > 0; }
};

Fitted fitted(const QString& packages, const QString& capability = "8.6", const TorchRequest& torch = {}) {
    const Request request{.torch = torch, .workload = {.packages = {packages}}, .sources = {.offline = true}};
    const MachineProfile machine = pc({card("card", capability)}, "591.44");
    const Facts facts = observe(request, {torch, request.sources, request.workload}, machine, testContext()).value();
    const Build build =
        resolve(machine, shippedCatalog(), facts.fitWithin(torch, shippedCatalog()).preferred()).build.value();
    return {build, workloadFor(request, facts, build, EnvironmentKind::Conda, testContext()).value()};
}

TEST(Companions, NarrowTheChoiceOfTorch) {
    for (const auto& [packages, start] : std::vector<std::pair<QString, QString>>{
             {"mmdet", "2.1.2+cu121 3.11 mmdet mmcv>=2.1,"},
             {"mmdet==2.28.2", "1.13.1+cu117 3.10 mmdet==2.28.2 mmcv-full>=1.3.17,<1.8"},
             {"mmdet mmcv-full", "1.13.1+cu117 3.10 mmdet mmcv-full>=1.3.17,<1.8"},
             {"mmcv", "2.3.1+cu121 3.12 mmcv==2.2.0"},
             {"torch-sparse", "2.12.1+cu130 3.12 torch-sparse torch-scatter"},
             {"triton", "2.16.0+cu132 3.12 triton-windows==3.9.*"},
             {"xformers==0.0.30", "2.7.0+cu128 3.12 xformers==0.0.30"},
             {"dgl torchtext", "2.3.0+cu121 3.12 dgl==2.2.1"},
             {"torchtext==0.6.0", "2.16.0+cu132 3.12 torchtext==0.6.0"},
             {"spconv", "2.14.1+cu126 3.12 spconv-cu126"},
             {"onnxruntime-gpu==1.20.1 onnxruntime", "2.14.1+cu126 3.12 onnxruntime-gpu>=1.19,<1.27,==1.20.1"}}) {
        EXPECT_EQ(fitted(packages).text().left(start.size()), start);
    }
    EXPECT_EQ(fitted("triton", "7.5").text(), "2.6.0+cu126 3.12 triton-windows==3.2.*");
}

TEST(Companions, TheCardAndTheUsersOwnChoiceComeFirstAndAreToldOf) {
    const Fitted built = fitted("mmdet", "12.0");
    EXPECT_EQ(built.workload.builtCompanions, QStringList{"mmcv"});
    EXPECT_TRUE(built.workload.toolkit && built.hasNote("companion-built"));
    EXPECT_TRUE(fitted("torchtext", "12.0").hasNote("companion-unavailable"));
    EXPECT_TRUE(fitted("faiss-gpu").hasNote("companion-on-cpu"));
    const Fitted moved = fitted("xformers==0.0.20", "8.6", {.torch = v("2.7.0")});
    EXPECT_EQ(moved.text(), "2.7.0+cu128 3.12 xformers==0.0.30");
    EXPECT_TRUE(moved.hasNote("companion-replaced"));
}

TEST(Companions, XformersIsNotPlannedForACardWhereItCannotWork) {
    const Fitted blackwell = fitted("xformers", "12.0");
    EXPECT_EQ(blackwell.text(), "2.16.0+cu132 3.12");
    EXPECT_THAT(blackwell.workload.project.unavailable.at(0).reason, Contains("scaled_dot_product_attention"));
    EXPECT_EQ(fitted("xformers", "8.9").text(), "2.14.1+cu130 3.12 xformers==0.0.35");
}

TEST(Companions, NoneCostsTheGpuOrVanishesInSilence) {
    std::mt19937 random(18); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    const std::vector<Companion>& all = shippedCatalog().companions.all;
    for (int round = 0; round < 12; ++round) {
        const QStringList names{all[random() % all.size()].name, all[random() % all.size()].name};
        const Fitted result = fitted(names.join(' '), QStringList{"6.1", "7.5", "8.9", "12.0"}.at(round % 4));
        const Project& project = result.workload.project;
        EXPECT_EQ(result.build.computesOn, Accelerator::Kind::Cuda);
        for (const QString& name : names) {
            const auto isItsPackage = [&](const CompanionRelease& each) {
                return result.workload.companions.fitted.contains(each.package);
            };
            EXPECT_NE(std::ranges::any_of(shippedCatalog().companions.find(name)->releases, isItsPackage),
                      std::ranges::count(project.unavailable, name, &FailedPackage::requirement) > 0)
                << name.toStdString();
        }
    }
}

TEST(Builds, GetSettingsThatThisTorchAndThisToolkitAccept) {
    const auto variablesFor = [](const QString& torch) {
        Fitted result = fitted("pyopenjtalk", "8.9", {.torch = v(torch)});
        const Request request{.toolkit = {.install = true}};
        result.workload.toolkit = planToolkit(result.build, true, request.toolkit, testContext()).value();
        result.workload.packages.needs.requirements = result.workload.requirements;
        result.workload.listed = listPackages(result.workload, SitePackages(), testContext().catalog.projects);
        planBuilds(result.workload, request, {pc({card("card", "8.9")}, "591.44")}, result.build, testContext());
        return result.workload.packages.build.variables;
    };
    EXPECT_EQ(variablesFor("1.12").value("TORCH_CUDA_ARCH_LIST"), "8.6");
    EXPECT_THAT(variablesFor("2.15").value("NVCC_APPEND_FLAGS"), Contains("/Zc:preprocessor"));
}

TEST(Builds, TakeAsManyJobsAsMemoryAndCoresAllow) {
    EXPECT_EQ(countBuildJobs(8 * gibibyte, 16, 3), 2);
    EXPECT_EQ(countBuildJobs(8 * gibibyte, 16, 9), 1);
    EXPECT_EQ(countBuildJobs(128 * gibibyte, 16, 3), 16);
}

} // namespace
} // namespace torchsetup
