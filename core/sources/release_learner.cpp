#include "sources/release_learner.h"

#include "catalog/learnt_builds.h"
#include "catalog/library_names.h"
#include "packaging/torch_headers.h"
#include "sources/listings.h"
#include "sources/lost_names.h"
#include "sources/wheel_metadata.h"

#include <map>
#include <ranges>

namespace torchsetup {
namespace {

// The files of one version of a package, for every Python and on every source.
using Files = std::vector<Offer>;
using Versions = std::map<PackageVersion, Files, std::greater<>>;

bool isYanked(const Files& files) {
    return std::ranges::all_of(files, [&](const Offer& offer) {
        // A mirror may not have heard of it.
        return std::ranges::any_of(files, [&](const Offer& other) {
            return other.link.isYanked && other.link.fileName == offer.link.fileName;
        });
    });
}

bool servesPython(const Files& files, Os os, const Version& python) {
    return std::ranges::any_of(files, [&](const Offer& offer) {
        return !offer.link.isYanked && offer.link.wheel.fits(os, python) && offer.link.pythons.allowsSeries(python);
    });
}

// Any one of them, wherever it lies.
WheelPeek peekAt(const Files& files, const Task& task) {
    const WheelLink& first = files.front().link;
    RemoteFile file{.name = first.fileName, .size = first.size};
    for (const auto& [source, link] : files) {
        if (link.fileName == file.name && link.url.isLocalFile()) {
            file.localCopy = link.url.toLocalFile();
        } else if (link.fileName == file.name) {
            file.mirrors.push_back({source->name, link.url});
        }
    }
    return {file, task};
}

QDate dateOfNightly(const QString& version) {
    return QDate::fromString(publicVersion(version).section(".dev", 1), "yyyyMMdd");
}

class Learner {
public:
    Learner(const std::vector<Source>& sources, const LearningScope& scope, const Context& context)
        : listings_(sources, Listings::Patience::Brief), scope_(scope), catalog_(context.catalog), task_(context.task) {
        std::ranges::copy_if(catalog_.builds, std::back_inserter(builtIn_),
                             [&](const CatalogBuild& build) { return !build.learnt && build.os == scope.os; });
    }

    // First from the sources that answer at once, so that something is learnt if the time runs out. A mirror may be
    // behind, so the makers' own index then gets all the time that is left.
    Findings run() {
        learn();
        const bool hasUnread = !findings_.unread.isEmpty();
        const auto matters = [&](const Source& source) {
            return isOriginal(source) || (hasUnread && haveListedTorch_.contains(&source));
        };
        if (!task_.isCancelled() && listings_.insistOn(matters)) {
            learn();
        }
        findings_.unread.removeDuplicates();
        return findings_;
    }

private:
    // What the sources list of one project.
    struct Listed {
        Versions versions;
        QSet<const Source*> silentSources; // late, or out of reach
    };

    // PyTorch's or AMD's own index, or else the first that the user gave.
    bool isOriginal(const Source& source) const {
        return source.isAmds ? isOfScope({Accelerator::Kind::Rocm}) : &source == &listings_.sources().front();
    }

    void learn() {
        const Versions versions = versionsOfTorch();
        std::vector<const Versions::value_type*> ordered;
        for (const auto& entry : versions) {
            ordered.push_back(&entry);
            for (const Offer& offer : entry.second) {
                haveListedTorch_ << offer.source;
            }
        }
        std::ranges::stable_partition(
            ordered, [&](const auto* entry) { return entry->first.local() == scope_.likeliest.tag(); });
        for (const auto* entry : ordered) {
            consider(entry->first, entry->second);
        }
    }

    Listed listingOf(const std::optional<Accelerator>& variant, const QString& project) {
        const auto isWanted = [&](const WheelLink& link) {
            return link.wheel.version.contains(".dev") == scope_.isNightly && isRecent(link.wheel) &&
                   link.wheel.fitsSomePython(scope_.os);
        };
        const auto answers = listings_.ask({variant, scope_.isNightly}, project, isWanted, task_);
        Listed listed;
        for (size_t index = 0; index < answers.size(); ++index) {
            const Source& source = listings_.sources()[index];
            if (!answers[index]) {
                listed.silentSources << &source;
                continue;
            }
            findings_.isAnswered = true;
            for (const WheelLink& link : *answers[index]) {
                if (const auto version = isWanted(link) ? PackageVersion::parse(link.wheel.version) : std::nullopt) {
                    listed.versions[*version].push_back({&source, link});
                }
            }
        }
        return listed;
    }

    Versions versionsIn(const std::optional<Accelerator>& variant, const QString& project) {
        return listingOf(variant, project).versions;
    }

