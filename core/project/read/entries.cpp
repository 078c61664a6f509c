#include "project/read/entries.h"

#include "base/credentials.h"
#include "catalog/packages.h"
#include "packaging/wheel_name.h"

#include <QUrl>

namespace torchsetup {
namespace {

// From +cu113, .../whl/cu113, py3.9_cuda11.3_cudnn8_0, cuda112py39 or py3.9_cpu_0.
QString variantNamedIn(const QString& text) {
    static const QRegularExpression named(R"((?<![a-z])(?:cu(?:da)?(\d\d?)\.?(\d)(?!\d)|(cpu|xpu)(?![a-z])))");
    const auto match = named.match(text.toLower());
    return match.hasCaptured(1) ? "cu" + match.captured(1) + match.captured(2) : match.captured(3);
}

void noteVariant(Project& project, const QString& variant) {
    project.variant = variant.isEmpty() ? project.variant : variant;
}

void keepRequirement(Project& project, const PackageFacts& facts, Requirement requirement) {
    requirement.name = facts.pypiNames.value(requirement.name, requirement.name);
    const auto wheel = WheelName::parse(QUrl(requirement.url).fileName());
    requirement.name = requirement.name.isEmpty() && wheel ? wheel->project : requirement.name;
    // pip freeze leaves the paths of the machine that built a package; and torch is ours to fetch.
    if (requirement.url.startsWith("file:", Qt::CaseInsensitive) || torchPackages().contains(requirement.name)) {
        if (wheel) {
            requirement.range = Specifier::parse("==" + wheel->version).value_or(Specifier());
        }
        requirement.url.clear();
    }
    requirement.url = withEncodedCredentials(requirement.url);
    if (requirement.name.contains(facts.comesWithTorch)) {
        project.leftOut << requirement.name;
    } else {
        project.requirements.push_back(requirement);
    }
}

// conda's 1.21 means 1.21.*, and its 1.21.5 is as good as exact.
std::optional<Specifier> condaRange(QString version) {
    static const QRegularExpression bare(R"(\A=?(\d[\w.+]*?)\.?(\*?)\z)");
    version = version.section('|', 0, 0);
    if (const auto match = bare.match(version); match.hasMatch()) {
        const bool isSeries = !match.captured(2).isEmpty() || match.captured(1).count('.') < 2;
        version = "==" + match.captured(1) + (isSeries ? ".*" : "");
    }
    return Specifier::parse(version == "=*" || version == "*" ? QString() : version);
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

bool addRequirement(Project& project, const PackageFacts& facts, const QString& text) {
    static const QRegularExpression address(R"(\A(git\+)?https?://\S+\z)", QRegularExpression::CaseInsensitiveOption);
    const auto requirement = text.contains(address) ? Requirement{.url = text} : Requirement::parse(text);
    if (!requirement) {
        return text.contains('=') && addCondaSpec(project, facts, text);
    }
    if (requirement->name == "python") {
        project.python.narrow(requirement->range);
    } else if (requirement->name == "cudatoolkit" || requirement->name == "pytorch-cuda" ||
               requirement->name == "cpuonly") {
        return addCondaSpec(project, facts, text);
    } else {
        keepRequirement(project, facts, *requirement);
    }
    return true;
}

bool addCondaSpec(Project& project, const PackageFacts& facts, const QString& text) {
    static const QRegularExpression spaceAroundSigns(" ?([=<>!~,|]) ?");
    static const QRegularExpression spec(
        R"(\A(?:\S+::)?(\w[\w.-]*) ?((?:[=<>!~]{0,2}[\d*][\w.*+]*[,|]?)*)(?:[= ]([\w.*+]+))?\z)");
    const auto match = spec.match(text.simplified().toLower().replace(spaceAroundSigns, R"(\1)"));
    const auto range = condaRange(match.captured(2));
    if (!match.hasMatch() || !range) {
        return false;
    }
    const QString name = normalisedProject(match.captured(1));
    const QString build = match.captured(3);
    const bool isTorch = torchPackages().contains(facts.pypiNames.value(name, name));
    if (name == "python") {
        project.python.narrow(*range);
    } else if (name == "cudatoolkit" || name == "pytorch-cuda" || name == "cuda-version") {
        noteVariant(project, variantNamedIn("cu" + match.captured(2).remove('=')));
    } else if (name == "cpuonly") {
        noteVariant(project, "cpu");
    } else if (name.contains(facts.condaOnly) || (!isTorch && !build.isEmpty() && !build.contains("py"))) {
        // In an exported list, a Python package has "py" in its build string.
        project.leftOut << match.captured(1);
    } else {
        noteVariant(project, isTorch ? variantNamedIn(build) : QString());
        keepRequirement(project, facts, {.name = name, .range = *range});
    }
    return true;
}

bool addIndex(Project& project, const QString& option, const QString& address) {
    static const QRegularExpression torchIndex(R"(pytorch.*/(whl|cu\d+|cpu|xpu)\b|/whl/(cu\d+|cpu|xpu)\b)",
                                               QRegularExpression::CaseInsensitiveOption);
    const bool isLinks = option == "-f" || option == "--find-links";
    if (!isLinks && option != "-i" && option != "--index-url" && option != "--extra-index-url") {
        return false;
    }
    if (address.contains(torchIndex)) {
        noteVariant(project, variantNamedIn(QUrl(address).path()));
    } else if (const QUrl url(withEncodedCredentials(address)); url.scheme().startsWith("http")) {
        project.indexes << (isLinks ? "--find-links=" : "--extra-index-url=") + url.toString(QUrl::FullyEncoded);
    } else {
        project.leftOut << address;
    }
    return true;
}

} // namespace torchsetup
