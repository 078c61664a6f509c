#include "packages/file_match.h"

#include "base/files.h"
#include "base/try.h"
#include "catalog/packages.h"
#include "catalog/pages.h"
#include "packaging/index_page.h"
#include "packaging/saved_name.h"
#include "packaging/specifier.h"
#include "resolve/conflict.h"
#include "resolve/hardware.h"
#include "resolve/resolver.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

QString projectOfFile(const QString& path) {
    static const QRegularExpression fromVersion(R"(-\d.*)");
    const QString name = normalisedProject(realPackageName(QFileInfo(path).fileName()).remove(fromVersion));
    return name == "pytorch" ? "torch" : name;
}

QString adviceToGet(const Build& build, const QString& package, const Catalog& catalog) {
    const QString python = QString("cp3%1").arg(build.python.part(1));
    const QString folder = catalog.pages.wheels.text() + '/' + build.accelerator.tag();
    const auto& since = catalog.packages.oneWheelForAllPythonsFrom;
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
    return cannotBeMet("wrong-file", Text::tr("%1 does not fit.").arg(nativePath(path)) + Text::gap() + why, next);
}

class FileMatcher {
public:
    FileMatcher(const MachineProfile& machine, const Catalog& catalog, const BuildFilter& filter)
        : machine_(machine), catalog_(catalog), asked_(filter), match_{filter} {}

