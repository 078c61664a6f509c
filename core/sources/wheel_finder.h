#pragma once

#include "download/remote_file.h"
#include "resolve/build.h"
#include "sources/listings.h"

namespace torchsetup {

// What the sources have of one build.
struct FoundWheels {
    enum class Status { Found, Missing, Unreachable };

    Status status = Status::Unreachable;
    // As the sources have it: without a torchaudio that they lack, with what only its own index has, or in PyPI's form.
    Build build;
    std::vector<RemoteFile> files; // torch first
    QString missingWheel;
    bool isYanked = false;
};

// Finds a build's wheels on the torch sources, with their sizes and hashes.
class WheelFinder {
public:
    // `indexes` are PyPI and its mirrors.
    WheelFinder(std::vector<Source> sources, std::vector<Source> indexes, const Catalog& catalog);

    FoundWheels find(const Build& build, const Task& task);
    // A package that the build needs, on the build's own index.
    std::optional<RemoteFile> findNeed(const Requirement& need, const Build& build, const Task& task);

    Listings& listings() { return listings_; }

private:
    FoundWheels findPinned(const Build& build, const Task& task);
    FoundWheels withOwnNeeds(FoundWheels found, const Task& task);
    std::vector<Requirement> notOnPypi(std::vector<Requirement> needs, const Build& build, const Task& task);

    bool checkMirrors(RemoteFile& file, const Task& task) const;
    RemoteFile remoteFile(const std::vector<Offer>& offers, const Build& build) const;

    Listings listings_;
    std::vector<Source> indexes_;
    const Catalog& catalog_;
};

} // namespace torchsetup
