#pragma once

#include "base/version.h"

namespace torchsetup {

// What a build of PyTorch is compiled for. Its tag is the local part of its wheels' versions.
struct Accelerator {
    enum class Kind { Cpu, Cuda, Rocm, Xpu };

    Kind kind = Kind::Cpu;
    std::optional<Version> runtime; // the version of CUDA or ROCm

    // From "cpu", "cu126", "rocm6.4" or "xpu".
    static std::optional<Accelerator> parse(const QString& tag);
    static Accelerator cpu() { return {}; }

    bool isCpu() const { return kind == Kind::Cpu; }
    bool isCuda() const { return kind == Kind::Cuda; }
    bool isXpu() const { return kind == Kind::Xpu; }
    std::optional<Version> cuda() const { return isCuda() ? runtime : std::nullopt; }
    QString tag() const;
    // "CUDA 12.6", "CPU" or "Intel GPU"
    QString title() const;

    bool operator==(const Accelerator&) const = default;
};

// "cpu", "cuda", "rocm" or "xpu"
QString nameOf(Accelerator::Kind kind);

} // namespace torchsetup
