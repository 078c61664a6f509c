#include "packages/tools/engine.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/change/journal_file.h"
#include "environment/inventory/installed.h"
#include "packaging/wheel_file.h"
#include "packaging/wheel_name.h"

#include <QDir>

#include <QCryptographicHash>
#include <atomic>

namespace torchsetup {
namespace {

// A semicolon would start a marker.
QString fileAddress(const QString& path) {
    return QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded).replace(';', "%3B");
}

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
    QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return folder;
}

// A page that lists just these files, since their folders may hold other builds of the same versions.
Result<QString> Engine::linksOption(const QStringList& addresses) const {
    QString page = "<!DOCTYPE html>\n";
    for (const QString& address : addresses) {
        page += "<a href=\"" + address.toHtmlEscaped() + "\">file</a>\n";
    }
    const QString path = scratchFolder() + "/links.html";
    TRY(writeScratchFile(path, page.toUtf8()));
    return "--find-links=" + fileAddress(path);
}

Result<QStringList> Engine::linesFor(const PackageIndexes& indexes) const {
    QStringList all = indexes.extras;
    if (!indexes.main.isEmpty()) {
        all.prepend(indexes.main);
    }
    QStringList lines{all.isEmpty() ? "--no-index" : "--index-url=" + all.takeFirst()};
    for (const QString& index : std::as_const(all)) {
        lines << "--extra-index-url=" + index;
    }
    for (const QString& page : indexes.pages) {
        lines << "--find-links=" + page;
    }
    if (!indexes.files.isEmpty()) {
        const auto links = linksOption(indexes.files);
        TRY(links);
        lines << *links;
    }
    return lines;
}

Result<QStringList> Engine::linesFor(const SolverQuery& query, const std::vector<Outline>& offered) const {
    PackageIndexes indexes = query.indexes;
    for (const Outline& outline : offered) {
        const auto address = addressOf(outline);
        TRY(address);
        indexes.files << *address;
    }
    auto lines = linesFor(indexes);
    TRY(lines);
    for (const QString& name : query.kinds.onlyWheels) {
        *lines << "--only-binary=" + name;
    }
    for (const QString& name : query.kinds.onlySources) {
        *lines << "--no-binary=" + name;
    }
    return *lines + textsOf(query.requirements);
}

// In a folder that is named by its content, since uv remembers a file by its path.
Result<QString> Engine::addressOf(const Outline& outline) const {
    const QByteArray hash = QCryptographicHash::hash(outline.metadata(), QCryptographicHash::Sha256);
    const QDir folder(temporary_ + "/outlines/" + hash.toHex().left(12));
    if (const QStringList written = folder.entryList({"*.whl"}); !written.isEmpty()) {
        return fileAddress(folder.filePath(written.first()));
    }
    return writeOutline(folder.path(), outline).map(fileAddress);
}

Result<QStringList> Engine::linesFor(const std::vector<Outline>& outlines) const {
    QStringList lines;
    for (const Outline& outline : outlines) {
        const auto address = addressOf(outline);
        TRY(address);
        lines << outline.name + " @ " + *address;
    }
    return lines;
}

bool Engine::isOutline(const QUrl& file) const {
    const QString folder = QFileInfo(temporary_ + "/outlines").canonicalFilePath();
    return file.isLocalFile() && !folder.isEmpty() &&
           isAtOrBelow(QFileInfo(file.toLocalFile()).canonicalFilePath(), folder);
}

Result<QStringList> Engine::optionsToUnpack(const QStringList& wheels) const {
    QStringList addresses;
    std::ranges::transform(wheels, std::back_inserter(addresses), fileAddress);
    const auto links = linksOption(addresses);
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

QStringList Engine::linesFor(const SourcePackage& package) {
    QString line = package.requirement;
    for (const QString& hash : package.hashes) {
        line += " --hash=sha256:" + hash;
    }
    return {line};
}

Result<QStringList> Engine::torchForBuilds(const BuildQuery& query) const {
    std::vector<Outline> outlines;
    for (const QString& pin : query.torchPins) {
        outlines.push_back({nameOfRequirement(pin), pin.section("==", 1)});
    }
    return linesFor(outlines);
}

Result<> Engine::forbidBuilds(QProcessEnvironment& variables) const {
    const QString folder = scratchFolder();
    variables.insert("PYTHONPATH", nativePath(folder));
    return writeScratchFile(folder + "/sitecustomize.py", "import os\nos._exit(1)\n");
}

Result<> Engine::prepareForBuilds(QProcessEnvironment& variables, const Environment& environment,
                                  const BuildQuery& query) const {
    const QString folder = scratchFolder();
    variables.insert("PYTHONPATH", nativePath(folder));
    for (const auto& [name, value] : query.variables.asKeyValueRange()) {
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
QString Engine::lineFor(const FolderPackage& package) {
    return (package.isEditable ? "-e " : "") + fileAddress(package.folder + '/');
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

QMap<QString, QString> moveGitPasswordToVariables(SourcePackage& package) {
    static const QRegularExpression login(R"(\bgit\+(https?://)([^/]+)@([^/@]+/))");
    const auto match = login.match(package.requirement);
    if (!match.hasMatch()) {
        return {};
    }
    QByteArray account = QByteArray::fromPercentEncoding(match.captured(2).toUtf8());
    if (!account.contains(':')) {
        account += ':';
    }
    const int count = qEnvironmentVariableIntValue("GIT_CONFIG_COUNT");
    const QString number = QString::number(count);
    const QMap<QString, QString> variables{
        {"GIT_CONFIG_COUNT", QString::number(count + 1)},
        {"GIT_CONFIG_KEY_" + number, "http." + match.captured(1) + match.captured(3) + ".extraHeader"},
        {"GIT_CONFIG_VALUE_" + number, "Authorization: Basic " + account.toBase64()}};
    package.requirement.remove(match.capturedStart(2), match.capturedLength(2) + 1);
    return variables;
}

} // namespace torchsetup
