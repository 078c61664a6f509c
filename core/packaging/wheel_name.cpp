#include "packaging/wheel_name.h"

#include "packaging/requirement.h"
#include <QUrl>

#include <QRegularExpression>

#include <QHash>
#include <algorithm>

namespace torchsetup {

std::optional<WheelName> WheelName::parse(const QString& fileName) {
    // The name becomes a path, so nothing that could leave a folder may pass.
    static const QRegularExpression pattern(
        R"(\A(\w[\w.]*)-(\d[\w.+!]*)(?:-\d\w*)?-([\w.]+)-([\w.]+)-([\w.]+)\.whl\z)");
    const auto match = pattern.match(fileName);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return WheelName{normalisedProject(match.captured(1)), match.captured(2), match.captured(3), match.captured(4),
                     match.captured(5)};
}

std::optional<Version> WheelName::oldestGlibc() const {
    static const QRegularExpression numbered(R"(\Amanylinux_(\d+)_(\d+)_)");
    static const QHash<QString, int> named{{"manylinux1", 5}, {"manylinux2010", 12}, {"manylinux2014", 17}};
    std::optional<Version> oldest;
    for (const QString& tag : platformTags.split('.')) {
        const auto match = numbered.match(tag);
        const int minor = match.hasMatch() ? match.captured(2).toInt() : named.value(tag.section('_', 0, 0));
        if (minor > 0 && (!oldest || minor < oldest->part(1))) {
            oldest = Version(2, minor);
        }
    }
    return oldest;
}

bool WheelName::fits(Os os, const Version& python, const std::optional<Version>& glibc) const {
    if (glibc && oldestGlibc() > glibc) {
        return false;
    }
    const bool platformFits = std::ranges::any_of(platformTags.split('.'), [os](const QString& tag) {
        const bool isLinux = (tag.startsWith("linux") || tag.startsWith("manylinux")) && tag.endsWith("_x86_64");
        return tag == "any" || (os == Os::Windows ? tag == "win_amd64" : isLinux);
    });
    const QString exact = QString("cp3%1").arg(python.part(1));
    const bool pythonFits = std::ranges::any_of(pythonTags.split('.'), [&](const QString& tag) {
        // These two also serve every later Python.
        if (tag.startsWith(abiTags == "abi3" ? "cp3" : "py3") && (abiTags == "abi3" || abiTags == "none")) {
            return tag.sliced(3).toInt() <= python.part(1);
        }
        return tag == exact && (abiTags == "none" || abiTags == exact || abiTags == exact + 'm');
    });
    return platformFits && pythonFits;
}

bool WheelName::fitsSomePython(Os os) const {
    return fits(os, Version(3, pythonTags.startsWith("cp3") ? pythonTags.section('.', 0, 0).sliced(3).toInt() : 99));
}

bool isBuiltFromAddress(const QString& address) {
    return !address.isEmpty() && !WheelName::parse(QUrl(address).fileName());
}

const QStringList& torchPackages() {
    static const QStringList names{"torch", "torchvision", "torchaudio"};
    return names;
}

std::vector<Version> pythonsWhere(const std::function<bool(const Version&)>& fits) {
    std::vector<Version> pythons;
    for (int minor = 6; minor <= 20; ++minor) {
        if (fits(Version(3, minor))) {
            pythons.emplace_back(3, minor);
        }
    }
    return pythons;
}

} // namespace torchsetup
