#include "stand_in_card.h"

namespace {

StandInCard card() {
    return {"STAND_IN_CUDA", 100};
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): NVIDIA's names
extern "C" {
int cuInit(unsigned /*flags*/) {
    return card().error;
}
int cuDriverGetVersion(int* version) {
    return answer(version, card().cudaNumber());
}
int cuDeviceGetCount(int* count) {
    return answer(count, std::getenv("CUDA_VISIBLE_DEVICES") == nullptr);
}
int cuDeviceGet(int* device, int index) {
    return answer(device, index);
}
int cuDeviceGetName(char* name, int /*length*/, int /*device*/) {
    return copyText(card().name, name);
}
int cuDeviceTotalMem_v2(size_t* bytes, int /*device*/) {
    return answer(bytes, card().mebibytes << 20U);
}
int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
    return answer(value, attribute == 75 ? card().capabilityMajor : attribute == 76 ? card().capabilityMinor : -1);
}
}
// NOLINTEND(readability-identifier-naming)