    Versions versionsOfTorch() {
        Versions all = versionsIn(scope_.likeliest, "torch");
        while (all.empty() && !task_.isCancelled() && listings_.waitForLateSources()) {
            all = versionsIn(scope_.likeliest, "torch");
        }
        Versions ofEveryVariant = versionsIn(std::nullopt, "torch");
        const bool hasPageForAll =
            std::ranges::any_of(ofEveryVariant, [](const auto& entry) { return !entry.first.local().isEmpty(); });
        all.merge(ofEveryVariant);
        for (const CatalogBuild& build : builtIn_) {
            if (!hasPageForAll && build.release == builtIn_.front().release && isOfScope(build.accelerator)) {
                all.merge(versionsIn(build.accelerator, "torch"));
            }
        }
        return all;
    }

    bool isOfScope(const Accelerator& accelerator) const {
        return std::ranges::count(scope_.kinds, accelerator.kind) > 0;
    }

    // The catalog leaves out some builds of older releases on purpose, and those get no more patches.
    bool isRecent(const WheelName& wheel) const {
        return wheel.project != "torch" || leadingRelease(wheel.version) >= oldestOpenRelease_;
    }

    const CatalogBuild* findKnown(const CatalogBuild& build) const {
        const auto found = std::ranges::find_if(catalog_.builds, std::bind_front(isSameRow, std::cref(build)));
        return found == catalog_.builds.end() ? nullptr : &*found;
    }

    // A wheel without a tag is PyPI's. For Linux that is a CUDA build, and only its files tell which.
    void consider(const PackageVersion& version, const Files& files) {
        const bool isOnPypi = version.local().isEmpty();
        const auto tagged = isOnPypi ? Accelerator::cpu() : Accelerator::parse(version.local());
        const auto release = leadingRelease(version.text());
        // PyTorch's own builds for ROCm are for Linux alone, and AMD's are newer.
        if (!tagged || !release || !isOfScope(*tagged) || (tagged->isRocm() && version.local().count('.') != 2) ||
            (!scope_.isNightly && publicVersion(version.text()) != release->text())) {
            return;
        }
        CatalogBuild build{.release = *release, .os = scope_.os, .accelerator = *tagged, .learnt = LearntFacts()};
        build.pin("torch", publicVersion(version.text()) + '+' + tagged->tag());
        const CatalogBuild* known = findKnown(build);
        if (known != nullptr && !known->learnt) {
            return;
        }
        if (isYanked(files)) {
            findings_.yanked << build.label();
            if (isOnPypi && known != nullptr) {
                findings_.yanked << release->text() + '+' + known->pypiAccelerator.tag();
            }
            return;
        }
        const bool isSettled = known != nullptr && !scope_.isNightly && !known->isProvisional &&
                               known->packages.size() == std::size_t(torchPackages().size()) &&
                               (!isOnPypi || scope_.os == Os::Windows || !known->pypiAccelerator.isCpu());
        const bool hasNewerNightly =
            scope_.isNightly && std::ranges::any_of(findings_.builds, [&](const CatalogBuild& found) {
                return isSameRow(found, build) && found.packages.front().version >= build.packages.front().version;
            });
        if (!isSettled && !hasNewerNightly && !readInFull_.contains(files.front().link.wheel.version)) {
            read(build, files, isOnPypi);
        }
    }

    void read(CatalogBuild build, const Files& files, bool isOnPypi) {
        const QString label = build.label();
        std::vector<Files> required{files};
        if (!addPartners(build, isOnPypi, required) || !setPythons(build, required)) {
            if (!scope_.isNightly) {
                findings_.unread << label;
            }
            return;
        }
        WheelPeek torch = peekAt(files, task_);
        const CatalogBuild* known = findKnown(build);
        build.date = dateOf(build, files, known, torch);
        std::optional<CatalogBuild> forCpu;
        if (isOnPypi) {
            const auto real = acceleratorInVersionFile(torch.text(torchVersionFile).value_or(QString()));
            if (!real) {
                findings_.unread << label;
                return;
            }
            build.pypiAccelerator = *real;
            forCpu = real->isCpu() ? std::nullopt : std::optional(build); // it also runs without a GPU
            build.accelerator = *real;
            for (const QString& package : build.packageNames()) {
                build.pin(package, publicVersion(build.versionOf(package)) + '+' + real->tag());
            }
        }
        if (!addCode(build, torch) || !addLostNames(build, torch)) {
            findings_.unread << label;
            return;
        }
        findings_.unread.removeAll(label);
        if (!build.versionOf("torchvision").isEmpty()) {
            readInFull_ << files.front().link.wheel.version;
        }
        if (forCpu) {
            forCpu->learnt.value().lostNames = build.learnt.value().lostNames;
            findings_.builds.push_back(*forCpu);
        }
        findings_.builds.push_back(build);
    }

