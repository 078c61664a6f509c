#pragma once

#include "packaging/accelerator.h"

#include <vector>

// What torch's own files say of the build, in its wheel or once it is installed.
namespace torchsetup {

inline constexpr const char* torchVersionFile = "torch/version.py";
inline constexpr const char* torchCudaConfigFile = "torch/include/ATen/cuda/CUDAConfig.h";
inline constexpr const char* torchMacrosFile = "torch/include/caffe2/core/macros.h";

// Each takes the text of one of those files, in that order.
std::optional<Accelerator> acceleratorInVersionFile(const QString& text);
std::vector<Version> kernelsInCudaConfig(const QString& text);
std::optional<Version> cudnnInMacros(const QString& text);

} // namespace torchsetup
