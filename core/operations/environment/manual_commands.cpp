#include "operations/environment/manual_commands.h"

#include "base/credentials.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

QStringList sourceOptions(const Build& build, std::vector<Source> sources) {
    std::erase_if(sources, [&](const Source& source) { return !source.serves(build.folder()); });
    if (sources.empty() || sources.front().isDefaultIndex) {
        return {};
    }
    const Source& source = sources.front();
    const QString address = withoutCredentials(source.addressFor(build.folder()));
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

QStringList pipCommands(const Build& build, const Target& target, const std::vector<Source>& torchSources,
                        const std::vector<Source>& channels) {
    QStringList words = QStringList{"pip", "install"} + build.pins();
    if (!build.numpyBound.isEmpty()) {
        words << "\"numpy" + build.numpyBound + '"';
    }
    const QString pip = (words + sourceOptions(build, torchSources)).join(' ');
    if (target.exists) {
        return {pip};
    }
    if (target.kind == EnvironmentKind::Venv) {
        return {"python -m venv pytorch",
                build.os == Os::Windows ? R"(pytorch\Scripts\activate)" : "source pytorch/bin/activate", pip};
    }
    const SourceList sources{.conda = channels.empty() ? std::vector<Source>{{.address = "conda-forge"}} : channels};
    return condaCommands(pythonSpecs(build.python, sources, false), build.os) + QStringList{pip};
}

QStringList condaCommands(const CondaSpecSet& specs, Os os) {
    QStringList words{"conda create -n pytorch --override-channels"};
    for (const std::vector<Source>& mirrors : specs.channels) {
        if (!mirrors.empty()) {
            words << "-c" << shellWord(withoutCredentials(mirrors.front().address), os);
        }
    }
    for (const QString& spec : specs.query.specs) {
        words << shellWord(spec, os);
    }
    return {words.join(' '), "conda activate pytorch"};
}

QString commandToStart(const Environment& environment) {
    return shellWord(nativePath(environment.python()), hostOs);
}

} // namespace torchsetup
