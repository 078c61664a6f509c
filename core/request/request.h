#pragma once

#include "base/result.h"
#include "machine/gpu_id.h"
#include "packaging/accelerator.h"

#include <QDate>
#include <QStringList>

#include <QMap>
#include <variant>

namespace torchsetup {

// Which PyTorch. Whatever is left empty, we choose.
struct TorchRequest {
    std::optional<Version> torch; // 2.5 means the newest 2.5.x
    std::optional<Accelerator> accelerator;
    std::optional<Version> python;
    QStringList packages{"torch", "torchvision"};
    std::optional<GpuId> gpu; // serve only this card
    bool nightly = false;

    bool wantsCpu() const { return accelerator && accelerator->isCpu(); }
    bool rulesOutCuda() const { return accelerator && !accelerator->isCuda(); }
};

// What the user wants to run.
struct WorkloadRequest {
    QStringList projects; // folders, files, ZIP files and the addresses of repositories
    QString into;         // the folder for the files of a ZIP or an address
    QStringList entries;  // the scripts that the user means to run
    QStringList packages;
    QString pastedCommand;
    QStringList exported;                   // the lines of a requirements file, for the same packages on another Python
    QMap<QString, QString> exportedIndexes; // of those that came from a private index, by package
    bool starter = false;
    QStringList extras;
    QStringList without;   // guesses that the user has turned down
    QStringList published; // packages to take from the index, in place of the address that the project gives
    QString asOf;          // a date, as it was typed
    bool trustsModelFiles = false;
    QStringList builders; // whose wheels of other people's packages the user trusts
    QStringList prebuilt; // packages of which anyone's wheel in the catalog may be taken
    QStringList models;   // to fetch
    QString modelFolder;

    // For when another project is named.
    void forgetChoicesOfProject();
};

// Where the files come from.
struct SourceRequest {
    QStringList torch;
    QString pypiIndex;
    QStringList extraIndexes; // asked beside that one
    QString condaChannel;
    bool offline = false;
    QStringList files;     // wheels, conda packages and folders of them, as they were typed or dropped
    QString pipSettingsOf; // the environment whose own pip settings count too
    QStringList models;
    QString modelBundle; // sent by another computer; only its models are taken

    // Both are tidied. A folder among `files` counts as a source of torch.
    QStringList torchSources() const;
    QStringList packageFiles() const;
};

// The program that solves and unpacks wheels.
enum class InstallerKind { Uv, Pip };

// Whether torch comes as a wheel, as a conda package or from a bundle.
struct ViaPip {};
struct ViaConda {};
struct FromBundle {
    QString folder;
};
using OriginRequest = std::variant<ViaPip, ViaConda, FromBundle>;

// NVIDIA's driver.
struct DriverRequest {
    bool install = false;
    QString file;

    bool isWanted() const { return install || !file.isEmpty(); }
};

// The CUDA Toolkit. Each of its options implies it.
struct ToolkitRequest {
    bool install = false;
    bool systemWide = false;
    bool cudnn = false;
    QString cudnnFile;
    bool visualStudio = false;
    bool installsCompiler = false; // Microsoft's, which alone does not imply it

    bool isWanted() const { return install || systemWide || cudnn || !cudnnFile.isEmpty() || visualStudio; }
};

enum class EnvironmentKind { Conda, Venv };

// Where PyTorch goes.
struct TargetRequest {
    QString prefix;
    QString name;
    std::optional<EnvironmentKind> kind;
    QString basePython;
    bool miniforge = false;
    bool addEnvsDir = false;
    bool allUsers = false;
    QString scriptFolder; // from which the user runs Python; empty for the current one
};

// The compute nodes of a cluster, where the computer that installs has no GPU itself.
struct ClusterRequest {
    QString card;
    QString driver; // as it was typed
};

// What else is to know of the environment.
struct IntegrationRequest {
    bool kernel = false;
    bool keepMirrors = false;
};

// What the user asked for. The front ends fill it, and a planner may change a copy. A function takes the part that it
// reads.
struct Request {
    TorchRequest torch;
    WorkloadRequest workload;
    SourceRequest sources;
    OriginRequest origin;
    DriverRequest driver;
    ToolkitRequest toolkit;
    TargetRequest target;
    IntegrationRequest integrations;
    ClusterRequest cluster;
    InstallerKind installer = InstallerKind::Uv;
    QString series; // set by a run of a script, whose changes one undo takes back together

    // Empty when torch does not come from one.
    QString bundleFolder() const;
    bool isViaConda() const { return std::holds_alternative<ViaConda>(origin); }
    // A bundle means no network.
    bool isOffline() const { return sources.offline || std::holds_alternative<FromBundle>(origin); }
};

// Each takes a choice as people type it.
Result<> parseTorch(TorchRequest& request, const QString& typed);       // 2.5, v2.5.1, 2.5.1+cu121
Result<> parseAccelerator(TorchRequest& request, const QString& typed); // cu126, 12.6, CUDA 12.6, cpu, rocm, xpu
Result<> parsePython(TorchRequest& request, const QString& typed);
Result<> parsePackages(TorchRequest& request, const QString& typed);
// 2021-06-01, 2021/6/1 or "today". Empty text gives a null date.
Result<QDate> parseDate(const QString& typed);

// For an option that a bundle cannot serve.
Failed notForBundles();

} // namespace torchsetup
