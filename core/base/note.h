#pragma once

#include <QString>

#include <vector>

namespace torchsetup {

// One way out of an error, or one thing to do about a note. Where an option of the request does it, the command line
// prints that flag and the wizard shows a button.
struct Suggestion {
    QString text;   // a sentence that names no flag
    QString option; // as in the option table; may be empty
    QString value;  // empty for a switch, and where the user must give it

    bool operator==(const Suggestion&) const = default;
};

// Something that the user should know about a plan or its outcome.
struct Note {
    enum class Level { Info, Warning, Blocker };

    QString code;
    Level level = Level::Info;
    QString message;
    std::vector<Suggestion> suggestions;

    bool operator==(const Note&) const = default;
};

} // namespace torchsetup
