#pragma once

#include <QByteArray>
#include <QString>

namespace torchsetup {

// The wheel that setuptools would build from a source package of plain Python, made without running its code. It is
// empty for any other package. AMD's torch needs one such package, which would otherwise take a Python and setuptools
// before the plan could be made, and again on a computer with no network.
QByteArray wheelOfPureSource(const QByteArray& sourcePackage, const QString& wheelName);

} // namespace torchsetup
