#pragma once

#include "base/task.h"
#include "models/model.h"
#include "sources/source_list.h"

namespace torchsetup {

// One commit of a model's repository.
struct HubListing {
    QString commit;
    std::vector<RemoteFile> files; // by their paths, with sizes and hashes
    std::vector<Source> sources;   // that have answered, Hugging Face first
    bool needsToken = false;
};

// Hugging Face, and the mirrors that speak its protocol.
struct Hub {
    std::vector<Source> sources;
    QString site;           // of Hugging Face, with the models' pages
    QString token;          // is sent to Hugging Face alone, and only for a model that needs it
    bool isPatient = false; // retries after a rate limit or a server error, and has no 5 s deadline

    // Asks all at once. The answer is kept for some minutes, since the number of requests is limited.
    Result<HubListing> list(const WantedModel& model, const Task& task) const;
    // Those of its files, ready to fetch. It fails for a gated model when the user has no token.
    Result<Model> modelOf(const WantedModel& wanted, const HubListing& listing,
                          const std::vector<RemoteFile>& files) const;
    // Whether the user's token opens a gated model.
    Result<> checkAccessTo(const Model& model, const Task& task) const;
};

} // namespace torchsetup
