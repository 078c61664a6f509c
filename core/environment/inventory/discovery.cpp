#include "environment/inventory/discovery.h"

#include "base/task_group.h"
#include "base/text.h"
#include "environment/integration/user_conda.h"
#include "environment/inventory/installed.h"
#include "environment/python/base_python.h"
#include "machine/probes/pe_version.h"
#include "packaging/wheel_name.h"
#include "system/programs.h"

#include <QDir>

namespace torchsetup {
namespace {

QStringList candidatePythons(QStringList prefixes) {
    for (const QString& root : findCondaRoots()) {
        prefixes << root;
        for (const QString& folder : envsFoldersOf(root)) {
            for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
                prefixes << entry.filePath();
            }
        }
    }
    QStringList pythons;
    for (const QString& prefix : std::as_const(prefixes)) {
        pythons << Environment::open(prefix).map(&Environment::python).value_or(QString());
    }
    pythons << registeredPythons();
    for (const QString& folder : qEnvironmentVariable("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts)) {
        pythons << QDir(QDir::cleanPath(folder)).absoluteFilePath(hostOs == Os::Windows ? "python.exe" : "python3");
    }
    // By folder, since a venv's Python is a link to another.
    QSet<QString> folders;
    pythons.removeIf([&](const QString& python) {
        const QFileInfo file(python);
        const QString folder = QFileInfo(file.path()).canonicalFilePath();
        const bool isNew = (file.exists() || file.isSymLink()) && !folders.contains(folder);
        folders << (isNew ? folder : QString());
        return !isNew;
    });
    return pythons;
}

QString torchIn(const QString& sitePackages) {
    for (const Distribution& distribution : installedDistributions(sitePackages)) {
        if (distribution.name == "torch") {
            const auto accelerator = installedAccelerator(sitePackages);
            return accelerator ? publicVersion(distribution.version) + '+' + accelerator->tag() : distribution.version;
        }
    }
    return {};
}

FoundPython locatePython(const QString& executable) {
    using enum FoundPython::Kind;
    const QFileInfo folder(QFileInfo(executable).path());
    FoundPython found{executable,
                      folder.fileName() == "bin" || folder.fileName() == "Scripts" ? folder.path() : folder.filePath()};
    found.kind = isCondaRoot(found.prefix)                     ? CondaBase
                 : QFile::exists(found.prefix + "/conda-meta") ? Conda
                 : QFile::exists(found.prefix + "/pyvenv.cfg") ? Venv
                                                               : Plain;
    found.is32Bit = is32BitProgram(executable);
    found.torch = torchIn(sitePackagesIn(found.prefix).value(0));
    return found;
}

} // namespace

QString FoundPython::name() const {
    return kind == Kind::CondaBase ? "base" : QFileInfo(prefix).fileName();
}

QString FoundPython::obstacle() const {
    if (kind == Kind::StoreStub) {
        return Text::tr("Not a Python: it only opens the Microsoft Store.");
    }
    if (is32Bit) {
        return Text::tr("32-bit, and PyTorch needs 64 bits.");
    }
    return version ? QString() : Text::tr("It does not start.");
}

QString FoundPython::describe() const {
    if (!version || is32Bit) {
        return obstacle();
    }
    return "Python " + version->text() + Text::tr(", ") + (torch.isEmpty() ? Text::tr("no torch") : "torch " + torch);
}

std::vector<FoundPython> locatePythons(const QStringList& knownPrefixes) {
    std::vector<FoundPython> pythons;
    std::ranges::transform(candidatePythons(knownPrefixes), std::back_inserter(pythons), locatePython);
    return pythons;
}

FoundPython examinePython(FoundPython located, const Task& task) {
    if (const auto facts = askPythonFacts(located.executable, task)) {
        located.version = facts->version;
        located.is32Bit = !facts->is64Bit;
        located.torch = torchIn(facts->sitePackages);
    } else if (isStoreAlias(located.executable)) {
        located.kind = FoundPython::Kind::StoreStub;
    }
    return located;
}

std::vector<FoundPython> findPythons(const QStringList& knownPrefixes, const Task& task) {
    constexpr size_t atOnce = 6;
    return parallelMap(locatePythons(knownPrefixes), atOnce,
                       [&](const FoundPython& located) { return examinePython(located, task); });
}

} // namespace torchsetup
