#include "cli/arguments.h"

#include "base/text.h"
#include "cli/options.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

// Into the forms that the parser knows: --toolkit has an optional value, and --with and --wheel take several.
QStringList spelledOut(QStringList words) {
    QStringList plain;
    for (QString listOption; !words.isEmpty();) {
        const QString word = words.takeFirst();
        if (word == "--toolkit") {
            plain << "--toolkit=" + (words.value(0, "-").startsWith('-') ? "environment" : words.takeFirst());
        } else if (!listOption.isEmpty() && !word.startsWith('-') && plain.last() != listOption) {
            plain << listOption << word;
        } else {
            plain << word;
        }
        listOption = word == "--with" || word == "--wheel" ? word : word.startsWith('-') ? QString() : listOption;
    }
    return plain;
}

} // namespace

Failed Arguments::misuse(const QString& message) {
    return wrongUsage("wrong-usage", message, Text::tr("Run \"torch-setup COMMAND --help\" for the options."));
}

Arguments::Arguments(const QStringList& optionNames, const QString& operand)
    : names_(optionNames + QStringList{"json", "yes", "language", "help"}), operandName_(operand) {
    for (const QCommandLineOption& option : everyOption()) {
        if (names_.contains(option.names().last())) {
            parser_.addOption(option);
        }
    }
}

Result<> Arguments::parse(const QStringList& words) {
    if (!parser_.parse(QStringList{"torch-setup"} + spelledOut(words))) {
        return misuse(parser_.errorText());
    }
    const qsizetype expected = operandName_.isEmpty() ? 0 : 1;
    if (const QStringList operands = parser_.positionalArguments(); operands.size() > expected) {
        return misuse(
            Text::tr("\"%1\" was not expected. A value with spaces needs quotes.").arg(operands.at(expected)));
    }
    if (parser_.positionalArguments().size() < expected && !has("help")) {
        return misuse(Text::tr("%1 is missing.").arg(operandName_));
    }
    for (const QString& name : parser_.optionNames()) {
        if (!parser_.values(name).filter(QRegularExpression(R"(\A\s*\z)")).isEmpty()) {
            return misuse(Text::tr("--%1 is empty.").arg(name));
        }
    }
    return {};
}

QString Arguments::help() const {
    return parser_.helpText().section('\n', 1).trimmed();
}

Result<QString> Arguments::required(const QString& option) const {
    return has(option) ? Result<QString>(value(option)) : misuse(Text::tr("%1 is missing.").arg("--" + option));
}

Result<Wishes> Arguments::wishes() const {
    const QString toolkit = value("toolkit").toLower();
    const QString via = value("via").toLower();
    if (has("toolkit") && toolkit != "environment" && toolkit != "system") {
        return misuse(Text::tr("\"%1\" is none of: %2").arg(value("toolkit"), "environment, system"));
    }
    if (has("via") && via != "pip" && via != "conda") {
        return misuse(Text::tr("\"%1\" is none of: %2").arg(value("via"), "pip, conda"));
    }
    Wishes wishes{.project = value("project"),
                  .with = values("with"),
                  .pastedCommand = values("paste").join('\n'),
                  .starter = has("starter"),
                  .torchSources = values("source"),
                  .pypiIndex = value("pypi-index"),
                  .condaChannel = value("conda-channel"),
                  .offline = has("offline"),
                  .viaConda = via == "conda",
                  .files = values("wheel"),
                  .bundle = value("bundle"),
                  .installDriver = has("install-driver"),
                  .driverFile = value("driver-file"),
                  .toolkit = has("toolkit"),
                  .systemToolkit = toolkit == "system",
                  .cudnn = has("cudnn"),
                  .cudnnFile = value("cudnn-file"),
                  .visualStudioIntegration = has("vs-integration"),
                  .prefix = value("prefix"),
                  .name = value("name").trimmed(),
                  .basePython = value("base-python"),
                  .miniforge = has("miniforge"),
                  .addEnvsDir = has("add-envs-dir"),
                  .keepMirrors = has("keep-mirrors"),
                  .kernel = has("kernel"),
                  .allUsers = has("all-users")};
    for (const auto& [option, wish] : {std::pair{"torch", &wishTorch}, std::pair{"variant", &wishVariant},
                                       std::pair{"python", &wishPython}, std::pair{"packages", &wishPackages}}) {
        if (const auto taken = has(option) ? wish(wishes, value(option)) : Result<>(); !taken) {
            return failureOf(taken);
        }
    }
    if (bool isNumber = false; has("gpu")) {
        wishes.gpu = GpuId{.ordinal = value("gpu").toUInt(&isNumber)};
        if (!isNumber) {
            return misuse(Text::tr("--gpu takes a number, such as 0."));
        }
    }
    if (const QString kind = value("env").toLower(); kind == "venv" || (kind == "conda" && !has("base-python"))) {
        wishes.environmentKind = kind == "venv" ? EnvironmentKind::Venv : EnvironmentKind::Conda;
    } else if (has("env")) {
        return misuse(Text::tr("--env takes conda or venv, and --base-python goes only with venv."));
    }
    return wishes;
}

} // namespace torchsetup
