#pragma once

#include "download/http.h"

#include <map>
#include <vector>

namespace torchsetup {

// Which bytes of a file we hold, and which mirror gave each.
class ByteRanges {
public:
    struct Span {
        ByteRange range;
        QString origin;
    };

    // The range must not overlap any that is held.
    void add(ByteRange range, const QString& origin = {});
    void keepOnly(const QString& origin);

    std::vector<Span> all() const;
    qint64 bytes() const;
    // The first range before `limit` that is not held; empty when there is none.
    ByteRange firstGap(qint64 limit) const;

private:
    std::map<qint64, Span> byBegin_;
};

} // namespace torchsetup
