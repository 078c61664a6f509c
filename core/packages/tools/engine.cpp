#include "packages/tools/engine.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/change/journal_file.h"
#include "environment/inventory/installed.h"
#include "packaging/wheel_file.h"
#include "packaging/wheel_name.h"

#include <QDir>

#include <atomic>

namespace torchsetup {
namespace {

bool hasOnlyAsciiPathFiles(const QString& site) {
    return std::ranges::all_of(QDir(site).entryInfoList({"*.pth"}), [](const QFileInfo& file) {
        return isAscii(readText(file.filePath(), mebibyte).value_or(QString()));
    });
}

} // namespace

QString Engine::scratchFolder() const {
    static std::atomic<int> count;
    const QString folder = temporary_ + '/' + QString::number(++count);
    makeFolder(folder);
    return folder;
}

// A page that lists just these files, since their folders may hold other builds of the same versions.
Result<QString> Engine::linksOption(const QStringList& wheels) const {
    QString page = "<!DOCTYPE html>\n";
    for (const QString& wheel : wheels) {
        page +=
            "<a href=\"" + QUrl::fromLocalFile(wheel).toString(QUrl::FullyEncoded).toHtmlEscaped() + "\">wheel</a>\n";
    }
    const QString path = scratchFolder() + "/links.html";
    TRY(writeScratchFile(path, page.toUtf8()));
    return "--find-links=" + QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded);
}

Result<QStringList> Engine::sourceOptions(const WheelQuery& query) const {
    QStringList options{query.index.isEmpty() ? QString("--no-index")
                                              : "--index-url=" + query.index.toString(QUrl::FullyEncoded)};
    options << query.options;
    if (!query.localWheels.isEmpty()) {
        const auto links = linksOption(query.localWheels);
        TRY(links);
        options << *links;
    }
    return options;
}

Result<QStringList> Engine::optionsToUnpack(const QStringList& wheels) const {
    const auto links = linksOption(wheels);
    TRY(links);
    QStringList options{"--no-index", "--no-deps", *links};
    for (const QString& wheel : wheels) {
        const WheelName name = WheelName::parse(QFileInfo(wheel).fileName()).value_or(WheelName());
        options << name.project + "==" + name.version;
    }
    return options;
}

Result<QString> Engine::writeList(const QStringList& lines) const {
    const QString path = scratchFolder() + "/requirements.txt";
    // Without the mark, pip reads it in the system's code page.
    TRY(writeScratchFile(path, "\xef\xbb\xbf" + lines.join('\n').toUtf8() + '\n'));
    return nativePath(path);
}

Result<QString> Engine::writeSource(const NeededWheel& package, const WheelQuery& query) const {
    QString line = package.source;
    for (const QString& hash : query.hashes.value(package.project)) {
        line += " --hash=sha256:" + hash;
    }
    return writeList({line});
}

Result<QStringList> Engine::torchForBuilds(const WheelQuery& query) const {
    const QString folder = scratchFolder();
    QStringList constraints;
    for (const QString& pin : query.torchPins) {
        const auto outline = writeOutline(folder, nameOfRequirement(pin), pin.section("==", 1));
        TRY(outline);
        constraints << nameOfRequirement(pin) + " @ " + QUrl::fromLocalFile(*outline).toString(QUrl::FullyEncoded);
    }
    return constraints;
}

Result<> Engine::prepareForBuilds(QProcessEnvironment& variables, const Environment& environment,
                                  const WheelQuery& query) const {
    const QString folder = scratchFolder();
    variables.insert("PYTHONPATH", nativePath(folder));
    if (query.runsNoCode) {
        // Python ends before it has read a line of the package.
        return writeScratchFile(folder + "/sitecustomize.py", "import os\nos._exit(1)\n");
    }
    for (const auto& [name, value] : query.buildVariables.asKeyValueRange()) {
        variables.insert(name, value);
    }
    const QString staging = stagingFolderIn(environment.prefix);
    const QStringList sites = sitePackagesIn(staging) + sitePackagesIn(environment.prefix);
    // Many a setup.py cannot read its own README in code page 936. But an older Python would then also read and write
    // .pth files as UTF-8, which the user's does not.
    if (!query.writesNonAsciiPath && std::ranges::all_of(sites, hasOnlyAsciiPathFiles)) {
        variables.insert("PYTHONUTF8", "1");
    }
    const QStringList programs = Environment{staging, environment.kind}.programFolders();
    variables.insert("TORCH_SETUP_SITES", nativePath(sites.join('\n')));
    variables.insert("PATH", variables.value("PATH") + QDir::listSeparator() +
                                 nativePath(programs.join(QDir::listSeparator())));
    return writeScratchFile(folder + "/sitecustomize.py", readResource("python/build_paths.py"));
}

// With a slash at the end, so that brackets in the folder's name are not read as extras.
QString Engine::addressOf(const FolderPackage& package) {
    return QUrl::fromLocalFile(package.folder + '/').toString(QUrl::FullyEncoded);
}

QString Engine::projectOfWheel(const QString& path) {
    return WheelName::parse(QFileInfo(path).fileName()).value_or(WheelName()).project;
}

Failed Engine::notSolved(const QString& output) {
    return toolFailed(Text::tr("The packages that are needed could not be worked out."), output);
}

Failed Engine::notBuilt(const QString& package, const QString& output) {
    return toolFailed(Text::tr("%1 has no wheel for this computer, and could not be built.").arg(package), output);
}

Failed Engine::notInstalled(const FolderPackage& package, const QString& output) {
    return toolFailed(Text::tr("The package in %1 could not be built.").arg(nativePath(package.folder)), output);
}

Failed Engine::notUnpacked(const QString& output) {
    return toolFailed(Text::tr("The downloaded packages could not be installed."), output);
}

} // namespace torchsetup
