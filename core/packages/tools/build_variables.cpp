#include "packages/tools/build_variables.h"

#include "base/json.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/change/journal_file.h"
#include "environment/integration/activation.h"

#include <QDir>

namespace torchsetup {
namespace {

// Without it, setuptools would take the newest toolset, which nvcc may refuse.
Result<QProcessEnvironment> afterVcvars(const BuildSettings& settings, const Environment& environment,
                                        const QProcessEnvironment& before, const Task& task) {
    const Command command =
        withCompiler({.program = environment.python(),
                      .arguments = {"-I", "-S", "-c", "import json, os, sys; json.dump({**os.environ}, sys.stdout)"},
                      .environment = before,
                      .logsOutput = false},
                     settings.vcvars, settings.toolset);
    const auto outcome = runTool(command, Text::tr("The C++ compiler could not be prepared."), task);
    TRY(outcome);
    QProcessEnvironment after = before;
    const Json listed = objectOrEmpty(outcome->output.trimmed().section('\n', -1).toUtf8());
    for (const auto& variable : listed.items()) {
        after.insert(QString::fromStdString(variable.key()), variable.value());
    }
    after.insert("DISTUTILS_USE_SDK", "1");
    return after;
}

void addOwnToolkit(QProcessEnvironment& variables, const Environment& environment) {
    const QString staging = stagingFolderIn(environment.prefix);
    const QString nvcc = hostOs == Os::Windows ? "/Library/bin/nvcc.exe" : "/bin/nvcc";
    const QString root = QFile::exists(staging + nvcc) ? staging : environment.prefix;
    addToolkitVariables(variables, root, true);
    // On Linux conda's Toolkit comes with a compiler that it accepts.
    for (const auto& [name, program] : {std::pair{"CC", "gcc"}, {"CXX", "g++"}}) {
        if (const QString path = root + "/bin/x86_64-conda-linux-gnu-" + program; QFile::exists(path)) {
            variables.insert(name, path);
        }
    }
}

} // namespace

Result<BuildSettings> withToolsActivated(BuildSettings settings, const Environment& environment,
                                         const QString& temporaryFolder, const Task& task) {
    const QProcessEnvironment before = activated(cleanVariables(temporaryFolder), environment);
    auto after = settings.vcvars.isEmpty() ? before : afterVcvars(settings, environment, before, task);
    TRY(after);
    if (settings.toolkit && settings.toolkit->isEmpty()) {
        addOwnToolkit(*after, environment);
    } else if (settings.toolkit) {
        addToolkitVariables(*after, *settings.toolkit, false);
    }
    for (const QString& name : after->keys()) {
        if (after->value(name) != before.value(name)) {
            settings.variables.insert(name, after->value(name));
        }
    }
    return settings;
}

} // namespace torchsetup
