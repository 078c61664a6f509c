#include "project/read/folder_package.h"

#include "base/try.h"
#include "project/read/listing_text.h"
#include "project/read/pyproject.h"
#include "project/read/setup_files.h"

#include <QDir>

namespace torchsetup {

Result<bool> addPackageFiles(Project& project, const ReadContext& reading, FolderPackage& package) {
    const ReadContext inside{reading.catalog, reading.os, package.folder};
    const auto fileNamed = [&](const QString& name) {
        return QDir(package.folder).entryInfoList({name}, QDir::Files).value(0).filePath();
    };
    Result<bool> isPackage = false;
    if (const QString path = fileNamed("pyproject.toml"); !path.isEmpty()) {
        isPackage = addPyproject(project, inside, path, package);
        TRY(isPackage);
    }
    if (const QString path = fileNamed("setup.cfg"); !path.isEmpty()) {
        const bool hadName = !package.name.isEmpty();
        TRY(addSetupCfg(project, inside, path, package));
        // pyproject.toml may name only the build tool, and leave the rest to this file.
        isPackage = *isPackage || (!hadName && !package.name.isEmpty() && !fileNamed("pyproject.toml").isEmpty());
    }
    // Some applications call their own installer setup.py.
    static const QRegularExpression buildTool(R"(\b(setuptools|distutils|skbuild)\b)");
    if (const QString path = fileNamed("setup.py"); projectText(path).value_or(QString()).contains(buildTool)) {
        TRY(addSetupPy(project, inside, path, package));
        isPackage = true;
    }
    package.needs = reading.catalog.projects.sourceOnly.value(package.name, buildNeedsOf(package.folder));
    return isPackage;
}

std::vector<Requirement> dependenciesOfSource(const QString& folder, const ReadContext& reading) {
    auto declared = requirementsIn(projectText(folder + "/PKG-INFO").value_or(QString()));
    if (!declared.empty()) {
        return declared;
    }
    Project project;
    FolderPackage package{folder};
    std::ignore = addPackageFiles(project, reading, package);
    // What setup.py gave on its maker's computer, before the sections for extras and conditions.
    for (const QFileInfo& info : QDir(folder).entryInfoList({"*.egg-info"})) {
        const QString lines = projectText(info.filePath() + "/requires.txt").value_or(QString());
        for (const QString& line : QString('\n' + lines).section("\n[", 0, 0).split('\n', Qt::SkipEmptyParts)) {
            addRequirement(project, reading, line);
        }
    }
    std::erase_if(project.requirements, [](const Requirement& each) { return !each.url.isEmpty(); });
    return project.requirements;
}

} // namespace torchsetup
