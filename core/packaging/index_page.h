#pragma once

#include "packaging/specifier.h"
#include "packaging/wheel_name.h"

#include <QDate>
#include <QUrl>

#include <vector>

namespace torchsetup {

// A wheel as an index lists it.
struct WheelLink {
    QString fileName;
    WheelName wheel;
    QUrl url;
    QString sha256; // empty when the page gives none
    Specifier pythons;
    std::optional<qint64> size;
    bool isYanked = false; // then only an exact pin may take it
    QDate uploaded;        // many mirrors do not tell

    bool isSourcePackage() const { return wheel.platformTags.isEmpty(); }
    bool fits(Os os, const Version& python, const std::optional<Version>& glibc) const {
        return wheel.fits(os, python, glibc) && pythons.allowsSeries(python.firstTwoParts());
    }
    // For a requirement, with its hash.
    QString address() const;
};

// A source package is listed as a wheel without tags, which fits nothing.
enum class SourcePackages { LeftOut, Listed };

// Nothing for an address whose file is no wheel and no source package.
std::optional<WheelLink> linkToPackage(QUrl url, const QString& sha256 = {}, const QString& pythons = {});

// The wheels on a project's page, in HTML or JSON (PEP 503 and 691), or in a flat directory listing.
std::vector<WheelLink> parseIndexPage(const QByteArray& page, const QUrl& pageUrl,
                                      SourcePackages sourcePackages = SourcePackages::LeftOut);

// Of those that fit. A pre-release counts only where the range names it.
std::optional<WheelLink> newestWheel(std::vector<WheelLink> links, const QString& project, const Specifier& range,
                                     Os os, const Version& python, const std::optional<Version>& glibc);

// Asks an index for the JSON form first.
inline constexpr const char* indexPageTypes = "application/vnd.pypi.simple.v1+json, text/html;q=0.5, */*;q=0.1";

// A file in a folder on a server. PyTorch's host refuses a literal plus sign.
QUrl fileUrlIn(const QUrl& folder, const QString& fileName);

} // namespace torchsetup
