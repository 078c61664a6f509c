#pragma once

#include "base/result.h"
#include "catalog/catalog.h"

#include <QStringList>

#include <vector>

namespace torchsetup {

// A known reason for a failure, in the present language.
struct Cause {
    QString code;
    QString message; // what is wrong, in plain words
    QString fix;
    QString avoid;    // a popular fix that is harmful or useless
    QString evidence; // what was found in this case, if anything
    QStringList remedies;
    QStringList needs; // requirements, of which the rule that matched says that any one helps
};

// The causes that some error text points to, likeliest first. None when it is not recognised.
// What stands above a traceback, such as a warning, is no cause. The rules are in resources/catalog/causes.json.
std::vector<Cause> diagnose(const QString& text, const Catalog& catalog);

inline constexpr qint64 longestErrorText = qint64{32} * 1024 * 1024;

// A cause that was found by other means than matching the error text. It throws for a code that the catalog lacks.
Cause causeWithCode(const Catalog& catalog, const QString& code, const QString& evidence = {});

// Puts the cause, when the output of a failed tool shows one, in place of "the step failed".
Error withDiagnosis(Error error, const Catalog& catalog);

// For where a repair is shown, or has done what it can: advice to run one would lead in a circle.
void dropAdviceToRepair(std::vector<Cause>& causes, const QString& wayOut);

// For text that was saved in a code page such as GBK.
std::optional<Note> noteOnUnreadableText(const QString& text);

} // namespace torchsetup