    // The best of them; when none fits, the complaint about the first.
    Result<> chooseTorch(const QStringList& paths) {
        std::optional<Error> complaint;
        std::optional<FileMatch> best;
        for (const QString& path : paths) {
            const auto match = matchTorch(path);
            const auto rank = [](const FileMatch& each) {
                return std::pair(each.filter.torch, each.filter.accelerator.value_or(Accelerator()).runtime);
            };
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
    // Empty when it fits; the filter then keeps only the Pythons that it has.
    QString pythonMismatch(const LocalFile& file, BuildFilter& filter) const {
        if (file.pythons.empty()) {
            return Text::tr("It is for another operating system or kind of Python than 64-bit %1.")
                .arg(machine_.targetOs() == Os::Windows ? "Windows" : "Linux");
        }
        std::vector<Version> left = file.pythons;
        std::erase_if(left, [&](const Version& python) {
            return (filter.python && filter.python->firstTwoParts() != python) ||
                   (filter.pythons && std::ranges::count(*filter.pythons, python) == 0);
        });
        if (left.empty()) {
            return Text::tr("It is for Python %1, not %2.")
                .arg(file.pythons.front().text(), (filter.python ? *filter.python : filter.pythons->front()).text());
        }
        filter.pythons = left;
        return {};
    }

    // The same release where that works, else the recommended one.
    QString torchToGet(const std::optional<Version>& release) const {
        BuildFilter same = asked_;
        same.torch = asked_.torch ? asked_.torch : release;
        const auto build = resolve(machine_, catalog_, same).build.or_else([this](const Error&) {
            return resolve(machine_, catalog_, asked_).build;
        });
        return build ? adviceToGet(*build, "torch", catalog_) : joinAlternatives(build.error().waysOut());
    }

    // A wheel with no local tag is PyPI's build, and conda-forge has CUDA builds of its own.
    std::optional<Accelerator> acceleratorOf(const LocalFile& file, const Version& release) const {
        const auto named = Accelerator::parse(file.variant);
        for (const CatalogBuild& entry : catalog_.builds) {
            if (entry.os != machine_.targetOs() || entry.release != release) {
                continue;
            }
            if (entry.accelerator == named) {
                return named;
            }
            if (!file.isConda() && file.variant.isEmpty()) {
                return entry.pypiAccelerator;
            }
        }
        return file.isConda() ? std::nullopt : named;
    }

    Result<FileMatch> matchTorch(const QString& path) const {
        const auto file = inspectLocalFile(path, machine_, catalog_);
        if (!file) {
            Error error = file.error();
            error.hint += ' ' + torchToGet(leadingRelease(QFileInfo(path).fileName().section('-', 1)));
            return Failed(error);
        }
        const Version release = leadingRelease(file->version).value_or(Version());
        FileMatch match{asked_, {*file}};
        match.filter.torch = release;
        match.filter.nightly = file->version.contains(".dev");
        match.filter.accelerator = acceleratorOf(*file, release);
        const bool wantsGpu = hardwareOf(machine_, catalog_).wantsGpu() && !asked_.wantsCpu();
        // PyPI's Linux build is a CUDA one that also runs without a GPU.
        if (!wantsGpu && !file->isConda() && file->variant.isEmpty()) {
            match.filter.accelerator = Accelerator::cpu();
        }
        if (const QString why = pythonMismatch(*file, match.filter); !why.isEmpty()) {
            return wrongFile(path, why, torchToGet(release));
        }
        if (match.filter.wantsCpu() && wantsGpu) {
            return suggesting(
                wrongFile(path, Text::tr("It is a CPU build, and would leave your GPU unused."), torchToGet(release)),
                useCpuBuild());
        }
        const bool hasUnknownTag = !file->isConda() && !file->variant.isEmpty() && !match.filter.accelerator;
        if (hasUnknownTag || !asked_.allows(release) ||
            (asked_.accelerator &&
             !(match.filter.accelerator && asked_.accelerator->covers(*match.filter.accelerator)))) {
            return wrongFile(path, Text::tr("It is not the version that was asked for."), torchToGet(release));
        }
        if (const auto build = resolve(machine_, catalog_, match.filter).build;
            !build && release <= catalog_.builds.front().release) {
            return wrongFile(path, build.error().message, torchToGet(release));
        }
        return match;
    }

    Result<> add(const QString& path) {
        const QString project = projectOfFile(path);
        BuildFilter filter = match_.filter;
        const bool isCompanion = torchPackages().contains(project);
        if (isCompanion && !filter.packages.contains(project)) {
            filter.packages << project;
        }
        const auto build = resolve(machine_, catalog_, filter).build;
        const QString next = isCompanion && build && !build->versionOf(project).isEmpty()
                                 ? adviceToGet(*build, project, catalog_)
                                 : Text::tr("Get the file of that package that suits this computer.");
        const auto file = inspectLocalFile(path, machine_, catalog_);
        if (!file) {
            return fail(file.error().code, file.error().message, file.error().hint + Text::gap() + next);
        }
        QString why = pythonMismatch(*file, filter);
        if (why.isEmpty() && build) {
            why = torchMismatch(*file, *build, isCompanion);
        }
        if (!why.isEmpty()) {
            return wrongFile(path, why, next);
        }
        match_.filter = filter;
        match_.files.push_back(*file);
        return {};
    }

    static QString torchMismatch(const LocalFile& file, const Build& build, bool isCompanion) {
        const QString partner = build.versionOf(file.project);
        const bool isStranger =
            isCompanion && (publicVersion(file.version) != publicVersion(partner) ||
                            (!file.isConda() && !file.variant.isEmpty() && file.variant != build.accelerator.tag()));
        const bool needsOther = std::ranges::any_of(file.needs, [&](const Requirement& need) {
            return need.name == "torch" && need.appliesTo(build.os, build.python) && !need.range.allows(build.release);
        });
        return isStranger || needsOther ? Text::tr("It does not go with %1.").arg(build.title()) : QString();
    }

    const MachineProfile& machine_;
    const Catalog& catalog_;
    const BuildFilter& asked_;
    FileMatch match_;
};

} // namespace

Result<FileMatch> matchFiles(const MachineProfile& machine, const Catalog& catalog, const BuildFilter& filter,
                             const QStringList& given, const QStringList& candidates) {
    QMap<QString, QStringList> byProject;
    for (const QString& path : given) {
        byProject[projectOfFile(path)] << path;
    }
    const QStringList givenProjects = byProject.keys();
    for (const QString& path : candidates) {
        // A folder's other wheels are left for pip to pick among; conda is told of every package.
        const QString project = projectOfFile(path);
        const bool isConda = isCondaPackageName(realPackageName(QFileInfo(path).fileName()));
        if (!givenProjects.contains(project) &&
            (filter.packages.contains(project) || (isConda && !project.startsWith("torch")))) {
            byProject[project] << path;
        }
    }
    FileMatcher matcher(machine, catalog, filter);
    TRY(matcher.chooseTorch(byProject.take("torch")));
    for (const QStringList& paths : std::as_const(byProject)) {
        TRY(matcher.addOneOf(paths));
    }
    return matcher.match();
}

QStringList fittingDownloads(const MachineProfile& machine, const Catalog& catalog) {

    const BuildFilter filter;
    const auto filesOf = [all = packageFilesIn(downloadsFolder())](const QString& project) {
        QStringList paths = all;
        paths.removeIf([&](const QString& path) { return projectOfFile(path) != project; });
        return paths;
    };
    FileMatcher matcher(machine, catalog, filter);
    if (!matcher.chooseTorch(filesOf("torch")) || matcher.match().files.empty()) {
        return {};
    }
    for (const QString& companion : torchPackages().mid(1)) {
        std::ignore = matcher.addOneOf(filesOf(companion));
    }
    QStringList paths;
    for (const LocalFile& file : matcher.match().files) {
        paths << file.path;
    }
    return paths;
}

} // namespace torchsetup
