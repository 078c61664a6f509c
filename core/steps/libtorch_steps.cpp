#include "steps/libtorch_steps.h"

#include "base/try.h"
#include "download/downloader.h"
#include "environment/integration/activation.h"
#include "packaging/archive.h"
#include "plan/run_state.h"
#include "sources/fastest_sources.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {
namespace {

// It proves that the zip and the half-unpacked files beside it are ours.
QString markOf(const LibTorchFolder& folder) {
    return folder.path + "/.torch-setup-libtorch";
}

QByteArray markText(const LibTorchFolder& folder) {
    return (osName(folder.build.os) + ' ' + folder.build.label() + ' ' + folder.configuration() + '\n').toUtf8();
}

Result<> unpackLibTorch(const LibTorchFolder& folder, const QString& zip, const Task& task) {
    static const QRegularExpression inside(R"(\Alibtorch(/(?!\.\.?(/|\z))[^/:]+)+\z)");
    const QString unfinished = folder.path + "/.unpacking";
    const auto files = extractArchive(zip, [&](const QString& path) {
        return path.contains(inside) && !task.isCancelled() ? unfinished + path.sliced(path.indexOf('/')) : QString();
    });
    if (task.isCancelled()) {
        return cancelled();
    }
    const bool isLibTorch = files && QFile::exists(unfinished + "/share/cmake/Torch/TorchConfig.cmake");
    if (!isLibTorch && (files || files.error().code == "archive-damaged")) {
        deleteFile(zip); // or the next try would take it for done
        return fail("archive-damaged", Text::tr("%1 is incomplete or damaged.").arg(nativePath(zip)),
                    Text::tr("Try again, which downloads it anew."));
    }
    TRY(files);
    if (!renameEntry(unfinished, folder.library())) {
        return cannotWrite(folder.library(), {});
    }
    deleteFile(zip);
    return {};
}

// LibTorch's CMake files switch the CUDA language on. Visual Studio's generator then needs NVIDIA's integration, which
// we do not install, so a CUDA build uses a generator that calls the compilers itself.
QStringList cudaArguments(const ExampleTools& tools) {
    QStringList arguments{"-DCUDA_TOOLKIT_ROOT_DIR=" + tools.toolkit, "-DCUDAToolkit_ROOT=" + tools.toolkit,
                          "-DCMAKE_CUDA_COMPILER=" + tools.toolkit + "/bin/" + executableName("nvcc")};
    if (!tools.ninja.isEmpty()) {
        arguments << "-GNinja" << "-DCMAKE_MAKE_PROGRAM=" + tools.ninja;
    } else if (tools.toolset) {
        arguments << "-GNMake Makefiles";
    }
    return arguments;
}

} // namespace

Result<> LibTorchFolder::checkIsFree() const {
    const bool isEmpty =
        !QFile::exists(path) ||
        (QFileInfo(path).isDir() && QDir(path).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
    if (!isEmpty && readFile(markOf(*this), kibibyte) != markText(*this)) {
        return folderNotEmpty(path);
    }
    return canCreateIn(path) ? Result<>() : cannotWrite(path, {});
}

Step downloadLibTorchStep(const LibTorchFolder& folder, const RemoteFile& zip) {
    const auto run = [folder, zip](RunState& state, const Task& task) -> Result<> {
        TRY(folder.checkIsFree());
        TRY(writeFileAndFolders(markOf(folder), markText(folder)));
        return Downloader(folder.path, Downloader::Destination::UserFolder, state.downloads)
            .fetchAll(rankedFiles({zip}, folder.path, task), task);
    };
    return {.info = {"download-libtorch", Text::tr("Download %1").arg(zip.name), true}, .run = run};
}

Step unpackLibTorchStep(const LibTorchFolder& folder, const RemoteFile& zip) {
    return {.info = {"unpack-libtorch", Text::tr("Unpack it into %1").arg(nativePath(folder.library()))},
            .run = [folder, path = folder.path + '/' + zip.name](RunState& state, const Task& task) {
                const Activities::Scope shown(state.progress.activities(), Text::tr("Unpacking LibTorch"));
                return unpackLibTorch(folder, path, task);
            }};
}

Step writeExampleStep(const LibTorchFolder& folder) {
    const auto run = [folder](RunState&, const Task&) -> Result<> {
        for (const QString name : {"CMakeLists.txt", "main.cpp"}) {
            QByteArray text = readResource("libtorch/" + name + ".in");
            text.replace("@CONFIGURATION@", folder.configuration().toLatin1());
            text.replace("@DEVICE@", nameOf(folder.build.computesOn).toLatin1());
            text.replace("@STANDARD@", folder.build.release < Version(2, 10) ? "17" : "20");
            if (const QString path = folder.example() + '/' + name; !QFile::exists(path)) {
                TRY(writeFileAndFolders(path, text));
            }
        }
        return {};
    };
    return {.info = {"write-example", Text::tr("Write a small CMake project that uses it")}, .run = run};
}

Step buildExampleStep(const LibTorchFolder& folder, const ExampleTools& tools) {
    const auto run = [folder, tools](RunState& state, const Task& task) -> Result<> {
        const Activities::Scope shown(state.progress.activities(), Text::tr("Building the example"));
        const auto command = [&](const QString& program, const QStringList& arguments) {
            return Command{program, arguments, userVariables(), folder.example(), std::chrono::minutes(30)};
        };
        const auto cmake = [&](const QStringList& arguments) {
            const Command plain = command(tools.cmake, arguments);
            return runTool(tools.toolset ? withCompiler(plain, tools.toolset->vcvars, tools.toolset->version.text())
                                         : plain,
                           Text::tr("LibTorch is unpacked, but its example could not be built."), task);
        };
        // CMake refuses a folder that another generator has begun.
        const QString out = tools.toolkit.isEmpty() ? "build" : "build-cuda";
        TRY(cmake(QStringList{"-S", ".", "-B", out} +
                  (tools.toolkit.isEmpty() ? QStringList() : cudaArguments(tools))));
        TRY(cmake({"--build", out, "--config", folder.configuration()}));
        const auto ran = runTool(command(folder.example() + '/' + out + "/bin/" + executableName("example"), {}),
                                 Text::tr("LibTorch's example was built, but did not compute correctly."), task);
        TRY(ran);
        state.outcome.exampleOutput = ran->output.trimmed();
        return {};
    };
    return {.info = {"build-example", Text::tr("Build and run that example")}, .phase = Phase::Finish, .run = run};
}

} // namespace torchsetup
