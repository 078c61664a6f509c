#pragma once

#include <QString>
#include <QVersionNumber>

#include <compare>
#include <optional>

namespace torchsetup {

// A dotted number that compares by its parts and prints as it was written, so that driver 432.00 keeps its zeros.
class Version {
public:
    Version() = default;
    Version(int first, int second);
    static std::optional<Version> parse(const QString& text);

    const QString& text() const { return text_; }
    int part(int index) const { return number_.segmentAt(index); }
    QList<int> parts() const { return number_.segments(); }
    Version firstTwoParts() const { return {part(0), part(1)}; }
    // 2.5 covers 2.5.0 and 2.5.1, and not 2.50.
    bool covers(const Version& other) const { return number_.isPrefixOf(other.number_); }

    std::weak_ordering operator<=>(const Version& other) const;
    bool operator==(const Version& other) const { return std::is_eq(*this <=> other); }

private:
    QVersionNumber number_;
    QString text_;
};

} // namespace torchsetup
