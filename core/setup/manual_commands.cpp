#include "setup/manual_commands.h"

#include "base/credentials.h"
#include "setup/conda_supply.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

QStringList sourceOptions(const Plan& plan) {
    const Build& build = plan.build();
    // The commands are for when there is a network.
    Wishes online = plan.wishes;
    online.offline = false;
    online.files.clear();
    online.torchSources = plan.bundle ? QStringList{online.bundle + "/wheels"} : online.torchSources;
    const std::vector<Source> sources = sourcesFor(online).value_or(SourceList()).torch;
    if (sources.empty() || sources.front().isPypi()) {
        return {};
    }
    const Source& source = sources.front();
    const QString address = withoutCredentials(source.addressFor(build.variant));
    if (!source.isUrl()) {
        return {"--find-links", shellWord(nativePath(address), build.os)};
    }
    // Never --extra-index-url: pip would take PyPI's CPU build whenever its version is higher.
    return {source.listing == Source::Listing::Flat ? "--find-links" : "--index-url", shellWord(address, build.os)};
}

} // namespace

QString shellWord(QString word, Os os) {
    static const QRegularExpression plainOnWindows(R"(\A[\w.+=:/\\-]+\z)");
    static const QRegularExpression plainOnLinux(R"(\A[\w.+=:/-]+\z)");
    if (word.contains(os == Os::Windows ? plainOnWindows : plainOnLinux)) {
        return word;
    }
    return os == Os::Windows ? '"' + word.remove('"') + '"' : '\'' + word.replace('\'', R"('\'')") + '\'';
}

QStringList manualCommands(const Plan& plan) {
    const Build& build = plan.build();
    QStringList pip{"pip", "install"};
    for (const QString& package : build.packages()) {
        pip << package + "==" + build.versionOf(package);
    }
    if (!build.numpyBound.isEmpty()) {
        pip << "\"numpy" + build.numpyBound + '"';
    }
    pip += sourceOptions(plan);
    if (plan.place.exists) {
        return {pip.join(' ')};
    }
    if (plan.request.wishes.viaConda) {
        CondaOrder order = pythonOrder(build.python, plan.request.sources, plan.wishes);
        addTorchTo(order, build, plan.request.wishes, plan.request.sources, {});
        QStringList conda{"conda create -n pytorch --override-channels"};
        for (const auto& mirrors : order.channels) {
            conda << (mirrors.empty()
                          ? QStringList()
                          : QStringList{"-c", shellWord(withoutCredentials(mirrors.front().address), build.os)});
        }
        for (const QString& spec : std::as_const(order.query.specs)) {
            conda << shellWord(spec, build.os);
        }
        return {conda.join(' '), "conda activate pytorch"};
    }
    if (plan.place.kind == EnvironmentKind::Venv) {
        return {"python -m venv pytorch",
                build.os == Os::Windows ? R"(pytorch\Scripts\activate)" : "source pytorch/bin/activate", pip.join(' ')};
    }
    const QString channel =
        plan.request.sources.conda.empty() ? "conda-forge" : plan.request.sources.conda.front().address;
    return {QString("conda create -n pytorch --override-channels -c %1 python=%2 pip")
                .arg(shellWord(withoutCredentials(channel), build.os), build.python.text()),
            "conda activate pytorch", pip.join(' ')};
}

QString commandToStart(const Environment& environment) {
    return shellWord(nativePath(environment.python()), hostOs);
}

} // namespace torchsetup
