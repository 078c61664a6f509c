#include "packages/conda/miniforge.h"

#include "base/text.h"
#include "download/http.h"
#include "environment/environment.h"
#include "environment/integration/user_conda.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {

Result<RemoteFile> findMiniforge(const std::vector<Source>& sources, const Task& task) {
    static const QRegularExpression hash(R"(\A[0-9a-f]{64}\b)");
    const QString platform = hostOs == Os::Windows ? "Windows-x86_64.exe" : "Linux-x86_64.sh";
    // Only the name with a version has a hash.
    const QRegularExpression versioned(R"(Miniforge3-\d[\d.-]*-)" + QRegularExpression::escape(platform));
    for (const Source& source : sources) {
        const QString name = versioned.match(httpGet(QUrl(source.address + '/'), task).body).captured();
        const QString sums =
            name.isEmpty() ? QByteArray() : httpGet(fileUrlIn(QUrl(source.address), name + ".sha256"), task).body;
        if (const auto match = hash.match(sums); match.hasMatch()) {
            return RemoteFile{name, mirrorsOf(sources, name), match.captured()};
        }
    }
    if (sources.empty()) {
        return fail("no-source", Text::tr("There is no source to take Miniforge from."),
                    Text::tr("Try again with a network."));
    }
    return RemoteFile{"Miniforge3-" + platform, mirrorsOf(sources, "Miniforge3-" + platform)};
}

Result<> installMiniforge(const QString& installer, const QString& folder, const QString& temporaryFolder,
                          const Task& task) {
    Command command{"/bin/bash", {installer, "-b", "-p", folder}, cleanVariables(temporaryFolder)};
    if (hostOs == Os::Windows) {
        command.program = installer;
        command.arguments = {"/S", "/InstallationType=JustMe", "/AddToPath=0", "/RegisterPython=0"};
        command.unquotedTail = "/D=" + nativePath(folder);
    }
    const QString failure = Text::tr("Miniforge could not be installed in %1.").arg(nativePath(folder));
    if (QFile::exists(folder)) {
        return fail("folder-not-empty", failure, Text::tr("Choose an empty folder or a new one."));
    }
    const auto installed = runTool(command, failure, task).and_then([&](const ProcessOutcome& outcome) {
        return isCondaRoot(folder) ? Result<>() : toolFailed(failure, outcome.allText());
    });
    if (installed) {
        setKnownToConda(folder, true);
    } else {
        deleteScratchFolder(folder);
    }
    return installed;
}

} // namespace torchsetup
