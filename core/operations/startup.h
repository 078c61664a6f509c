#pragma once

namespace torchsetup {

// What both programs do first, once their application object exists.
void startUp();

} // namespace torchsetup
