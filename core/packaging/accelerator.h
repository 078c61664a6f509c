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
    bool isRocm() const { return kind == Kind::Rocm; }
    bool isXpu() const { return kind == Kind::Xpu; }
    std::optional<Version> cuda() const { return isCuda() ? runtime : std::nullopt; }
    // "rocm" covers every version of ROCm, and "rocm10.2" covers 10.2.0.
    bool covers(const Accelerator& other) const;
    QString tag() const;
    // "CUDA 12.6", "CPU" or "Intel GPU"
    QString title() const;

    bool operator==(const Accelerator&) const = default;
};

// The folder of PyTorch's index that holds some builds, such as cu132 or nightly/cpu.
struct IndexFolder {
    std::optional<Accelerator> accelerator; // nothing for the pages that list every variant
    bool isNightly = false;

    QString path() const;
};

// "cpu", "cuda", "rocm" or "xpu"
QString nameOf(Accelerator::Kind kind);

} // namespace torchsetup
