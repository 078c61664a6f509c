#include "packaging/torch_headers.h"

#include "packaging/wheel_name.h"

#include <QRegularExpression>

#include <set>

namespace torchsetup {

std::optional<Accelerator> acceleratorInVersionFile(const QString& text) {
    const auto value = [&](const QString& name) {
        return QRegularExpression('^' + name + R"re(\b[^=\n]*= *['"]([^'"]+))re", QRegularExpression::MultilineOption)
            .match(text)
            .captured(1);
    };
    if (const auto cuda = Version::parse(value("cuda"))) {
        return Accelerator{Accelerator::Kind::Cuda, cuda->firstTwoParts()};
    }
    if (value("__version__").isEmpty()) {
        return std::nullopt;
    }
    const Accelerator tagged = Accelerator::parse(localTag(value("__version__"))).value_or(Accelerator());
    // HIP has its own numbers, so only the tag tells the version of ROCm.
    if (!value("hip").isEmpty()) {
        return tagged.isRocm() ? tagged : Accelerator{Accelerator::Kind::Rocm};
    }
    return tagged.isXpu() ? tagged : Accelerator::cpu();
}

std::vector<Version> kernelsInCudaConfig(const QString& text) {
    static const QRegularExpression flags(R"re(#define NVCC_FLAGS_EXTRA "([^"]*))re");
    static const QRegularExpression kernel(R"(code=sm_(\d{1,2})(\d)(?!\d))");
    std::set<Version> kernels;
    for (const auto& match : kernel.globalMatch(flags.match(text).captured(1))) {
        kernels.emplace(match.captured(1).toInt(), match.captured(2).toInt());
    }
    return {kernels.begin(), kernels.end()};
}

std::optional<Version> cudnnInMacros(const QString& text) {
    static const QRegularExpression entry(R"re(\{"CUDNN_VERSION", "([\d.]+)")re");
    return Version::parse(entry.match(text).captured(1));
}

} // namespace torchsetup
