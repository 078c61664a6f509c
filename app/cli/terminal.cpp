#include "cli/terminal.h"

#include "base/credentials.h"
#include "base/text.h"
#include "cli/documents.h"
#include "cli/options.h"
#include "system/console.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

// Outside text must neither steer the terminal nor show a password.
QString harmless(const QString& text) {
    static const QRegularExpression controls(R"([\x00-\x08\x0b-\x1f\x7f-\x9f])");
    return withoutCredentials(text).remove(controls);
}

} // namespace

Terminal::Terminal(bool json, bool assumeYes)
    : json_(json), assumeYes_(assumeYes), task_{stopOnInterrupt(), [this](const QString& line) { log_.add(line); },
                                                [this](const Note& note) { notify(note); }} {
    task_.announceWork = [this, said = std::make_shared<QSet<QString>>()](const QString& sentence) {
        if (!said->contains(sentence)) {
            said->insert(sentence);
            printStatus(sentence);
        }
    };
}

void Terminal::print(const QString& text) const {
    if (!json_) {
        writeText(stdout, harmless(text) + '\n');
    }
}

void Terminal::printStatus(const QString& text) {
    const std::scoped_lock lock(mutex_);
    writeText(stderr, takeEraser() + harmless(text) + '\n');
}

QString Terminal::takeEraser() {
    return barWidth_ > 0 ? '\r' + QString(std::exchange(barWidth_, 0), ' ') + '\r' : QString();
}

void Terminal::notify(const Note& note) {
    {
        const std::scoped_lock lock(mutex_);
        if (std::ranges::find(notes_, note) != notes_.end()) {
            return;
        }
        notes_.push_back(note);
    }
    log_.add(withSuggestions(note));
    if (note.level != Note::Level::Blocker) {
        printStatus((note.level == Note::Level::Warning ? Text::tr("Warning: %1") : Text::tr("Note: %1"))
                        .arg(withSuggestions(note)));
    }
}

void Terminal::notifyAll(const std::vector<Note>& notes) {
    for (const Note& note : notes) {
        notify(note);
    }
}

bool Terminal::canAsk() const {
    return isTerminal(stdin);
}

bool Terminal::isInteractive() const {
    return !assumeYes_ && canAsk();
}

Result<> Terminal::checkCanAsk() const {
    if (assumeYes_ || canAsk()) {
        return {};
    }
    return wrongUsage("needs-yes",
                      Text::tr("This command asks before it changes anything, and there is no terminal to ask on."),
                      Text::tr("Add --yes."));
}

bool Terminal::agreesTo(const QString& question) {
    return isInteractive() && asks(question);
}

// One line at a time and only when one is wanted, since a script may read the same input. A thread does it, so that
// Ctrl+C ends the wait.
std::optional<QString> Terminal::takeLine() {
    const std::scoped_lock lock(input_->mutex);
    if (!input_->lines.isEmpty()) {
        return input_->lines.takeFirst();
    }
    if (!std::exchange(input_->isReading, true)) {
        std::thread([input = input_] {
            const auto line = readInputLine();
            const std::scoped_lock reading(input->mutex);
            input->isReading = !line;
            input->hasEnded = !line;
            input->lines += line ? QStringList{*line} : QStringList();
        }).detach();
    }
    return std::nullopt;
}

std::optional<QString> Terminal::waitForLine() {
    std::optional<QString> line;
    while (!(line = takeLine()) && !hasInputEnded() && task_.sleep(std::chrono::milliseconds(20))) {
    }
    return line;
}

QByteArray Terminal::takeInput() {
    const auto line = takeLine();
    return line ? line->toUtf8() + '\n' : QByteArray();
}

bool Terminal::asks(const QString& question) {
    if (!canAsk()) {
        return false;
    }
    writeText(stderr, harmless(question) + " [y/N] ");
    return waitForLine().value_or(QString()).trimmed().startsWith('y', Qt::CaseInsensitive);
}

std::optional<QString> Terminal::asksSecret(const QString& question) {
    showTyping(false);
    writeText(stderr, harmless(question) + ' ');
    const auto secret = waitForLine();
    showTyping(true);
    writeText(stderr, "\n");
    return secret;
}

