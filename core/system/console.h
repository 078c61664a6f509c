#pragma once

#include <QString>

#include <cstdio>
#include <optional>
#include <stop_token>

namespace torchsetup {

bool isTerminal(FILE* stream);

// UTF-8 to a pipe or file; to a Windows console, right in any code page.
void writeText(FILE* stream, const QString& text);

// Another program's output, which is UTF-8 and may come in pieces.
void writeOutput(FILE* stream, const QByteArray& bytes);

// Whether the terminal shows what is typed.
void showTyping(bool shows);

// A line of our input, with no line break. It waits for one, and gives nothing at the end of the input.
std::optional<QString> readInputLine();

// Where our input is a file, back to where it stood at the first call.
void rewindInput();

// Signalled by Ctrl+C or a request to terminate.
std::stop_token stopOnInterrupt();

} // namespace torchsetup
