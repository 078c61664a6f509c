#pragma once

#include "base/platform.h"
#include "base/result.h"

#include <QMap>
#include <QProcessEnvironment>

namespace torchsetup {

// One program to start, or one of the few things that a launcher does between them.
struct Invocation {
    enum class Kind { Program, Echo, MakeFolders };

    Kind kind = Kind::Program;
    QStringList words;
    QString folder;
    QMap<QString, QString> variables;
    QString outputFile;
    bool appends = false;
    bool isShownToo = false; // its errors go into the file as well, and all of it is also shown

    // The words that name a file or a folder still name it afterwards.
    void moveTo(const QString& newFolder);
};

// Where a command starts.
struct ShellStart {
    QString folder;
    QProcessEnvironment variables;
    Os os = hostOs; // on Windows, a shell script is read here, and on Linux bash runs it
};

// Both work out all that is to be done before anything runs, and refuse what only a real shell could do.

// Words that a shell has split already. They may start with NAME=value.
Result<std::vector<Invocation>> invocationsOfWords(const QStringList& words, const ShellStart& start);
// A line as it was typed, or copied from a README.
Result<std::vector<Invocation>> invocationsOfLine(const QString& line, const ShellStart& start);

} // namespace torchsetup
