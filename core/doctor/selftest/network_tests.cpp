#include "doctor/selftest/network_tests.h"

#include "base/task_group.h"
#include "download/http.h"
#include "nvidia/driver_lookup.h"
#include "packages/conda/micromamba.h"
#include "system/file_tree.h"
#include "system/proxy.h"

#include <QDir>
#include <QElapsedTimer>

namespace torchsetup {
namespace {

struct Reach {
    QString kind;
    QString name;
    QUrl url;
    QByteArray mark; // that the real page has; empty for a file, and where any answer of the host will do
    bool needsFile = true;
};

// Only its kind, since its address may tell where the user works.
Check describeProxy(const QUrl& url) {
    QString proxy = systemProxyFor(url);
    const bool isFromSystem = !proxy.isEmpty();
    for (const char* name : {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", "http_proxy"}) {
        proxy = proxy.isEmpty() ? qEnvironmentVariable(name) : proxy;
    }
    const QString kind = proxy.startsWith("socks", Qt::CaseInsensitive) ? "SOCKS" : "HTTP";
    return {"proxy", Check::Status::Pass,
            proxy.isEmpty() ? Text::tr("No proxy is used.")
            : isFromSystem  ? Text::tr("Windows' settings name a proxy (%1).").arg(kind)
                            : Text::tr("A variable names a proxy (%1).").arg(kind)};
}

std::vector<Reach> everyReach(const SourceList& sources, const Context& context) {
    const ScratchFolder scratch(QDir::tempPath() + "/torch-setup-XXXXXX");
    const Micromamba micromamba(scratch.path(), scratch.path(), scratch.path());
    const bool isOurList = qEnvironmentVariableIsEmpty("TORCH_SETUP_SOURCES");
    std::vector<Reach> all;
    const auto add = [&](const QString& kind, const std::vector<Source>& list, const QString& path,
                         const QByteArray& mark) {
        for (size_t index = 0; index < list.size(); ++index) {
            const Source& source = list[index];
            QUrl url(source.addressFor({Accelerator::cpu()}));
            if (!source.isUrl() && kind == "conda" && scratch.isValid()) {
                url = micromamba.channelUrl(source.address, context.task);
            }
            const bool isListed = source.listing != Source::Listing::None && !path.isEmpty();
            if (url.scheme().startsWith("http")) {
                all.push_back({kind,
                               isOurList && source.isBuiltIn ? source.name : Text::tr("your source %1").arg(index + 1),
                               fileUrlIn(url, source.listing == Source::Listing::Flat ? QString() : path),
                               isListed ? mark : QByteArray(), isListed});
            }
        }
    };
    add("torch", sources.torch, "torch/", ".whl");
    add("amd", sources.amd, "torch/", ".whl");
    add("pypi", sources.pypi, "filelock/", "filelock-");
    add("conda", sources.conda, "noarch/repodata.json", {});
    add("miniforge", sources.miniforge, {}, {});
    add("driver", sources.driverFiles, {}, {});
    add("cuda", sources.cuda, {}, {});
    add("vc-runtime", sources.vcRuntime, {}, {});
    add("build-tools", sources.buildTools, {}, {});
    return all;
}

Check testReach(const Reach& reach, const Task& task) {
    QElapsedTimer clock;
    clock.start();
    const Reply reply = httpGet(reach.url, task, reach.mark.isEmpty() ? std::optional(ByteRange{0, 1}) : std::nullopt);
    const QString id = "source-" + reach.kind;
    const QString name = reach.kind + ", " + reach.name;
    const bool isGenuine =
        reply.head.isSuccess() && (reach.mark.isEmpty() ? !reply.head.isHtml : reply.body.contains(reach.mark));
    if (isGenuine || (!reach.needsFile && (reply.head.isSuccess() || reply.head.saysNotHere()))) {
        return {id, Check::Status::Pass, Text::tr("%1: answers in %2 ms.").arg(name).arg(clock.elapsed())};
    }
    const auto named = failureFor(
        reply.head.isSuccess() && reply.failure.isEmpty() ? NetworkFault::LoginPage : reply.fault, reach.name, {});
    return {id, Check::Status::Warn, name + ": " + (named ? named->value().message : reply.kindOfFailure)};
}

Check testDriverLookup(const SourceList& sources, const Context& context) {
    if (sources.driverLookup.empty()) {
        return {"driver-lookup", Check::Status::Skip, Text::tr("NVIDIA's driver lookup was not asked.")};
    }
    const Gpu common{.name = "NVIDIA GeForce RTX 4060", .pciId = "10de:2882"};
    const auto offer = lookUpDriver(common, {}, sources, context);
    if (!offer) {
        return {"driver-lookup", Check::Status::Warn, offer.error().message};
    }
    return {"driver-lookup", Check::Status::Pass,
            Text::tr("NVIDIA's lookup names driver %1 for a sample card.").arg(offer->version.text())};
}

} // namespace

std::vector<Check> testNetwork(const SourceList& sources, const Context& context) {
    constexpr size_t atOnce = 8;
    const std::vector<Reach> reaches = everyReach(sources, context);
    std::vector<Check> checks =
        parallelMap(reaches, atOnce, [&](const Reach& each) { return testReach(each, context.task); });
    if (!reaches.empty()) {
        checks.insert(checks.begin(), describeProxy(reaches.front().url));
    }
    checks.push_back(testDriverLookup(sources, context));
    return checks;
}

} // namespace torchsetup