    static QDate dateOf(const CatalogBuild& build, const Files& files, const CatalogBuild* known, WheelPeek& torch) {
        if (const QDate date = dateOfNightly(build.versionOf("torch")); date.isValid()) {
            return date;
        }
        QDate earliest = known != nullptr ? known->date : QDate();
        for (const Offer& offer : files) {
            if (offer.link.uploaded.isValid() && (earliest.isNull() || offer.link.uploaded < earliest)) {
                earliest = offer.link.uploaded;
            }
        }
        earliest = earliest.isValid() ? earliest : torch.lastModified();
        return earliest.isValid() ? earliest : QDate::currentDate();
    }

    // Nothing when its metadata cannot be read.
    std::optional<bool> admits(const QString& key, const Files& partner, const Version& torch) {
        if (!partnerMetadata_.contains(key)) {
            partnerMetadata_.insert(key, peekAt(partner, task_).metadata());
        }
        if (partnerMetadata_[key].isEmpty()) {
            return std::nullopt;
        }
        return std::ranges::all_of(requirementsIn(partnerMetadata_[key]), [&](const Requirement& need) {
            return need.name != "torch" || !need.appliesTo(scope_.os) || need.range.allows(torch);
        });
    }

    // The newest first, but before all those of the series that the catalog pairs with this release: some partners
    // name no version of torch.
    std::vector<std::pair<QString, Files>> candidatesFor(const CatalogBuild& build, const QString& package,
                                                         const Versions& listed, bool isOnPypi) const {
        constexpr size_t mostCandidates = 8;
        const QString tag = isOnPypi ? QString() : build.accelerator.tag();
        std::vector<std::pair<QString, Files>> candidates;
        for (const auto& [version, files] : listed) {
            const bool isOfItsDate = dateOfNightly(version.text()) == dateOfNightly(build.versionOf("torch"));
            const bool isFinal = !version.isPrerelease() || scope_.isNightly || build.accelerator.isRocm();
            if (version.local() == tag && isOfItsDate && isFinal && !isYanked(files)) {
                candidates.emplace_back(publicVersion(version.text()), files);
            }
        }
        if (const auto sibling = std::ranges::find(builtIn_, build.release, &CatalogBuild::release);
            sibling != builtIn_.end()) {
            std::ranges::stable_partition(candidates, [&](const auto& each) {
                return each.first.section('.', 0, 1) == sibling->versionOf(package).section('.', 0, 1);
            });
        }
        candidates.resize(std::min(candidates.size(), mostCandidates));
        return candidates;
    }

    // A partner counts as absent only once the sources that are likely to have it have answered.
    bool mayBeOnSilentSource(const Listed& listed, const Files& torch, bool isRequired) const {
        const auto isSilent = [&](const Offer& offer) { return listed.silentSources.contains(offer.source); };
        return std::ranges::any_of(torch, isSilent) ||
               (isRequired && listings_.lateSources().contains(listings_.sources().front().name));
    }

    bool addPartners(CatalogBuild& build, bool isOnPypi, std::vector<Files>& required) {
        for (const QString& package : torchPackages().mid(1)) {
            const bool isRequired = !catalog_.packages.optionalCompanions.contains(package);
            const Listed listed = listingOf(build.accelerator, package);
            for (const auto& [version, files] : candidatesFor(build, package, listed.versions, isOnPypi)) {
                const auto fits = scope_.isNightly ? true : admits(package + version, files, build.release);
                if (!fits) {
                    return false;
                }
                if (*fits) {
                    build.pin(package, version + '+' + build.accelerator.tag());
                    build.packages.back().isRequired = isRequired;
                    if (isRequired) {
                        required.push_back(files);
                    }
                    break;
                }
            }
            if (build.versionOf(package).isEmpty() && mayBeOnSilentSource(listed, required.front(), isRequired)) {
                return false;
            }
            if (scope_.isNightly && scope_.nightlyPackages.contains(package) && build.versionOf(package).isEmpty()) {
                return false;
            }
        }
        return !task_.isCancelled();
    }

