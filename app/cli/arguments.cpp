#include "cli/arguments.h"

#include "base/text.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

QList<QCommandLineOption> everyOption() {
    return {
        {"from", Text::tr("Read saved nvidia-smi output or nvcuda64.dll, and probe nothing. Repeatable."), "FILE"},
        {"prefix", Text::tr("The environment's folder."), "DIR"},
        {"out", Text::tr("The folder for the files."), "DIR"},
        {"machine", Text::tr("Choose for the computer in this profile or saved nvidia-smi output."), "FILE"},
        {"torch", Text::tr("A PyTorch version: 2.5, 2.5.1 or 2.5.1+cu121."), "VERSION"},
        {"variant", Text::tr("A kind of build: cu126, 12.6, cpu or xpu."), "VARIANT"},
        {"python", Text::tr("A Python version, such as 3.11."), "VERSION"},
        {"packages", Text::tr("Any of torch,torchvision,torchaudio. The default is the first two."), "LIST"},
        {"gpu", Text::tr("Serve only this GPU, by its number in detect."), "NUMBER"},
        {"source", Text::tr("Where torch's wheels are: an address, a folder, a listed name, or pypi. Repeatable."),
         "SOURCE"},
        {"pypi-index", Text::tr("The index for the other wheels: an address, a listed name, or pypi."), "INDEX"},
        {"conda-channel", Text::tr("The conda channel for Python: an address or a name."), "CHANNEL"},
        {"offline", Text::tr("Use no network at all.")},
        {"env", Text::tr("The kind of environment: conda or venv."), "KIND"},
        {"base-python", Text::tr("The Python to make a venv from."), "EXE"},
        {"all", Text::tr("List every build, with the reason where it cannot work.")},
        {"clear-cache", Text::tr("Delete the downloaded files at the end.")},
        {"dry-run", Text::tr("Show what would be done, and change nothing.")},
        {"report", Text::tr("Write a Markdown report, without your user name, to this file."), "FILE"},
        {"json", Text::tr("Print one JSON document; progress goes to stderr.")},
        {"yes", Text::tr("Do not ask.")},
        {"language", Text::tr("en or zh."), "LANGUAGE"},
        {QStringList{"h", "help"}, Text::tr("Show this help.")},
    };
}

Failed misuse(const QString& message) {
    return wrongUsage("wrong-usage", message, Text::tr("Run \"torch-setup COMMAND --help\" for the options."));
}

} // namespace

QStringList Arguments::wishOptions() {
    return {"machine", "torch",  "variant",    "python",        "packages",
            "gpu",     "source", "pypi-index", "conda-channel", "offline"};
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
    if (!parser_.parse(QStringList{"torch-setup"} + words)) {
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
    Wishes wishes{.torchSources = values("source"),
                  .pypiIndex = value("pypi-index"),
                  .condaChannel = value("conda-channel"),
                  .offline = has("offline"),
                  .prefix = value("prefix"),
                  .basePython = value("base-python")};
    for (const auto& [option, wish] : {std::pair{"torch", &wishTorch}, std::pair{"variant", &wishVariant},
                                       std::pair{"python", &wishPython}, std::pair{"packages", &wishPackages}}) {
        if (const auto taken = has(option) ? wish(wishes, value(option)) : Result<>(); !taken) {
            return failureOf(taken);
        }
    }
    if (bool isNumber = false; has("gpu")) {
        wishes.gpu = value("gpu").toUInt(&isNumber);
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
