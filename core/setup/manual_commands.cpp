#include "setup/manual_commands.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

// A folder or address must stay one word, and plain text, in the shell of that system.
QString quoted(QString word, Os os) {
    static const QRegularExpression plainOnWindows(R"(\A[\w.+=:/\\-]+\z)");
    static const QRegularExpression plainOnLinux(R"(\A[\w.+=:/-]+\z)");
    if (word.contains(os == Os::Windows ? plainOnWindows : plainOnLinux)) {
        return word;
    }
    return os == Os::Windows ? '"' + word.remove('"') + '"' : '\'' + word.replace('\'', R"('\'')") + '\'';
}

QStringList sourceOptions(const Plan& plan) {
    const Build& build = plan.build();
    if (plan.sources.torch.empty() || plan.sources.torch.front().isPypi()) {
        return {};
    }
    const Source& source = plan.sources.torch.front();
    const QString address = source.addressFor(build.variant);
    if (!source.isUrl()) {
        return {"--find-links", quoted(nativePath(address), build.os)};
    }
    // Never --extra-index-url: pip would take PyPI's CPU build whenever its version is higher.
    return {source.listing == Source::Listing::Flat ? "--find-links" : "--index-url", quoted(address, build.os)};
}

} // namespace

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
    if (plan.environmentKind == EnvironmentKind::Venv) {
        return {"python -m venv pytorch",
                build.os == Os::Windows ? R"(pytorch\Scripts\activate)" : "source pytorch/bin/activate", pip.join(' ')};
    }
    const QString channel = plan.sources.conda.empty() ? "conda-forge" : plan.sources.conda.front().address;
    return {QString("conda create -n pytorch --override-channels -c %1 python=%2 pip")
                .arg(quoted(channel, build.os), build.python.text()),
            "conda activate pytorch", pip.join(' ')};
}

QString commandToStart(const Environment& environment) {
    return quoted(nativePath(environment.python()), hostOs);
}

} // namespace torchsetup