    bool setPythons(CatalogBuild& build, const std::vector<Files>& required) const {
        const auto isServed = [&](const Version& python) {
            return std::ranges::all_of(required,
                                       [&](const Files& files) { return servesPython(files, scope_.os, python); });
        };
        std::vector<Version> pythons = pythonsWhere(isServed);
        // A wheel for every Python is still made only for those of its time.
        if (isServed(Version(3, 99))) {
            std::erase_if(pythons, [&](const Version& python) {
                return python < builtIn_.front().oldestPython || python > builtIn_.front().newestPython;
            });
        }
        if (!pythons.empty()) {
            build.oldestPython = pythons.front();
            build.newestPython = pythons.back();
        }
        return !pythons.empty();
    }

    // Which GPUs it runs on.
    bool addCode(CatalogBuild& build, WheelPeek& torch) const {
        static const QRegularExpression deviceExtra(
            QString(R"(^Provides-Extra: %1(gfx[0-9a-f]+)\r?$)").arg(deviceExtraPrefix),
            QRegularExpression::MultilineOption);
        const CatalogBuild* known = findKnown(build);
        LearntFacts facts{.hasFailed = known != nullptr && known->label() == build.label() &&
                                       known->learnt.value_or(LearntFacts()).hasFailed};
        if (known != nullptr && known->label() == build.label() && known->learnt && !known->learnt->hasAssumedKernels) {
            facts = *known->learnt;
            build.architectures = known->architectures;
            build.gfxTargets = known->gfxTargets;
        } else if (build.accelerator.isCuda()) {
            build.architectures = kernelsInCudaConfig(torch.text(torchCudaConfigFile).value_or(QString()));
            facts.cudnn = cudnnInMacros(torch.text(torchMacrosFile).value_or(QString()));
            const QString metadata = torch.metadata();
            facts.pinsOthers = metadata.isEmpty();
            for (const Requirement& need : requirementsIn(metadata)) {
                facts.pinsOthers = facts.pinsOthers || (need.appliesTo(build.os) && !need.range.pinned().isEmpty());
                facts.triton = need.name == "triton" ? need.range.text() : facts.triton;
            }
        } else if (build.accelerator.isRocm()) {
            for (const auto& match : deviceExtra.globalMatch(torch.metadata())) {
                build.gfxTargets << match.captured(1);
            }
        }
        if (const auto cuda = build.accelerator.cuda(); cuda && build.architectures.empty()) {
            facts.hasAssumedKernels = true;
            build.architectures = kernelsOfNearest(*cuda);
        }
        build.learnt = facts;
        return !build.accelerator.isRocm() || !build.gfxTargets.isEmpty();
    }

    // All builds of a series have the same Python code, so one is read.
    bool addLostNames(CatalogBuild& build, WheelPeek& torch) {
        const Version series = build.release.firstTwoParts();
        if (scope_.isNightly || series <= newestTorchInTables().series) {
            return true;
        }
        if (!lostNames_.contains(series)) {
            const auto lost = findLostNames(torch);
            if (!lost) {
                return !task_.isCancelled(); // a server that gives no ranges must not hide the release
            }
            lostNames_[series] = *lost;
        }
        build.learnt.value().lostNames = lostNames_[series];
        return true;
    }

    // Of the newest built-in build of that major version of CUDA, or else of any.
    std::vector<Version> kernelsOfNearest(const Version& cuda) const {
        const auto nearness = [&](const CatalogBuild& build) {
            const Version its = build.accelerator.cuda().value_or(Version());
            return std::tuple(its == cuda, its.part(0) == cuda.part(0), build.accelerator.isCuda(), build.release);
        };
        return std::ranges::max(builtIn_, {}, nearness).architectures;
    }

    static Version oldestOpenReleaseOf(const Catalog& catalog) {
        constexpr int monthsOfPatches = 6;
        const auto newest = std::ranges::find_if(catalog.builds, [](const CatalogBuild& each) { return !each.learnt; });
        Version oldest = newest->release;
        for (const CatalogBuild& build : catalog.builds) {
            oldest = build.date.addMonths(monthsOfPatches) >= newest->date ? std::min(oldest, build.release) : oldest;
        }
        return oldest;
    }

    Listings listings_;
    const LearningScope& scope_;
    const Catalog& catalog_;
    const Task& task_;
    std::vector<CatalogBuild> builtIn_;
    Version oldestOpenRelease_ = oldestOpenReleaseOf(catalog_);
    QHash<QString, QString> partnerMetadata_;
    std::map<Version, QStringList> lostNames_; // by series
    QSet<const Source*> haveListedTorch_;
    QSet<QString> readInFull_; // versions of torch
    Findings findings_;
};

} // namespace

Findings learnFromSources(const std::vector<Source>& sources, const LearningScope& scope, const Context& context) {
    return Learner(sources, scope, context).run();
}

} // namespace torchsetup
