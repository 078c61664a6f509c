#pragma once

#include "catalog/catalog.h"

namespace torchsetup {

// Our end on the other computer. It answers what comes on its input, until that ends.
void serveConnection(const Catalog& catalog);

} // namespace torchsetup
