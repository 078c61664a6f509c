#include "environment/cache/learnt_releases.h"

#include "base/document.h"
#include "catalog/learnt_builds.h"
#include "catalog/releases.h"
#include "environment/paths.h"
#include "packaging/torch_headers.h"

#include <QFile>

#include <mutex>

namespace torchsetup {
namespace {

constexpr int learntFormat = 1;

QString learntReleasesPath() {
    return stateFolder() + "/releases.json";
}

} // namespace

void LearntReleases::put(const CatalogBuild& build) {
    const auto same = std::ranges::find_if(builds, std::bind_front(isSameRow, std::cref(build)));
    const Accelerator onPypi = same != builds.end() ? same->pypiAccelerator : Accelerator();
    CatalogBuild& kept = same != builds.end() ? (*same = build) : builds.emplace_back(build);
    // Only PyPI itself tells which variant it has.
    kept.pypiAccelerator = kept.pypiAccelerator.isCpu() ? onPypi : kept.pypiAccelerator;
}

Result<LearntReleases> readLearntReleases(const Catalog& catalog) {
    const auto read = [&](const Json& json) {
        LearntReleases learnt{readReleaseRows(json.at("releases"), catalog)};
        for (const auto& check : json.at("checks").items()) {
            learnt.checks.insert(QString::fromStdString(check.key()),
                                 {QDateTime::fromString(textField(check.value(), "time"), Qt::ISODate),
                                  check.value().at("complete"), textsField(check.value(), "unread")});
        }
        return learnt;
    };
    const QString path = learntReleasesPath();
    return QFile::exists(path) ? readDocument<LearntReleases>(path, 16 * mebibyte, {learntFormat, read})
                               : LearntReleases();
}

void changeLearntReleases(const Catalog& catalog, const std::function<void(LearntReleases&)>& change) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    const auto stored = readLearntReleases(catalog);
    if (!stored && stored.error().code == formatTooNew({}).value().code) {
        return;
    }
    LearntReleases learnt = stored.value_or(LearntReleases());
    change(learnt);
    Json checks = Json::object();
    for (const auto& [key, check] : learnt.checks.asKeyValueRange()) {
        checks[key.toStdString()] = {{"time", check.time.toUTC().toString(Qt::ISODate)},
                                     {"complete", check.isComplete},
                                     {"unread", jsonArray(check.unread, std::identity())}};
    }
    std::ignore = writeFileAndFolders(
        learntReleasesPath(),
        jsonBytes({{"format", learntFormat}, {"checks", checks}, {"releases", rowsOfLearntBuilds(learnt.builds)}}));
}

Catalog withRememberedReleases(const Catalog& catalog) {
    std::vector<CatalogBuild> builds = readLearntReleases(catalog).value_or(LearntReleases()).builds;
    std::erase_if(builds, std::mem_fn(&CatalogBuild::isNightly));
    return withLearntBuilds(catalog, builds, QDate::currentDate());
}

void confirmLearntBuild(const CatalogBuild& build, const QString& sitePackages, bool works, const Catalog& catalog) {
    const auto textOf = [&](const char* file) {
        return readText(sitePackages + '/' + file, mebibyte).value_or(QString());
    };
    const std::vector<Version> kernels = kernelsInCudaConfig(textOf(torchCudaConfigFile));
    changeLearntReleases(catalog, [&](LearntReleases& learnt) {
        for (CatalogBuild& row : learnt.builds) {
            const bool isIt = row.os == build.os && row.label() == build.label();
            const bool isItOnCpu = row.os == build.os && row.releaseName() == build.releaseName() &&
                                   row.accelerator.isCpu() && !build.versionOf("torch").contains('+');
            if (row.learnt && (isIt || isItOnCpu)) {
                row.learnt->hasFailed = !works;
            }
            if (row.learnt && isIt && !kernels.empty()) {
                row.architectures = kernels;
                row.learnt->hasAssumedKernels = false;
            }
        }
    });
}

} // namespace torchsetup
