#include "bundle/file_match.h"

#include "advice/hardware.h"
#include "advice/resolver.h"
#include "base/files.h"
#include "base/version_range.h"
#include "catalog/packages.h"
#include "catalog/pages.h"
#include "formats/index_page.h"
#include "formats/saved_name.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

QString projectOfFile(const QString& path) {
    static const QRegularExpression fromVersion(R"(-\d.*)");
    const QString name = normalisedProject(realPackageName(QFileInfo(path).fileName()).remove(fromVersion));
    return name == "pytorch" ? "torch" : name;
}

QString adviceToGet(const Build& build, const QString& package) {
    const QString python = QString("cp3%1").arg(build.python.part(1));
    const QString folder = pageAddress("wheels") + '/' + build.variant;
    const auto& since = packageFacts().oneWheelForAllPythonsFrom;
    const bool servesAllPythons =
        since.contains(package) && leadingRelease(build.versionOf(package)) >= since.value(package);
    const QString tags =
        servesAllPythons ? QString("py3-none") : python + '-' + python + (build.python < Version(3, 8) ? "m" : "");
    const QString stem = package + '-' + build.versionOf(package) + '-' + tags;
    // The platform tag of a Linux wheel cannot be told in advance.
    const QString name = stem + (build.os == Os::Windows ? "-win_amd64.whl" : "-*_x86_64.whl");
    const QString link = build.os == Os::Windows ? fileUrlIn(QUrl(folder), name).toString(QUrl::FullyEncoded)
                                                 : folder + '/' + package + '/';
    return Text::tr("Get %1 from %2").arg(name, link);
}

Failed wrongFile(const QString& path, const QString& why, const QString& next) {
    return wishesUnmet("wrong-file", Text::tr("%1 does not fit.").arg(nativePath(path)) + ' ' + why, next);
}

class FileMatcher {
public:
    FileMatcher(const MachineProfile& machine, const Catalog& catalog, const Wishes& wishes)
        : machine_(machine), catalog_(catalog), wished_(wishes), match_{wishes} {}

    // The best of them; when none fits, the complaint about the first.
    Result<> chooseTorch(const QStringList& paths) {
        std::optional<Error> complaint;
        std::optional<FileMatch> best;
        for (const QString& path : paths) {
            const auto match = matchTorch(path);
            const auto rank = [](const FileMatch& each) { return std::pair(each.wishes.torch, each.wishes.variant); };
            if (match && (!best || rank(*match) > rank(*best))) {
                best = *match;
            } else if (!match && !complaint) {
                complaint = match.error();
            }
        }
        match_ = best.value_or(match_);
        return best || !complaint ? Result<>() : Failed(*complaint);
    }

    // The first of them that fits, which are all of one project.
    Result<> addOneOf(const QStringList& paths) {
        Result<> first;
        for (const QString& path : paths) {
            const auto added = add(path);
            if (added) {
                return {};
            }
            first = first ? added : first;
        }
        return first;
    }

    const FileMatch& match() const { return match_; }

private:
    // Empty when it fits; the wishes then keep only the Pythons that it has.
    QString objectToPython(const LocalFile& file, Wishes& wishes) const {
        if (file.pythons.empty()) {
            return Text::tr("It is for another operating system or kind of Python than 64-bit %1.")
                .arg(machine_.targetOs() == Os::Windows ? "Windows" : "Linux");
        }
        std::vector<Version> left = file.pythons;
        std::erase_if(left, [&](const Version& python) {
            return (wishes.python && wishes.python->firstTwoParts() != python) ||
                   (wishes.pythons && std::ranges::count(*wishes.pythons, python) == 0);
        });
        if (left.empty()) {
            return Text::tr("It is for Python %1, not %2.")
                .arg(file.pythons.front().text(), (wishes.python ? *wishes.python : wishes.pythons->front()).text());
        }
        wishes.pythons = left;
        return {};
    }

    // The same release where that works, else the recommended one.
    QString torchToGet(const std::optional<Version>& release) const {
        Wishes same = wished_;
        same.torch = wished_.torch ? wished_.torch : release;
        const auto build = advise(machine_, catalog_, same).build.or_else([this](const Error&) {
            return advise(machine_, catalog_, wished_).build;
        });
        return build ? adviceToGet(*build, "torch") : build.error().next;
    }

    // A wheel with no local tag is PyPI's build, and conda-forge has CUDA builds of its own.
    QString variantOf(const LocalFile& file, const Version& release) const {
        for (const CatalogBuild& entry : catalog_.builds) {
            if (entry.os == machine_.targetOs() && entry.release == release) {
                if (entry.variant == file.variant || (!file.isConda() && file.variant.isEmpty())) {
                    return file.variant.isEmpty() ? entry.pypiVariant : file.variant;
                }
            }
        }
        return file.isConda() ? QString() : file.variant;
    }

