#include "nvidia/driver_lookup.h"

#include "base/json.h"
#include "catalog/pages.h"
#include "download/http.h"
#include "machine/capability.h"
#include "sources/ranking.h"

#include <QFileInfo>
#include <QOperatingSystemVersion>
#include <QXmlStreamReader>

namespace torchsetup {
namespace {

struct LookupValue {
    QString name;
    QString id;
    QString parent;
};

// A card's name without the words in which NVIDIA's list, Windows and pci.ids differ.
QString productKey(const QString& name) {
    static const QRegularExpression noise(
        R"(\b(nvidia|geforce|laptop gpu|mobile|with max-q design|max-q|\d+ ?gb|lite hash rate|rev\. \w+)\b| / .*)");
    return name.toLower().remove(noise).simplified();
}

class DriverLookup {
public:
    DriverLookup(const Gpu& gpu, const MachineProfile& machine, const SourceList& sources, const Task& task)
        : gpu_(gpu), sources_(sources), task_(task),
          isLaptop_((machine.system && machine.system->isLaptop) ||
                    gpu.name.contains(QRegularExpression("Laptop|Mobile|Max-Q"))) {}

    std::optional<DriverOffer> byDeviceId(const Source& host) const {
        const Json question{{"dIDa", {QString(gpu_.pciId.section(':', 1).toUpper() + "_10DE")}},
                            {"osC", "10.0"},
                            {"osB", std::to_string(windowsBuild())},
                            {"is6", "1"},
                            {"lg", "1033"},
                            {"iLp", isLaptop_ ? "1" : "0"},
                            {"prvMd", "0"},
                            {"gcV", "3.18.0.94"},
                            {"gIsB", "0"},
                            {"dch", "1"},
                            {"upCRD", "0"},
                            {"isCRD", "0"}};
        const Json answer =
            objectOrEmpty(get(host, "/nvidia_web_services/controller.gfeclientcontent.NG.php/"
                                    "com.nvidia.services.GFEClientContent_NG.getDispDrvrByDevid/" +
                                        QByteArray::fromStdString(question.dump()).toPercentEncoding()));
        // DownloadURL is a variant for NVIDIA's own app.
        return offerAt(answer, "/DriverAttributes/Version", "/DriverAttributes/DownloadURLAdmin");
    }

    std::optional<LookupValue> findProduct(const Source& host) const {
        std::vector<LookupValue> products = lookupValues(host, 3);
        std::erase_if(products,
                      [this](const LookupValue& product) { return productKey(product.name) != productKey(gpu_.name); });
        // One name can be in both a desktop and a notebook series.
        for (const LookupValue& series : products.empty() ? products : lookupValues(host, 2)) {
            const auto product = std::ranges::find(products, series.id, &LookupValue::parent);
            if (product != products.end() && series.name.contains("Notebook") == isLaptop_) {
                return *product;
            }
        }
        return products.size() == 1 ? std::optional(products.front()) : std::nullopt;
    }

    std::optional<DriverOffer> byProduct(const Source& host, const LookupValue& product) const {
        constexpr int firstWindows11Build = 22000;
        const QString query = QString("?func=DriverManualLookup&psid=%1&pfid=%2&osID=%3&languageCode=1033&isWHQL=1&dch="
                                      "1&sort1=0&numberOfResults=1")
                                  .arg(product.parent.toInt())
                                  .arg(product.id.toInt())
                                  .arg(windowsBuild() >= firstWindows11Build ? 135 : 57);
        const Json answer =
            objectOrEmpty(get(host, "/services_toolkit/services/com/nvidia/services/AjaxDriverService.php" + query));
        return offerAt(answer, "/IDS/0/downloadInfo/Version", "/IDS/0/downloadInfo/DownloadURL");
    }

private:
    // For a bundle that is made elsewhere: one installer serves Windows 10 and 11.
    static int windowsBuild() {
        return hostOs == Os::Windows ? QOperatingSystemVersion::current().microVersion() : 22631;
    }

