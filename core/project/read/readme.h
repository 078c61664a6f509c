#pragma once

#include "project/read/entries.h"

namespace torchsetup {

// Its path, or nothing.
QString readmeIn(const QString& folder);

struct CodeLine {
    QString text;
    qsizetype number = 0;
};
// What is fenced, indented or between backticks. Prose may also say "pip install", and its words are no packages.
std::vector<CodeLine> codeLinesOf(const QString& readme);

// The versions that the folder's README and its guide to installing name for these packages: "timm==0.3.2", or a
// line of a list such as "PyTorch 1.8". The first mention of each counts.
std::vector<Requirement> versionsNamedInDocs(const ReadContext& reading, const QSet<QString>& packages);

// The pip and conda commands in a README's code, whose packages count as guesses. Of alternatives, the first is taken.
Project readReadme(const ReadContext& reading, const QString& path);

} // namespace torchsetup
