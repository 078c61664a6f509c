#pragma once

#include "request/request.h"

namespace torchsetup {

// A set-up that a restart or a closed window cut off, so that the wizard can go on with it.
struct SavedRequest {
    enum class Stage { Driver, Install };
    Stage stage = Stage::Driver;
    Request request;
};

// With `afterRestart`, the wizard also opens by itself at the next sign-in.
void saveRequest(const SavedRequest& saved, bool afterRestart);
std::optional<SavedRequest> readSavedRequest();
void clearSavedRequest();

} // namespace torchsetup