    QByteArray get(const Source& host, const QString& path) const {
        const Reply reply = httpGet(QUrl(host.address + path), task_);
        task_.log(host.name + ' ' + path.section('?', 0, 0).section("/%", 0, 0) + ": " +
                  (reply.failure.isEmpty() ? reply.body.left(200) : reply.failure));
        return reply.body;
    }

    std::vector<LookupValue> lookupValues(const Source& host, int type) const {
        std::vector<LookupValue> values;
        for (QXmlStreamReader xml(get(host, "/Download/API/lookupValueSearch.aspx?TypeID=" + QString::number(type)));
             !xml.atEnd();) {
            if (xml.readNext() != QXmlStreamReader::StartElement) {
                continue;
            }
            if (xml.name() == u"LookupValue") {
                values.push_back({.parent = xml.attributes().value("ParentID").toString()});
            } else if (!values.empty()) {
                (xml.name() == u"Name" ? values.back().name : values.back().id) = xml.readElementText();
            }
        }
        return values;
    }

    // Only the path is taken from the answer. The hosts are the catalog's, which also serves as a fallback.
    std::optional<DriverOffer> offerAt(const Json& answer, const char* versionPointer,
                                       const char* addressPointer) const {
        static const QRegularExpression installerPath(R"(\A(/\w[\w.-]*)+\.exe\z)");
        const auto textAt = [&](const char* pointer) {
            const Json::json_pointer place(pointer);
            return answer.contains(place) && answer.at(place).is_string() ? answer.at(place).get<QString>() : QString();
        };
        const auto version = Version::parse(textAt(versionPointer));
        const QUrl address(textAt(addressPointer));
        if (!version || !address.path().contains(installerPath)) {
            return std::nullopt;
        }
        return DriverOffer{*version,
                           {.name = address.fileName(),
                            .mirrors = mirrorsOf(sources_.driverFiles, address.path().mid(1)),
                            .isSigned = true}};
    }

    const Gpu& gpu_;
    const SourceList& sources_;
    const Task& task_;
    bool isLaptop_;
};

std::optional<DriverOffer> firstOffer(const DriverLookup& lookup, bool hasPciId, const SourceList& sources) {
    if (hasPciId) {
        for (const Source& host : sources.driverLookup) {
            if (auto offer = lookup.byDeviceId(host)) {
                return offer;
            }
        }
    }
    for (const Source& productsHost : sources.driverProducts) {
        if (const auto product = lookup.findProduct(productsHost)) {
            for (const Source& host : sources.driverLookup) {
                if (auto offer = lookup.byProduct(host, *product)) {
                    return offer;
                }
            }
            break;
        }
    }
    return std::nullopt;
}

} // namespace

Result<DriverOffer> lookUpDriver(const Gpu& gpu, const MachineProfile& machine, const SourceList& sources,
                                 const Context& context) {
    const Task& task = context.task;
    auto offer = firstOffer(DriverLookup(gpu, machine, sources, task), !gpu.pciId.isEmpty(), sources);
    if (task.isCancelled()) {
        return cancelled();
    }
    if (!offer) {
        return suggesting(fail("driver-lookup-failed",
                               Text::tr("NVIDIA's service named no driver for %1.").arg(displayName(gpu)), {}),
                          driverByHand(gpu, context.catalog));
    }
    offer->file.size = checkPresence(offer->file.mirrors, task).size;
    return *offer;
}

Suggestion driverByHand(const Gpu& gpu, const Catalog& catalog) {
    return {Text::tr("On %1, choose \"%2\" and download its driver. Then give that file to Torch Setup.")
                .arg(catalog.pages.driver.text(), displayName(gpu)),
            "driver-file"};
}

std::optional<Version> versionOfDriverFile(const QString& path) {
    static const QRegularExpression version(R"(\A\d{3}\.\d\d(?=-))");
    return Version::parse(version.match(QFileInfo(path).fileName()).captured());
}

} // namespace torchsetup