bool Terminal::confirms(const PlanView& view) {
    if (assumeYes_) {
        return true;
    }
    for (const StepInfo& step : view.steps) {
        printStatus("  - " + step.summary);
    }
    if (!view.packages.empty()) {
        printStatus(Text::tr("Packages:"));
    }
    for (const QString& line : view.packageLines()) {
        printStatus("  " + line);
    }
    return agreesTo(Text::tr("Go ahead?"));
}

void Terminal::showProgress(double fraction, const QString& text) {
    constexpr int cells = 16;
    const int filled = static_cast<int>(cells * fraction);
    constexpr qsizetype lineCells = 79;
    QString bar = '[' + QString(filled, '#').leftJustified(cells, '-') + "] " + harmless(text);
    // A line that wraps could not be drawn over.
    while (cellsOf(bar) > lineCells) {
        bar.chop(1);
    }
    const std::scoped_lock lock(mutex_);
    writeText(stderr, '\r' + bar + QString(lineCells - cellsOf(bar), ' '));
    barWidth_ = lineCells;
}

std::jthread Terminal::follow(std::shared_ptr<Progress> progress) {
    return std::jthread([this, progress = std::move(progress)](const std::stop_token& stop) {
        QSet<QString> announced;
        QElapsedTimer sinceLine;
        sinceLine.start();
        for (bool goesOn = true; goesOn;) {
            goesOn = Task{stop}.sleep(std::chrono::milliseconds(100));
            for (const auto& [step, state] : progress->entries()) {
                const bool hasStarted = state != Progress::State::Waiting && state != Progress::State::Skipped;
                if (hasStarted && !announced.contains(step.id + step.summary)) {
                    announced << step.id + step.summary;
                    printStatus(step.summary + "...");
                }
            }
            const Progress::Status status = progress->status();
            const bool isMoving = !status.downloads.source.isEmpty();
            const QString text = QString("%1%  %2")
                                     .arg(static_cast<int>(100 * status.fraction))
                                     .arg(isMoving ? status.downloads.describe() : status.activity);
            if (isTerminal(stderr) && goesOn) {
                showProgress(status.fraction, text);
            } else if ((isMoving || !status.activity.isEmpty()) && sinceLine.hasExpired(isMoving ? 2000 : 5000)) {
                sinceLine.restart();
                printStatus("  " + text);
            }
        }
        const DownloadProgress downloads = progress->status().downloads;
        if (downloads.receivedBytes > 0) {
            printStatus(Text::tr("Downloads: %1").arg(formatBytes(downloads.receivedBytes)));
        }
        if (downloads.presentBytes > 0) {
            printStatus(Text::tr("Already on this computer: %1").arg(formatBytes(downloads.presentBytes)));
        }
        const std::scoped_lock lock(mutex_);
        writeText(stderr, takeEraser());
    });
}

int Terminal::finish(const Result<>& result) {
    if (!notes_.empty() || document_.contains("notes")) {
        document_["notes"] = jsonArray(notes_, noteToJson);
    }
    if (!result) {
        const Error& error = result.error();
        const QString next = joinAlternatives(error.waysOut(), withFlag);
        log_.add(error.message + '\n' + error.detail);
        document_["error"] = {
            {"code", error.code}, {"message", error.message}, {"next", next}, {"detail", orNull(error.detail)}};
        // A tool's whole output is left to the log.
        constexpr qsizetype mostDetailLines = 10;
        const bool showsDetail =
            !error.detail.isEmpty() && error.detail.count('\n') < mostDetailLines && !next.contains(error.detail);
        printStatus(error.message + '\n' +
                    (showsDetail ? "  " + QString(error.detail).replace('\n', "\n  ") + '\n' : QString()) + next);
        if (!logPath_.isEmpty() && error.kind == Failure::Failed) {
            printStatus(Text::tr("The log is in %1").arg(nativePath(logPath_)));
        }
    }
    if (json_) {
        // ASCII only, so that the document survives any code page that a shell reads it in.
        writeText(stdout, QString::fromStdString(jsonWithoutCredentials(document_).dump(2, ' ', true)) + '\n');
    }
    return exitStatus_.value_or(result ? 0 : static_cast<int>(result.error().kind));
}

qsizetype cellsOf(const QString& text) {
    return text.size() + std::ranges::count_if(text, [](QChar character) { return character.unicode() >= 0x2e80; });
}

} // namespace torchsetup
