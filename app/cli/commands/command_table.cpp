#include "cli/commands/command_table.h"

#include "cli/options.h"

namespace torchsetup {

std::vector<CommandEntry> commands() {
    const QStringList build = flagsOf(RequestOption::Group::Build) << "machine";
    const QStringList environment = flagsOf(RequestOption::Group::Environment);
    QStringList forRepair = build;
    QStringList forBundle = build;
    forRepair.removeIf(
        [](const QString& name) { return name == "bundle" || name.contains("driver") || name.startsWith("model"); });
    forBundle.removeAll("model-folder");
    QStringList forDownload = build;
    forDownload.removeIf([](const QString& name) { return name.startsWith("model"); });
    forBundle.removeAll("bundle");
    const QStringList which{"prefix", "name"};
    const QStringList sources{"source", "pypi-index", "extra-index", "offline"};
    const QStringList change =
        which + sources + QStringList{"installer",      "conda-channel",    "wheel",   "wheels-by",
                                      "allow-prebuilt", "install-compiler", "machine", "dry-run"};
    std::vector<CommandEntry> all{
        {"detect", Text::tr("Show this computer's GPU and driver."), runDetect, {"from"}},
        {"plan", Text::tr("Choose a PyTorch build, and change nothing."), runPlan,
         build + environment + QStringList{"all", "links"}},
        {"download", Text::tr("Fetch the chosen torch wheels, and the GPU libraries that they need."), runDownload,
         forDownload + QStringList{"out"}},
        {"install", Text::tr("Make an environment with a PyTorch that works."), runInstall,
         build + environment + QStringList{"clear-cache", "report"}},
        {"run", Text::tr("Run a command in an environment, and fix what stops it."), runRun,
         which + sources +
             QStringList{"project", "edit-source", "trust-model-files", "installer", "wheels-by", "allow-prebuilt",
                         "machine", "model-source"},
         "-- COMMAND..."},
        {"fetch", Text::tr("Get pretrained models for an environment. With no MODEL, those that its project names."),
         runFetch, which + QStringList{"project", "entry", "model-folder", "model-source", "dry-run"}, "[MODEL]..."},
        {"verify", Text::tr("Check the PyTorch in any environment."), runVerify,
         which + QStringList{"project", "entry", "extra", "variant", "gpu", "run-from", "report"}},
        {"repair", Text::tr("Find what is wrong with an environment's PyTorch, and fix it."), runRepair,
         forRepair + which + QStringList{"run-from", "kernel", "dry-run", "report"}},
        {"add", Text::tr("Add packages to an environment, and keep its torch as it is."), runAdd,
         change + QStringList{"toolkit"}, "PACKAGE..."},
        {"upgrade", Text::tr("Move an environment to the newest PyTorch that fits it."), runUpgrade,
         change + QStringList{"torch", "variant", "nightly", "gpu"}},
        {"export", Text::tr("Write an environment's packages into requirements.txt, environment.yml or pylock.toml."),
         runExport, which + sources + QStringList{"out", "dry-run"}},
        {"clone", Text::tr("Copy an environment, or install its packages on another Python."), runClone,
         change + QStringList{"out", "python", "env", "base-python"}},
        {"clean",
         Text::tr("Free the space of downloads, unused libraries and undo copies."),
         runClean,
         {"keep-undo", "model", "dry-run"}},
        {"undo", Text::tr("Take back the last change to an environment."), runUndo, which + QStringList{"dry-run"}},
        {"explain", Text::tr("Name the cause of an error message in a file; - is standard input."), runExplain,
         which + QStringList{"run-from", "project", "source", "pypi-index", "offline"}, "FILE"},
        {"list", Text::tr("Show every Python on this computer, with its torch, its size and its last result."),
         runList},
        {"open", Text::tr("Open an environment's terminal, jupyter, example, vscode or pycharm."), runOpen,
         which + QStringList{"project"}, "WHAT"},
        {"mirrors", Text::tr("Make the fastest mirrors an environment's defaults, or reset that."), runMirrors,
         which + QStringList{"pypi-index", "conda-channel"}, "keep|reset"},
        {"remove", Text::tr("Remove an environment that Torch Setup made."), runRemove, which + QStringList{"dry-run"}},
        {"bundle", Text::tr("Make a folder that installs PyTorch on computers with no network."), runBundle,
         forBundle + QStringList{"out", "card", "card-os", "card-driver", "app", "kernel", "with-code"}},
        {"report", Text::tr("Merge a lab's results into a table and a CSV file."), runReport, {"out"}, "DIR"},
        {"libtorch",
         Text::tr("Fetch PyTorch's library for C++, with an example that uses it."),
         runLibTorch,
         {"out", "debug", "torch", "variant", "nightly", "gpu", "machine", "source", "offline"}},
        {"releases",
         Text::tr("For maintainers: list the builds that the catalog lacks, and write its releases.json."),
         runReleases,
         {"source", "out"}},
        {"selftest",
         Text::tr("Test this computer and its network, and write a report for a bug."),
         runSelfTestCommand,
         {"report", "offline"}},
    };
    const QStringList remote{"detect", "plan", "install", "run",  "verify", "repair",
                             "add",    "list", "open",    "undo", "remove", "clean"};
    for (CommandEntry& command : all) {
        if (remote.contains(command.name)) {
            command.options << "ssh" << "ssh-config" << "wsl";
        }
    }
    return all;
}

} // namespace torchsetup
