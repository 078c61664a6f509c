#include "cli/arguments.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "cli/options.h"
#include "environment/inventory/overview.h"

#include <QDir>
#include <QRegularExpression>

namespace torchsetup {
namespace {

// Rewrites the arguments for QCommandLineParser: --toolkit has an optional value, and some options take several.
QStringList spelledOut(QStringList words, bool takesOperands) {
    QStringList plain;
    for (QString listOption; !words.isEmpty();) {
        const QString word = words.takeFirst();
        if (word == "--") {
            return plain << word << words;
        }
        if (word == "--toolkit") {
            const QString next = words.value(0, "-").toLower();
            const bool hasValue = takesOperands ? next == "environment" || next == "system" : !next.startsWith('-');
            plain << "--toolkit=" + (hasValue ? words.takeFirst() : "environment");
        } else if (!listOption.isEmpty() && !word.startsWith('-') && plain.last() != listOption) {
            plain << listOption << word;
        } else {
            plain << word;
        }
        if (word.startsWith('-')) {
            listOption = word == "--with" || word == "--wheel" || word == "--allow-prebuilt" ? word : QString();
        }
    }
    return plain;
}

} // namespace

Arguments::Arguments(const QStringList& optionNames, const QString& operand)
    : names_(optionNames + QStringList{"json", "yes", "language", "help"}), operandName_(operand) {
    for (const QCommandLineOption& option : everyOption()) {
        if (names_.contains(option.names().last())) {
            parser_.addOption(option);
        }
    }
}

Result<> Arguments::parse(const QStringList& words) {
    if (!parser_.parse(QStringList{"torch-setup"} + spelledOut(words, !operandName_.isEmpty()))) {
        return misuse(parser_.errorText());
    }
    // Otherwise an option of the user's own command could be taken for ours.
    if (operandName_.startsWith("--") && !has("help") &&
        (!words.contains("--") || parser_.positionalArguments() != words.mid(words.indexOf("--") + 1))) {
        return misuse(Text::tr("Put -- before the command, as in: torch-setup run -- python train.py"));
    }
    const qsizetype expected = operandName_.isEmpty() ? 0 : 1;
    if (const QStringList operands = parser_.positionalArguments();
        operands.size() > expected && !operandName_.endsWith("...")) {
        return misuse(
            Text::tr("\"%1\" was not expected. A value with spaces needs quotes.").arg(operands.at(expected)));
    }
    if (parser_.positionalArguments().size() < expected && !operandName_.startsWith('[') && !has("help")) {
        return misuse(Text::tr("%1 is missing.").arg(operandName_.section('.', 0, 0).section(' ', -1)));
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

void Arguments::adopt(const Request& request, const QString& line) {
    adopted_ = request;
    line_ = line;
}

QStringList Arguments::wordsForJob() const {
    QStringList words;
    for (const char* name :
         {"yes", "dry-run", "all", "links", "clear-cache", "keep-undo", "edit-source", "trust-model-files"}) {
        if (has(name)) {
            words << QString("--") + name;
        }
    }
    return operands().isEmpty() ? words : words << "--" << operands();
}

Result<Request> Arguments::request() const {
    if (adopted_) {
        return *adopted_;
    }
    if (has("base-python") && value("env").toLower() == "conda") {
        return misuse(Text::tr("--base-python goes only with a venv."));
    }
    Request request;
    for (const RequestOption& option : requestOptions()) {
        if (!has(option.flag)) {
            continue;
        }
        QStringList given{QString()};
        if (option.takes == RequestOption::Takes::Values) {
            given = values(option.flag);
        } else if (option.takes == RequestOption::Takes::Value) {
            given = {value(option.flag)};
        }
        for (const QString& each : std::as_const(given)) {
            TRY(option.apply(request, each));
        }
    }
    return request;
}

Result<> checkNamesEnvironment(const TargetRequest& target) {
    if (target.prefix.isEmpty() == target.name.isEmpty()) {
        return misuse(Text::tr("Give the environment with either --prefix or --name."));
    }
    return {};
}

Result<Request> Arguments::requestForEnvironment() const {
    auto read = request();
    TRY(read);
    TRY(checkNamesEnvironment(read->target));
    if (!read->target.name.isEmpty()) {
        const auto folder = findEnvironmentNamed(std::exchange(read->target.name, {}));
        TRY(folder);
        read->target.prefix = *folder;
    }
    return read;
}

Result<Request> Arguments::requestForRun() const {
    auto read = request();
    TRY(read);
    if (!read->target.prefix.isEmpty() || !read->target.name.isEmpty()) {
        return requestForEnvironment();
    }
    const auto folder = findEnvironmentFor(has("project") ? tidyPath(value("project")) : QDir::currentPath());
    TRY(folder);
    read->target.prefix = *folder;
    return read;
}

} // namespace torchsetup
