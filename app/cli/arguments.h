#pragma once

#include "request/options.h"

#include <QCommandLineParser>

namespace torchsetup {

// The options of one command. An option that the command does not take is wrong usage, never ignored.
class Arguments {
public:
    Arguments(const QStringList& optionNames, const QString& operand);

    Result<> parse(const QStringList& words);
    QString help() const;

    bool has(const QString& option) const { return names_.contains(option) && parser_.isSet(option); }
    QString value(const QString& option) const { return has(option) ? parser_.value(option) : QString(); }
    QStringList values(const QString& option) const { return has(option) ? parser_.values(option) : QStringList(); }
    Result<QString> required(const QString& option) const;
    QString operand() const { return parser_.positionalArguments().value(0); }

    QStringList operands() const { return parser_.positionalArguments(); }

    // On another computer the request comes whole, and a command of the wizard's as one line.
    void adopt(const Request& request, const QString& line);
    QString line() const { return line_; }
    // All that a job there needs beside the request.
    QStringList wordsForJob() const;

    Result<Request> request() const;
    // For a command that works on an environment that exists: its prefix is set, also where a name was given.
    Result<Request> requestForEnvironment() const;
    // The same, where the environment may also be left to the project or the folder.
    Result<Request> requestForRun() const;

private:
    QStringList names_;
    QString operandName_;
    QCommandLineParser parser_;
    std::optional<Request> adopted_;
    QString line_;
};

// Exactly one of --prefix and --name must be given.
Result<> checkNamesEnvironment(const TargetRequest& target);

} // namespace torchsetup