    Result<FileMatch> matchTorch(const QString& path) const {
        const auto file = inspectLocalFile(path, machine_.targetOs());
        if (!file) {
            Error error = file.error();
            error.next += ' ' + torchToGet(leadingRelease(QFileInfo(path).fileName().section('-', 1)));
            return Failed(error);
        }
        const Version release = leadingRelease(file->version).value_or(Version());
        FileMatch match{wished_, {*file}};
        match.wishes.torch = release;
        match.wishes.variant = variantOf(*file, release);
        match.wishes.viaConda = file->isConda();
        const bool wantsCuda = hardwareOf(machine_, catalog_).wantsCuda() && wished_.variant != "cpu";
        // PyPI's Linux build is a CUDA one that also runs without a GPU.
        if (!wantsCuda && !file->isConda() && file->variant.isEmpty()) {
            match.wishes.variant = "cpu";
        }
        QString why = objectToPython(*file, match.wishes);
        if (why.isEmpty() && match.wishes.variant == "cpu" && wantsCuda) {
            why = Text::tr("It is a CPU build, and would leave your GPU unused. If you want that, choose the CPU build "
                           "(--variant cpu).");
        } else if (why.isEmpty() && (!wished_.allows(release) ||
                                     (!wished_.variant.isEmpty() && wished_.variant != match.wishes.variant))) {
            why = Text::tr("It is not the version that was asked for.");
        } else if (const auto build = advise(machine_, catalog_, match.wishes).build;
                   why.isEmpty() && !build && release <= catalog_.builds.front().release) {
            why = build.error().message;
        }
        return why.isEmpty() ? Result<FileMatch>(match) : wrongFile(path, why, torchToGet(release));
    }

    Result<> add(const QString& path) {
        const QString project = projectOfFile(path);
        Wishes wishes = match_.wishes;
        const bool isCompanion = project == "torchvision" || project == "torchaudio";
        if (isCompanion && !wishes.packages.contains(project)) {
            wishes.packages << project;
        }
        const auto build = advise(machine_, catalog_, wishes).build;
        const QString next = isCompanion && build && !build->versionOf(project).isEmpty()
                                 ? adviceToGet(*build, project)
                                 : Text::tr("Get the file of that package that suits this computer.");
        const auto file = inspectLocalFile(path, machine_.targetOs());
        if (!file) {
            return fail(file.error().code, file.error().message, file.error().next + ' ' + next);
        }
        QString why = objectToPython(*file, wishes);
        if (why.isEmpty() && build) {
            why = objectToTorch(*file, *build, isCompanion);
        }
        if (!why.isEmpty()) {
            return wrongFile(path, why, next);
        }
        match_.wishes = wishes;
        match_.files.push_back(*file);
        return {};
    }

    static QString objectToTorch(const LocalFile& file, const Build& build, bool isCompanion) {
        const QString partner = build.versionOf(file.project);
        const bool isStranger =
            isCompanion && (publicVersion(file.version) != publicVersion(partner) ||
                            (!file.isConda() && !file.variant.isEmpty() && file.variant != build.variant));
        const bool needsOther = std::ranges::any_of(file.needs, [&](const Requirement& need) {
            return need.name == "torch" && need.appliesTo(build.os, build.python) && !need.range.allows(build.release);
        });
        return isStranger || needsOther ? Text::tr("It does not go with %1.").arg(build.title()) : QString();
    }

    const MachineProfile& machine_;
    const Catalog& catalog_;
    const Wishes& wished_;
    FileMatch match_;
};

} // namespace

Result<FileMatch> matchFiles(const MachineProfile& machine, const Catalog& catalog, const Wishes& wishes,
                             const QStringList& candidates) {
    QMap<QString, QStringList> byProject;
    for (const QString& path : wishes.files) {
        byProject[projectOfFile(path)] << path;
    }
    const QStringList given = byProject.keys();
    for (const QString& path : candidates) {
        // A folder's other wheels are left for pip to pick among; conda is told of every package.
        const QString project = projectOfFile(path);
        const bool isConda = isCondaPackageName(realPackageName(QFileInfo(path).fileName()));
        if (!given.contains(project) &&
            (wishes.packages.contains(project) || (isConda && !project.startsWith("torch")))) {
            byProject[project] << path;
        }
    }
    FileMatcher matcher(machine, catalog, wishes);
    Result<> matched = matcher.chooseTorch(byProject.take("torch"));
    for (const QStringList& paths : std::as_const(byProject)) {
        matched = matched.and_then([&] { return matcher.addOneOf(paths); });
    }
    return matched.map([&] { return matcher.match(); });
}

QStringList fittingDownloads(const MachineProfile& machine, const Catalog& catalog) {

    const Wishes wishes;
    const auto filesOf = [all = packageFilesIn(downloadsFolder())](const QString& project) {
        QStringList paths = all;
        paths.removeIf([&](const QString& path) { return projectOfFile(path) != project; });
        return paths;
    };
    FileMatcher matcher(machine, catalog, wishes);
    if (!matcher.chooseTorch(filesOf("torch")) || matcher.match().files.empty()) {
        return {};
    }
    for (const char* companion : {"torchvision", "torchaudio"}) {
        std::ignore = matcher.addOneOf(filesOf(companion));
    }
    QStringList paths;
    for (const LocalFile& file : matcher.match().files) {
        paths << file.path;
    }
    return paths;
}

} // namespace torchsetup
