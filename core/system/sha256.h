#pragma once

#include <QByteArrayView>
#include <QString>

#include <memory>

namespace torchsetup {

// From the system's own library: Qt 6.4's runs at a twelfth of the speed.
class Sha256 {
public:
    Sha256();
    void add(QByteArrayView bytes);
    // Lower-case hexadecimal. Nothing may be added afterwards.
    QString finish();

private:
    std::unique_ptr<void, void (*)(void*)> context_;
};

} // namespace torchsetup
