#include "base/result.h"

#include "base/text.h"

namespace torchsetup {

Failed fail(const QString& code, const QString& message, const QString& hint, const QString& detail) {
    return Failed(Error{code, message, hint, detail});
}

Failed wrongUsage(const QString& code, const QString& message, const QString& hint) {
    return Failed(Error{code, message, hint, {}, Failure::WrongUsage});
}

Failed cannotBeMet(const QString& code, const QString& message, const QString& hint) {
    return Failed(Error{code, message, hint, {}, Failure::CannotBeMet});
}

Failed formatTooNew(const QString& path) {
    return fail("format-too-new", Text::tr("%1 was saved by a newer Torch Setup.").arg(nativePath(path)),
                Text::tr("Update Torch Setup."));
}

Failed cancelled() {
    return Failed(Error{"cancelled",
                        Text::tr("Cancelled."),
                        Text::tr("Start again when you are ready. What was downloaded is kept and will be reused."),
                        {},
                        Failure::Cancelled});
}

Failed restartNeeded(const QString& message) {
    return Failed(Error{"restart-needed",
                        message,
                        Text::tr("Save your work and restart the computer when it suits you. Then run the same again."),
                        {},
                        Failure::RestartNeeded});
}

Failed internalError(const std::exception& exception) {
    return fail(codes::internalError, Text::tr("Torch Setup stopped because of a bug of its own."),
                Text::tr("Please report it, with the log."), exception.what());
}

Failed suggesting(Failed failure, const Suggestion& suggestion) {
    failure.value().suggestions.push_back(suggestion);
    return failure;
}

std::vector<Suggestion> Error::waysOut() const {
    std::vector<Suggestion> all = suggestions;
    if (!hint.isEmpty()) {
        all.insert(all.begin(), {hint});
    }
    return all;
}

Note blockerOf(const Error& error) {
    return {error.code, Note::Level::Blocker, error.message, error.waysOut()};
}

QString joinAlternatives(const std::vector<Suggestion>& suggestions,
                         const std::function<QString(const Suggestion&)>& describe) {
    QStringList lines;
    for (const Suggestion& suggestion : suggestions) {
        lines << describe(suggestion);
    }
    return lines.join('\n' + Text::tr("Or:") + Text::gap());
}

} // namespace torchsetup
