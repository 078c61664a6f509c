#pragma once

#include "advice/wishes.h"

#include <QUrl>

#include <vector>

namespace torchsetup {

struct Source {
    enum class Listing { ProjectPagesOrFlat, Flat, None };

    QString name;
    QString address; // a URL or folder, which may hold {variant}; "pypi"; or a conda channel's name
    int connections = 8;
    bool isBuiltIn = false;
    bool hasTrustedHashes = true;
    Listing listing = Listing::ProjectPagesOrFlat;

    bool isPypi() const { return address == "pypi"; }
    bool isUrl() const { return address.contains("://"); }
    QString addressFor(const QString& variant) const { return QString(address).replace("{variant}", variant); }
};

struct SourceList {
    std::vector<Source> torch;
    std::vector<Source> pypi;
    std::vector<Source> conda;
};

// The built-in lists, replaced by the TORCH_SETUP_SOURCES file, replaced in turn by the wishes.
// A wish may name a listed source, such as Aliyun, to pin it.
Result<SourceList> sourcesFor(const Wishes& wishes);

} // namespace torchsetup
