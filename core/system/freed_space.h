#pragma once

#include <QMultiHash>
#include <QStringList>

namespace torchsetup {

// Counts what deleting files would free. One with several hard links frees nothing until the last of them goes.
class FreedSpace {
public:
    // The bytes that these free, given that all earlier ones go too.
    qint64 add(const QStringList& files);

private:
    QMultiHash<qint64, QString> linked_; // by size
};

} // namespace torchsetup
