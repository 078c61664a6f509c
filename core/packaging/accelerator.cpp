#include "packaging/accelerator.h"

#include "base/text.h"

#include <QRegularExpression>

namespace torchsetup {

std::optional<Accelerator> Accelerator::parse(const QString& tag) {
    static const QRegularExpression cuda(R"(\Acu([0-9]{1,2})([0-9])\z)");
    static const QRegularExpression rocm(R"(\Arocm([0-9.]*)\z)");
    if (const auto match = cuda.match(tag); match.hasMatch()) {
        return Accelerator{Kind::Cuda, Version(match.captured(1).toInt(), match.captured(2).toInt())};
    }
    if (const auto match = rocm.match(tag); match.hasMatch()) {
        return Accelerator{Kind::Rocm, Version::parse(match.captured(1))};
    }
    if (tag == "xpu") {
        return Accelerator{Kind::Xpu};
    }
    return tag == "cpu" ? std::optional(cpu()) : std::nullopt;
}

bool Accelerator::covers(const Accelerator& other) const {
    return kind == other.kind && (!runtime || (other.runtime && runtime->covers(*other.runtime)));
}

QString IndexFolder::path() const {
    QStringList parts{isNightly ? "nightly" : "", accelerator ? accelerator->tag() : QString()};
    parts.removeAll(QString());
    return parts.join('/');
}

QString Accelerator::tag() const {
    const QString version = runtime.value_or(Version()).text();
    return isCuda() ? "cu" + QString(version).remove('.') : nameOf(kind) + version;
}

QString Accelerator::title() const {
    const QString version = runtime.value_or(Version()).text();
    switch (kind) {
    case Kind::Cuda:
        return "CUDA " + version;
    case Kind::Rocm:
        return QString("ROCm " + version).trimmed();
    case Kind::Xpu:
        return Text::tr("Intel GPU");
    case Kind::Cpu:
        break;
    }
    return "CPU";
}

QString nameOf(Accelerator::Kind kind) {
    return QStringList{"cpu", "cuda", "rocm", "xpu"}.at(static_cast<int>(kind));
}

} // namespace torchsetup
