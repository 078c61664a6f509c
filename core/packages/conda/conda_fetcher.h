#pragma once

#include "download/download_meter.h"
#include "environment/cache/cache.h"
#include "packages/conda/micromamba.h"
#include "packages/local_files.h"
#include "resolve/build.h"
#include "sources/source_list.h"

namespace torchsetup {

// Specs, with the channels to solve them on.
struct CondaSpecSet {
    CondaQuery query;                          // without its channels
    std::vector<std::vector<Source>> channels; // the mirrors of each, in order of priority
    std::vector<LocalFile> files;              // the user's own packages, which come before every channel
};

// Python with pip, from conda-forge.
CondaSpecSet pythonSpecs(const Version& python, const SourceList& sources, bool offline);
// Has conda install torch too: from the pytorch channel up to its last release, and from conda-forge after that.
void addTorchTo(CondaSpecSet& specSet, const Build& build, const std::optional<Version>& askedTorch,
                const SourceList& sources, const Catalog& catalog);

// Each of a channel's mirrors by its index file, fastest first.
std::vector<Mirror> rankChannels(const std::vector<Source>& mirrors, const Cache& cache, const Task& task);

// Solves on the fastest mirrors, and brings each package to folder/SUBDIR/FILE.
Result<CondaSolution> fetchConda(const CondaSpecSet& specSet, const QString& folder, const Cache& cache,
                                 DownloadMeter& meter, const Task& task);

// Links packages that were fetched into the cache.
Result<> linkConda(const std::vector<CondaPackage>& packages, const QString& prefix, const LinkOptions& options,
                   const Cache& cache, const Task& task);

} // namespace torchsetup
