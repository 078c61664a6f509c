#include "environment/python/private_python.h"

#include "environment/inventory/installed.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {
namespace {

bool holdsTorch(const Environment& environment) {
    return QFile::exists(sitePackagesIn(environment.prefix).value(0) + "/torch");
}

// Where each path starts and where it ends, with one kind of slash. A path may hold spaces.
QStringList localPathsIn(const QString& text) {
    constexpr qsizetype longestPart = 200'000;
    constexpr qsizetype mostPaths = 200;
    static const QRegularExpression path(
        hostOs == Os::Windows
            ? R"(\b[A-Za-z]:/[^"'<>|:*?\r\n]{1,400}?(\.(py|exe|dll|pyd)\b|/site-packages\b))"
            : R"((?<![^\s"'(])/[^/"'\r\n][^"':\r\n]{1,400}?(\.(py|so)\b|/site-packages\b|/bin/python[\d.]*))",
        QRegularExpression::CaseInsensitiveOption);
    QStringList paths;
    for (const auto& match : path.globalMatch(text.right(longestPart).replace("\\\\", "/").replace('\\', '/'))) {
        paths << QDir::cleanPath(match.captured());
    }
    paths.removeDuplicates();
    return paths.mid(0, mostPaths);
}

} // namespace

Result<Environment> openEnvironmentOf(const QString& folder, const Catalog& catalog) {
    const auto itself = Environment::open(folder);
    if (itself || !QFileInfo(folder).isDir()) {
        return itself;
    }
    // A neighbour counts only for an application, and never for an environment that has lost its Python.
    const bool isApplication = !QDir(folder).entryList({"*.py"}, QDir::Files).isEmpty();
    std::vector<Environment> found;
    for (const QString& place : catalog.packages.privatePythons) {
        const bool isNeighbour = place.startsWith("..");
        const auto inside = Environment::open(folder + '/' + place);
        if (inside && (!isNeighbour || (isApplication && found.empty()))) {
            found.push_back(*inside);
        }
    }
    if (std::ranges::any_of(found, holdsTorch)) {
        std::erase_if(found, std::not_fn(holdsTorch));
    }
    if (found.size() > 1) {
        return fail("several-environments", Text::tr("There is more than one Python in %1.").arg(nativePath(folder)),
                    Text::tr("Choose %1 or %2.").arg(nativePath(found[0].prefix), nativePath(found[1].prefix)));
    }
    return found.empty() ? itself : found.front();
}

NamedPlaces placesNamedIn(const QString& text, const Catalog& catalog) {
    static const QRegularExpression inEnvironment(
        R"(/lib(64)?(/python[\d.]+)?/site-packages\z|/python[\d.]*(\.exe)?\z)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression inLibrary(R"(/lib(64)?/)", QRegularExpression::CaseInsensitiveOption);
    NamedPlaces places;
    QStringList besideScripts;
    for (const QString& path : localPathsIn(text)) {
        if (path.contains(inEnvironment)) {
            places.environments
                << Environment::open(QString(path).remove(inEnvironment)).value_or(Environment()).prefix;
        } else if (path.endsWith(".py") && !path.contains(inLibrary) && places.scriptFolder.isEmpty() &&
                   QFile::exists(path)) {
            places.scriptFolder = parentOf(path);
            besideScripts << openEnvironmentOf(places.scriptFolder, catalog).value_or(Environment()).prefix;
        }
    }
    places.environments << besideScripts;
    places.environments.removeAll(QString());
    places.environments.removeDuplicates();
    return places;
}

} // namespace torchsetup
