#include "catalog/releases.h"

#include "packaging/wheel_name.h"

namespace torchsetup {
namespace {

Accelerator acceleratorTagged(const QString& tag) {
    const auto accelerator = Accelerator::parse(tag);
    if (!accelerator) {
        throw std::invalid_argument("unknown variant " + tag.toStdString());
    }
    return *accelerator;
}

LearntFacts learntFactsFrom(const Json& json) {
    return {json.value("kernels_assumed", false),  json.value("failed", false),     textField(json, "triton"),
            optionalField<Version>(json, "cudnn"), json.value("pins_others", true), textsField(json, "lost_names")};
}

CatalogBuild readBuild(const Json& row, Os os, const QString& tag, const Json& entry, const Catalog& catalog) {
    const Json& platform = row.at(osName(os).toStdString());
    const Json& pythons = entry.contains("python") ? entry.at("python") : platform.at("python");
    CatalogBuild build{.release = row.at("torch").get<Version>(),
                       .os = os,
                       .accelerator = acceleratorTagged(tag),
                       .oldestPython = pythons.at(0).get<Version>(),
                       .newestPython = pythons.at(1).get<Version>(),
                       .numpyBound = textField(platform, "numpy"),
                       .pypiAccelerator = acceleratorTagged(platform.at("pypi")),
                       .date = checkedDate(entry.contains("date") ? entry.at("date") : row.at("date")),
                       .gfxTargets = textsField(entry, "gfx")};
    for (const QString& package : torchPackages()) {
        const std::string key = package.toStdString();
        const QString usual = textField(row, key.c_str());
        const QString text = entry.contains(key) ? textField(entry, key.c_str())
                             : usual.isEmpty()   ? usual
                                                 : usual + '+' + tag;
        const auto version = PackageVersion::parse(text);
        if (version) {
            build.packages.push_back({package, *version, !catalog.packages.optionalCompanions.contains(package)});
        } else if (!text.isEmpty() || package == "torch") {
            throw std::invalid_argument('"' + text.toStdString() + "\" is not a version");
        }
    }
    for (const int kernel : entry.value("kernels", std::vector<int>())) {
        build.architectures.emplace_back(kernel / 10, kernel % 10);
    }
    if (build.accelerator.isRocm() && build.gfxTargets.isEmpty()) {
        build.gfxTargets = catalog.radeons.everyTarget();
    }
    if (entry.contains("learnt")) {
        build.learnt = learntFactsFrom(entry.at("learnt"));
    }
    return build;
}

// Only what differs from the row and its platform.
Json entryOf(const CatalogBuild& build, const Json& row, const Json& platform) {
    Json entry = Json::object();
    if (!build.architectures.empty()) {
        entry["kernels"] =
            jsonArray(build.architectures, [](const Version& kernel) { return 10 * kernel.part(0) + kernel.part(1); });
    }
    for (const QString& package : torchPackages()) {
        const QString usual = textField(row, qPrintable(package));
        if (build.versionOf(package) != (usual.isEmpty() ? usual : usual + '+' + build.accelerator.tag())) {
            entry[package.toStdString()] = orNull(build.versionOf(package));
        }
    }
    if (const Json pythons = Json::array({build.oldestPython, build.newestPython}); pythons != platform.at("python")) {
        entry["python"] = pythons;
    }
    if (const Json date = build.date.toString(Qt::ISODate); date != row.at("date")) {
        entry["date"] = date;
    }
    if (!build.gfxTargets.isEmpty()) {
        entry["gfx"] = jsonArray(build.gfxTargets, std::identity());
    }
    if (const auto& facts = build.learnt) {
        entry["learnt"] = {{"kernels_assumed", facts->hasAssumedKernels},
                           {"failed", facts->hasFailed},
                           {"triton", orNull(facts->triton)},
                           {"cudnn", orNull(facts->cudnn)},
                           {"pins_others", facts->pinsOthers},
                           {"lost_names", jsonArray(facts->lostNames, std::identity())}};
    }
    return entry;
}

QByteArray onOneLine(const Json& value) {
    if (!value.is_structured()) {
        return QByteArray::fromStdString(value.dump());
    }
    QByteArrayList parts;
    for (const auto& item : value.items()) {
        parts << (value.is_object() ? onOneLine(item.key()) + ": " : QByteArray()) + onOneLine(item.value());
    }
    return value.is_object() ? '{' + parts.join(", ") + '}' : '[' + parts.join(", ") + ']';
}

QByteArray formatRow(Json row) {
    QByteArrayList lines;
    for (const char* os : {"windows", "linux"}) {
        if (row.contains(os)) {
            QByteArrayList builds;
            for (const auto& build : row[os]["builds"].items()) {
                builds << "\n        " + onOneLine(build.key()) + ": " + onOneLine(build.value());
            }
            row[os].erase("builds");
            lines << onOneLine(os) + ": " + onOneLine(row[os]).chopped(1) + ", \"builds\": {" + builds.join(',') + "}}";
            row.erase(os);
        }
    }
    lines.prepend(onOneLine(row).mid(1).chopped(1));
    return "{\n      " + lines.join(",\n      ") + "\n    }";
}

} // namespace

std::vector<CatalogBuild> readReleaseRows(const Json& rows, const Catalog& catalog) {
    std::vector<CatalogBuild> builds;
    for (const Json& row : rows) {
        for (const Os os : {Os::Windows, Os::Linux}) {
            const auto platform = row.find(osName(os).toStdString());
            if (platform == row.end()) {
                continue;
            }
            for (const auto& entry : platform->at("builds").items()) {
                builds.push_back(readBuild(row, os, QString::fromStdString(entry.key()), entry.value(), catalog));
            }
        }
    }
    return builds;
}

Json withReleaseRows(Json rows, const std::vector<CatalogBuild>& builds) {
    for (const CatalogBuild& build : builds) {
        auto row = std::find_if(rows.begin(), rows.end(),
                                [&](const Json& each) { return each.at("torch").get<Version>() <= build.release; });
        if (row == rows.end() || row->at("torch").get<Version>() != build.release) {
            row = rows.insert(row, Json{{"torch", build.release},
                                        {"date", build.date.toString(Qt::ISODate)},
                                        {"torchvision", orNull(publicVersion(build.versionOf("torchvision")))},
                                        {"torchaudio", orNull(publicVersion(build.versionOf("torchaudio")))}});
        }
        Json& platform = (*row)[osName(build.os).toStdString()];
        if (platform.is_null()) {
            platform = {{"python", Json::array({build.oldestPython, build.newestPython})},
                        {"pypi", "cpu"},
                        {"builds", Json::object()}};
        }
        if (!build.pypiAccelerator.isCpu()) {
            platform["pypi"] = build.pypiAccelerator.tag();
        }
        platform["builds"][build.accelerator.tag().toStdString()] = entryOf(build, *row, platform);
    }
    return rows;
}

Json rowsOfLearntBuilds(const std::vector<CatalogBuild>& builds) {
    return jsonArray(builds, [](const CatalogBuild& build) { return withReleaseRows(Json::array(), {build}).front(); });
}

QByteArray formatReleasesFile(const Json& file) {
    QByteArrayList fields;
    for (const auto& field : file.items()) {
        QByteArrayList items;
        for (const Json& item : field.value().is_array() ? field.value() : Json::array()) {
            items << "\n    " + (field.key() == "releases" ? formatRow(item) : onOneLine(item));
        }
        fields << "\n  " + onOneLine(field.key()) + ": " +
                      (items.isEmpty() ? onOneLine(field.value()) : '[' + items.join(',') + "\n  ]");
    }
    return '{' + fields.join(',') + "\n}\n";
}

} // namespace torchsetup
