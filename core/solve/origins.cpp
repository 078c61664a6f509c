#include "solve/origins.h"

#include "base/credentials.h"
#include "base/try.h"
#include "environment/inventory/same_package.h"
#include "packages/kept_wheels.h"
#include "packaging/wheel_file.h"
#include "packaging/wheel_name.h"
#include "solve/torch_outlines.h"
#include "sources/pip_index.h"

#include <QDir>

namespace torchsetup {

QString keyOfFile(const QUrl& file) {
    if (file.isLocalFile()) {
        return QDir::cleanPath(file.toLocalFile());
    }
    return file.adjusted(QUrl::RemoveUserInfo).authority() + file.path();
}

bool isTorchsOwn(const QString& name, const Catalog& catalog) {
    return torchPackages().contains(name) || name.contains(catalog.packages.comesWithTorch);
}

// The project or the catalog says where this package comes from, whatever is installed.
bool Origins::isChosenElsewhere(const QString& name) const {
    return byProject_.contains(name) || context_.needs.fromMakers.contains(name) || isTorchsOwn(name, context_.catalog);
}

void Origins::offer(const WheelLink& file, const PackageOrigin& origin) {
    listed_.insert(keyOfFile(file.url), {{file}, origin});
    indexes_.files << file.url.toString(QUrl::FullyEncoded);
}

void Origins::bind(const QString& name, const Binding& binding) {
    bindings_.insert(name, binding);
    for (const WheelLink& file : binding.files) {
        offer(file, binding.origin);
    }
}

// A lock's public files are found on whichever mirror is asked, and are then known by their hashes.
void Origins::bindLockedFiles() {
    const Needs& needs = context_.needs;
    for (const auto& [name, locked] : needs.rules.lockedFiles.asKeyValueRange()) {
        Binding binding{.origin = {OriginKind::Address}};
        if (needs.rules.ownIndexes.contains(name)) {
            binding.origin = {OriginKind::PrivateIndex, withLogin(needs.rules.ownIndexes.value(name))};
        }
        for (WheelLink file : locked) {
            if (!file.url.isRelative() && !isPublicFile(file.url, needs.sources, context_.catalog)) {
                file.url = withLogin(file.url.toString(QUrl::FullyEncoded));
                binding.files.push_back(file);
            }
        }
        if (!binding.files.empty() && !isTorchsOwn(name, context_.catalog) && !needs.fromMakers.contains(name)) {
            bind(name, binding);
            byProject_ << name;
        }
    }
}

Result<> Origins::bindToOwnIndexes() {
    const Needs& needs = context_.needs;
    for (const auto& [name, written] : needs.rules.ownIndexes.asKeyValueRange()) {
        const QString index = withLogin(written);
        const auto isListed = [&](const Source& each) { return !each.isPrivate && isSameAddress(each.address, index); };
        if (bindings_.contains(name) || std::ranges::any_of(needs.sources.pypi, isListed)) {
            continue;
        }
        const auto files = needs.offlineWheels ? std::vector<WheelLink>() : pages_.filesOn(index, name);
        TRY(files);
        bind(name, {*files, {OriginKind::PrivateIndex, index}});
        byProject_ << name;
    }
    return {};
}

// An index that does not answer leaves its packages with no other version, which stops only a change of those.
void Origins::bindInstalled() {
    for (const Distribution& package : context_.site.all()) {
        const PackageOrigin origin = package.origin();
        if (origin.kind != OriginKind::PrivateIndex || bindings_.contains(package.name) ||
            isTorchsOwn(package.name, context_.catalog)) {
            continue;
        }
        const QString index = withLogin(origin.address);
        const auto isIt = [&](const Source& each) { return isSameAddress(each.address, index); };
        if (indexes_.extras.contains(index) || std::ranges::any_of(context_.needs.sources.pypi, isIt)) {
            continue;
        }
        Binding binding{.origin = {OriginKind::PrivateIndex, index}};
        if (!context_.needs.offlineWheels) {
            binding.files = pages_.filesOn(index, package.name).value_or(binding.files);
        }
        bind(package.name, binding);
    }
}

Result<> Origins::read() {
    const Needs& needs = context_.needs;
    for (const auto* sources : {&needs.sources.extraIndexes, &needs.sources.pypi}) {
        std::ranges::transform(*sources, std::back_inserter(known_), &Source::address);
    }
    known_ << needs.rules.extraIndexes << needs.rules.pages << needs.rules.onlyIndex.value_or(QString());
    for (const Source& source : needs.sources.torch) {
        for (const WheelLink& file : source.wheels) {
            if (file.url.fileName() == file.fileName) {
                offer(file, {OriginKind::Unknown, file.url.toString(QUrl::FullyEncoded)});
            } else if (file.url.isLocalFile() && !torchPackages().contains(file.wheel.project) &&
                       file.wheel.fits(needs.build.os, needs.build.python, needs.build.glibc)) {
                const auto metadata = readWheelInfo(file.url.toLocalFile(), "METADATA");
                TRY(metadata);
                renamed_.push_back({file, outlineOfWheel(file.fileName, decodeText(*metadata))});
            }
        }
    }
    if (needs.offlineWheels) {
        for (const QFileInfo& cached : QDir(*needs.offlineWheels).entryInfoList({"*.whl"})) {
            const auto file = linkToPackage(QUrl::fromLocalFile(cached.filePath()));
            if (file && !hasOurBuildTag(cached.fileName())) {
                offer(*file, {OriginKind::Unknown, file->address()});
            }
        }
    }
    if (needs.requirements.empty() && needs.reinstalls.isEmpty() && needs.rules.provided.isEmpty()) {
        return {}; // torch's own needs are public
    }
    std::ranges::transform(needs.sources.extraIndexes, std::back_inserter(indexes_.extras), &Source::address);
    for (const QString& index : needs.rules.extraIndexes) {
        indexes_.extras << withLogin(index);
    }
    indexes_.extras.removeDuplicates();
    indexes_.pages = needs.rules.pages;
    bindLockedFiles();
    TRY(bindToOwnIndexes());
    bindInstalled();
    return {};
}

Result<> Origins::checkIndexesAnswer() {
    const SourceList& sources = context_.needs.sources;
    QStringList indexes = indexes_.extras;
    if (const QString only = context_.needs.rules.onlyIndex.value_or(QString()); !only.isEmpty()) {
        indexes << withLogin(only);
    }
    QStringList ofPip;
    for (const auto* list : {&sources.pypi, &sources.extraIndexes}) {
        for (const Source& source : *list) {
            if (source.isPrivate && source.name == usersIndexName) {
                ofPip << source.address;
            }
        }
    }
    if (!sources.pypi.empty() && ofPip.contains(sources.pypi.front().address)) {
        indexes << sources.pypi.front().address;
    }
    for (const QString& index : std::as_const(indexes)) {
        const auto page = pages_.filesOn(index, "numpy");
        if (!page && ofPip.contains(index) && !page.error().isCancelled()) {
            return suggesting(failureOf(page), withoutPipsIndexes());
        }
        TRY(page);
    }
    for (const QString& page : std::as_const(indexes_.pages)) {
        const auto files = pages_.filesListedAt(page);
        TRY(files);
        for (const WheelLink& file : *files) {
            listed_.insert(keyOfFile(file.url), {{file}, {OriginKind::Address}});
        }
    }
    return {};
}

Result<std::optional<Origins::Binding>> Origins::bindingOf(const QString& name) {
    if (bindings_.contains(name)) {
        return bindings_.value(name);
    }
    if (isTorchsOwn(name, context_.catalog)) {
        return std::nullopt;
    }
    for (const QString& index : std::as_const(indexes_.extras)) {
        const auto files = pages_.filesOn(index, name);
        TRY(files);
        // An index that only passes PyPI's files on has no package of its own by that name.
        if (!std::ranges::all_of(*files,
                                 [&](const WheelLink& file) { return isFileOfPypi(file.url, context_.catalog); })) {
            return Binding{*files, {OriginKind::PrivateIndex, index}};
        }
    }
    return std::nullopt;
}

std::optional<Origins::Binding> Origins::findListed(const QUrl& file) const {
    const auto found = listed_.find(keyOfFile(file));
    return found == listed_.end() ? std::nullopt : std::optional(*found);
}

bool Origins::isFromElsewhere(const Distribution& package) const {
    if (!byProject_.contains(package.name) || context_.needs.offlineWheels) {
        return false;
    }
    const Binding binding = bindings_.value(package.name);
    if (binding.origin.kind == OriginKind::PrivateIndex && package.cameFrom(binding.origin.address)) {
        return false;
    }
    return isAmong(package, binding.files, context_.needs.build.python, context_.task) != true;
}

bool Origins::isHeld(const Distribution& package) const {
    const PackageOrigin origin = package.origin();
    if (!origin.isUsersOwn() || isChosenElsewhere(package.name)) {
        return false;
    }
    if (origin.kind == OriginKind::PrivateIndex) {
        return bindings_.contains(package.name) && bindings_.value(package.name).files.empty();
    }
    return !origin.isWheelFile(); // a wheel may be the index's own, which mayReplace finds out
}

bool Origins::mayReplace(const Distribution& package, const PackageOrigin& origin) {
    const PackageOrigin old = package.origin();
    if (old.kind == OriginKind::Public || isChosenElsewhere(package.name)) {
        return true;
    }
    if (old.kind == OriginKind::PrivateIndex) {
        return origin.kind == OriginKind::PrivateIndex && isSameAddress(old.address, origin.address);
    }
    // The builds of a companion have one name and version on many pages, and the catalog chooses between them.
    if (old.kind == OriginKind::Unknown && (!package.isFromPip || origin.kind != OriginKind::Public ||
                                            context_.catalog.companions.find(package.name) != nullptr)) {
        return true;
    }
    // No record tells, so the files do. An index that cannot be read here is no evidence of a namesake.
    const QString& index = origin.address;
    const QString key = package.name + ' ' + index;
    if (!isOnIndex_.contains(key)) {
        const auto file = linkToPackage(QUrl(index));
        const auto files = file ? std::vector{*file} : pages_.filesOn(index, package.name);
        const auto isSame = files ? isAmong(package, *files, context_.needs.build.python, context_.task) : std::nullopt;
        isOnIndex_.insert(key, isSame.value_or(old.kind == OriginKind::Unknown));
    }
    return isOnIndex_.value(key);
}

} // namespace torchsetup
