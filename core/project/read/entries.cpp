#include "project/read/entries.h"

#include "base/credentials.h"
#include "base/text.h"
#include "packaging/marker.h"
#include "packaging/wheel_name.h"

#include <QDir>
#include <QUrl>

namespace torchsetup {
namespace {

// From +cu113, .../whl/cu113, py3.9_cuda11.3_cudnn8_0, cuda112py39 or py3.9_cpu_0.
QString variantNamedIn(const QString& text) {
    static const QRegularExpression named(R"((?<![a-z])(?:cu(?:da)?(\d\d?)\.?(\d)(?!\d)|(cpu|xpu|rocm)(?![a-z])))");
    const auto match = named.match(text.toLower());
    return match.hasCaptured(1) ? "cu" + match.captured(1) + match.captured(2) : match.captured(3);
}

void noteVariant(Project& project, const QString& variant) {
    project.variant = variant.isEmpty() ? project.variant : variant;
}

// conda's 1.21 means 1.21.*, and its 1.21.5 is as good as exact.
std::optional<Specifier> condaRange(QString version) {
    static const QRegularExpression bare(R"(\A=?(\d[\w.+!]*?)\.?(\*?)\z)");
    version = version.section('|', 0, 0);
    if (const auto match = bare.match(version); match.hasMatch()) {
        const bool isSeries = !match.captured(2).isEmpty() || match.captured(1).count('.') < 2;
        version = "==" + match.captured(1) + (isSeries ? ".*" : "");
    }
    return Specifier::parse(version == "=*" || version == "*" ? QString() : version);
}

// name[version=">=1.2", build=cuda*] as name >=1.2 cuda*
QString withoutBrackets(const QString& spec) {
    const auto valueOf = [&](const QString& key) {
        const QRegularExpression pair(key + R"( *= *(?|"([^"]*)\"|'([^']*)'|([^,\]]*)))");
        return pair.match(spec.section('[', 1)).captured(1);
    };
    if (!spec.endsWith(']')) {
        return spec;
    }
    const QString head = spec.section('[', 0, 0) + ' ' + valueOf("version");
    const bool hasVersion = head.trimmed().contains(QRegularExpression("[ =<>]"));
    return head + (hasVersion ? " " : "* ") + valueOf("build");
}

// A bare address or path, with its marker and extras. Its name is known only from #egg=.
std::optional<Requirement> parseLocation(const QString& text, const ReadContext& reading) {
    static const QRegularExpression form(R"(\A(.+?)(\[[\w, .-]*\])?(?:\s*;\s*(.*["'].*))?\z)");
    static const QRegularExpression address(R"(\A((git|hg|svn|bzr)\+\w+|https?|file|git):/\S+\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression path(
        R"(\A(\.|[A-Za-z]:[/\\]|[^@=<>:$]*[/\\][^@=<>]*\z)|\A[^@]*\.(whl|zip|tar\.gz)\z)");
    static const QRegularExpression egg(R"([#&]egg=([\w.-]+))");
    const auto match = form.match(text);
    QString place = match.captured(1).remove('"');
    const QString marker = match.captured(3);
    if (!marker.isEmpty() && !evaluateMarker(marker, reading.os, {})) {
        return std::nullopt;
    }
    const QString name = normalisedProject(egg.match(place).captured(1));
    if (place.startsWith("file:", Qt::CaseInsensitive) && !place.contains(address)) {
        place = "./" + place.sliced(5).section('#', 0, 0);
    }
    if (!place.contains(address)) {
        if (!place.contains(path)) {
            return std::nullopt;
        }
        place = QUrl::fromLocalFile(QDir::cleanPath(QDir(reading.folder).absoluteFilePath(place.replace('\\', '/'))))
                    .toString(QUrl::FullyEncoded);
    }
    return Requirement{name, match.captured(2).remove(' ').toLower(), {}, place, marker};
}

// Gives true when nothing is left for the solver.
bool takeLocalSource(Project& project, const ReadContext& reading, Requirement& requirement, bool isEditable) {
    const QString path = QDir::cleanPath(QDir(reading.folder).absoluteFilePath(QUrl(requirement.url).toLocalFile()));
    const QFileInfo place(path);
    if (!requirement.appliesTo(reading.os)) {
        return true;
    }
    if (place.isDir()) {
        project.folders.push_back({.folder = place.canonicalFilePath(),
                                   .label = QDir(reading.folder).relativeFilePath(path),
                                   .name = requirement.name,
                                   .extras = requirement.extraNames(),
                                   .isEditable = isEditable});
        return true;
    }
    if (place.exists()) {
        requirement.url = QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded);
        return false;
    }
    if (!requirement.name.isEmpty() && path.contains(reading.catalog.projects.frozenPaths)) {
        requirement.url.clear();
        return false;
    }
    project.unavailable.push_back({requirement.name.isEmpty() ? nativePath(path) : requirement.name,
                                   Text::tr("%1 is not on this computer.").arg(nativePath(path))});
    return true;
}

// What is no web address is a folder, counted from the file that names it.
QUrl urlOfIndex(const QString& address, const ReadContext& reading) {
    const QUrl url(withEncodedCredentials(address));
    if (url.scheme().startsWith("http") || url.isLocalFile()) {
        return url;
    }
    return QUrl::fromLocalFile(QDir::cleanPath(QDir(reading.folder).absoluteFilePath(address)));
}

} // namespace

QString normalisePunctuation(const QString& text) {
    static const QRegularExpression doubleQuotes("[\u201c\u201d]");
    static const QRegularExpression singleQuotes("[\u2018\u2019]");
    static const QRegularExpression invisible("[\u200b\ufeff]");
    QString plain = text.normalized(QString::NormalizationForm_KC);
    plain.replace("\r\n", "\n").replace('\r', '\n').replace(u'\u2013', "--");
    return plain.replace(doubleQuotes, "\"").replace(singleQuotes, "'").remove(invisible);
}

void keepRequirement(Project& project, const ReadContext& reading, Requirement requirement, bool isEditable) {
    const PackageFacts& facts = reading.catalog.packages;
    if (requirement.url.isEmpty()) {
        requirement.name = facts.pypiNames.value(requirement.name, requirement.name);
    }
    if (const auto wheel = WheelName::parse(QUrl(requirement.url).fileName())) {
        requirement.name = wheel->project;
        requirement.range = Specifier::parse("==" + wheel->version).value_or(Specifier());
    }
    // torch is ours to fetch. A wheel's address tells which build is meant, and any other cannot be followed.
    if (torchPackages().contains(requirement.name)) {
        if (isBuiltFromAddress(requirement.url) && !requirement.url.contains(reading.catalog.projects.frozenPaths)) {
            project.unheeded << requirement.text();
        }
        requirement.url.clear();
    }
    if (requirement.url.startsWith("file:", Qt::CaseInsensitive) &&
        takeLocalSource(project, reading, requirement, isEditable)) {
        return;
    }
    requirement.url = withEncodedCredentials(requirement.url);
    // Windows' torch brings no Triton. An exact pin of it is left over from a list that was frozen on Linux.
    const bool isWantedHere = reading.os == Os::Windows && requirement.range.pinned().isEmpty() &&
                              reading.catalog.companions.find(requirement.name) != nullptr;
    // An export names one of NVIDIA's libraries only where torch did not bring it.
    const bool isForOthers = project.isExport && requirement.name.startsWith("nvidia-");
    if (requirement.url.isEmpty() && requirement.name.contains(facts.comesWithTorch) && !isWantedHere && !isForOthers) {
        project.leftOut << requirement.name;
    } else {
        project.requirements.push_back(requirement);
    }
}

bool addRequirement(Project& project, const ReadContext& reading, const QString& written, bool isEditable) {
    const QString text = normalisePunctuation(written).simplified();
    const bool isBareFolder = isEditable && QFileInfo(QDir(reading.folder), text.section('[', 0, 0)).isDir();
    // A path is taken as it is written, since it may well hold Chinese punctuation.
    auto requirement = parseLocation(isBareFolder ? QDir(".").filePath(text) : written.trimmed(), reading);
    if (!requirement) {
        requirement = Requirement::parse(text);
    }
    if (!requirement) {
        return text.contains('=') && addCondaSpec(project, reading, text);
    }
    if (requirement->name == "python") {
        project.python.narrow(requirement->range);
    } else if (requirement->name == "cudatoolkit" || requirement->name == "pytorch-cuda" ||
               requirement->name == "cpuonly") {
        return addCondaSpec(project, reading, text);
    } else {
        keepRequirement(project, reading, *requirement, isEditable);
    }
    return true;
}

bool addCondaSpec(Project& project, const ReadContext& reading, const QString& text) {
    static const QRegularExpression spaceAroundSigns(" ?([=<>!~,|]) ?");
    static const QRegularExpression spec(
        R"(\A(?:\S+::)?(\w[\w.-]*) ?([=<>!~]{0,2}[\d*][\w.*+!]*(?:[,|][=<>!~]{0,2}[\d*][\w.*+]*)*)?(?:[= ]([\w.*+]+))?\z)");
    const PackageFacts& facts = reading.catalog.packages;
    const auto match =
        spec.match(withoutBrackets(text.trimmed()).simplified().toLower().replace(spaceAroundSigns, R"(\1)"));
    const auto range = condaRange(match.captured(2));
    if (!match.hasMatch() || !range) {
        return false;
    }
    const QString name = normalisedProject(match.captured(1));
    const QString pypiName = facts.pypiNames.value(name, name);
    const QString build = match.captured(3);
    const bool isTorch = torchPackages().contains(pypiName);
    if (name == "python") {
        project.python.narrow(*range);
    } else if (name == "cudatoolkit" || name == "pytorch-cuda" || name == "cuda-version") {
        noteVariant(project, variantNamedIn("cu" + match.captured(2).remove('=')));
    } else if (name == "cpuonly") {
        noteVariant(project, "cpu");
    } else if (reading.catalog.projects.findProgram(name) != nullptr) {
        project.programs << name;
    } else if (name.contains(facts.condaOnly) ||
               (!isTorch && !build.isEmpty() && !build.contains("py") && !build.contains('*'))) {
        // In an exported list, a Python package has "py" in its build string.
        project.leftOut << match.captured(1);
    } else {
        noteVariant(project, isTorch ? variantNamedIn(build) : QString());
        project.condaNames << pypiName;
        keepRequirement(project, reading, {.name = name, .range = *range});
    }
    return true;
}

bool isPublicIndex(const QString& address, const Catalog& catalog) {
    const QString host = QUrl(address).host();
    return !isTorchIndex(address) && QUrl(address).userInfo().isEmpty() &&
           (host == QUrl(catalog.defaultIndex).host() || host.contains(catalog.projects.publicMirrors));
}

bool isTorchIndex(const QString& address) {
    static const QRegularExpression layout(
        R"(pytorch(\.org|\.edu\.cn|-wheels)?(/whl)?(/(nightly|test|lts/[\d.]+))?(/(cu\d+|cpu|xpu|rocm[\d.]*))?(/torch(vision|audio)?(_\w+\.html)?)?/*\z)",
        QRegularExpression::CaseInsensitiveOption);
    return address.contains(layout);
}

void keepOwnIndex(Project& project, const ReadContext& reading, const QString& package, const QString& address) {
    if (torchPackages().contains(package)) {
        noteVariant(project, variantNamedIn(QUrl(address).path()));
    } else if (!isPublicIndex(address, reading.catalog)) {
        rememberSecretsInPath(withEncodedCredentials(address));
        project.rules.ownIndexes.insert(package, withEncodedCredentials(address));
    }
}

bool addIndex(Project& project, const ReadContext& reading, const QString& option, const QString& address) {
    static const QRegularExpression byVariant(R"(/whl/(cu\d+|cpu|xpu)/*\z)");
    static const QRegularExpression otherBuilds("/(nightly|test)");
    const bool isLinks = option == "-f" || option == "--find-links";
    const bool isOnly = option == "-i" || option == "--index-url";
    if (!isLinks && !isOnly && option != "--extra-index-url") {
        return false;
    }
    const QUrl url = urlOfIndex(address, reading);
    if (url.host().contains(reading.catalog.projects.amdIndexes)) {
        noteVariant(project, "rocm");
        return true;
    }
    if (isTorchIndex(address) || address.contains(byVariant)) {
        noteVariant(project, variantNamedIn(url.path()));
    }
    // In a file, such a line mostly dates from before the release that has since caught up with it.
    if (isTorchIndex(address) && address.contains("/nightly") && reading.isPasted) {
        project.wantsNightly = true;
    } else if (isTorchIndex(address) && address.contains(otherBuilds)) {
        project.unheeded << address;
    } else if (isTorchIndex(address) || (isOnly && address.contains(byVariant))) {
        project.torchIndex = isLinks ? project.torchIndex : url.toString(QUrl::FullyEncoded);
    } else if (isLinks || !isPublicIndex(address, reading.catalog)) {
        const QString encoded = url.toString(QUrl::FullyEncoded);
        if (!url.isLocalFile()) {
            rememberSecretsInPath(encoded);
        }
        if (url.isLocalFile() && !QFile::exists(url.toLocalFile())) {
            project.unheeded << option + ' ' + address;
        } else if (isOnly) {
            project.rules.onlyIndex = encoded;
        } else {
            (isLinks ? project.rules.pages : project.rules.extraIndexes) << encoded;
        }
    }
    return true;
}

} // namespace torchsetup
