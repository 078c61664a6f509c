#pragma once

#include <QString>

namespace torchsetup {

// Something that the user should know about a plan or its outcome.
struct Note {
    enum class Level { Info, Warning, Blocker };

    QString code;
    Level level = Level::Info;
    QString message;

    bool operator==(const Note&) const = default;
};

} // namespace torchsetup
