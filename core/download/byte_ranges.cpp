#include "download/byte_ranges.h"

namespace torchsetup {

void ByteRanges::add(ByteRange range, const QString& origin) {
    if (range.length() <= 0) {
        return;
    }
    if (const auto after = byBegin_.find(range.end); after != byBegin_.end() && after->second.origin == origin) {
        range.end = after->second.range.end;
        byBegin_.erase(after);
    }
    if (const auto next = byBegin_.lower_bound(range.begin); next != byBegin_.begin()) {
        if (Span& before = std::prev(next)->second; before.range.end == range.begin && before.origin == origin) {
            before.range.end = range.end;
            return;
        }
    }
    byBegin_[range.begin] = {range, origin};
}

void ByteRanges::keepOnly(const QString& origin) {
    std::erase_if(byBegin_, [&](const auto& entry) { return entry.second.origin != origin; });
}

std::vector<ByteRanges::Span> ByteRanges::all() const {
    std::vector<Span> spans;
    spans.reserve(byBegin_.size());
    for (const auto& [begin, span] : byBegin_) {
        spans.push_back(span);
    }
    return spans;
}

qint64 ByteRanges::bytes() const {
    qint64 sum = 0;
    for (const auto& [begin, span] : byBegin_) {
        sum += span.range.length();
    }
    return sum;
}

ByteRange ByteRanges::firstGap(qint64 limit) const {
    qint64 position = 0;
    for (const auto& [begin, span] : byBegin_) {
        if (begin > position) {
            return {std::min(position, limit), std::min(begin, limit)};
        }
        position = span.range.end;
    }
    return {std::min(position, limit), limit};
}

} // namespace torchsetup
