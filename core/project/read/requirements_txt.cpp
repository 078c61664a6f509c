#include "project/read/requirements_txt.h"

#include "project/read/entries.h"
#include "project/read/listing_text.h"

#include <QDir>
#include <QRegularExpression>

namespace torchsetup {

namespace {

bool isInclude(const QString& option) {
    return option == "-r" || option == "--requirement" || option == "-c" || option == "--constraint";
}

} // namespace

Result<> RequirementsReader::addFile(const QString& path) {
    // Files may include each other.
    if (const QString real = QFileInfo(path).canonicalFilePath(); !real.isEmpty() && seen_.contains(real)) {
        return {};
    }
    seen_ << QFileInfo(path).canonicalFilePath();
    const auto text = projectText(path);
    const QStringList lines = text.value_or(QString()).split('\n');
    Result<> added = text.map([](const QString&) {});
    QString entry;
    for (int index = 0; added && index < lines.size(); ++index) {
        entry += ' ' + lines[index].trimmed();
        if (entry.endsWith('\\') && !entry.contains(" #") && index + 1 < lines.size()) {
            entry.chop(1);
        } else {
            added = add(std::exchange(entry, {}), path, index + 1);
        }
    }
    return added;
}

Result<> RequirementsReader::add(const QString& written, const QString& path, int line) {
    static const QRegularExpression noise(R"((^|\s)#.*|(?<=[\d\w])#(?!egg|sub|sha).*|\s--hash[= ]\S+)",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression optionLine(R"(\A(--[A-Za-z-]+|-[A-Za-z])[ =]*(.*)\z)");
    const QString entry = normalisePunctuation(written).remove(noise).simplified();
    // A file's name is taken as it is written, since it may well hold Chinese punctuation.
    const auto include = optionLine.match(QString(written).remove(noise).trimmed());
    if (const QString option = include.captured(1).toLower(); isInclude(option)) {
        return addOption(option, include.captured(2).remove('"'), path, line);
    }
    if (const auto match = optionLine.match(entry); match.hasMatch()) {
        return addOption(match.captured(1).toLower(), match.captured(2).remove('"'), path, line);
    }
    if (entry.startsWith('.')) {
        project_.leftOut << entry;
    } else if (!entry.isEmpty() && !addWithTrailingIndex(entry)) {
        return unreadableEntry(path, line, written);
    }
    return {};
}

// People paste the rest of a pip command after a pin.
bool RequirementsReader::addWithTrailingIndex(const QString& entry) {
    const QString tail = entry.section(" -", 1);
    static const QRegularExpression separator("[ =]");
    return addRequirement(project_, facts_, entry.section(" -", 0, 0)) &&
           (tail.isEmpty() || addIndex(project_, '-' + tail.section(separator, 0, 0), tail.section(separator, 1)));
}

Result<> RequirementsReader::addOption(const QString& option, QString value, const QString& path, int line) {
    static const QStringList harmless{"--trusted-host", "--pre",         "--prefer-binary",
                                      "--no-binary",    "--only-binary", "--require-hashes",
                                      "--no-index",     "--use-feature"};
    if (isInclude(option)) {
        const auto firstNew = std::ssize(project_.requirements);
        const auto added = addFile(QFileInfo(path).dir().filePath(value.remove("file:").replace('\\', '/')));
        if (option.endsWith('c') || option == "--constraint") {
            // A constraint installs nothing, and only those on what we choose matter.
            auto& all = project_.requirements;
            const auto isOther = [](const Requirement& each) { return each.name != "torch" && each.name != "numpy"; };
            all.erase(std::remove_if(all.begin() + firstNew, all.end(), isOther), all.end());
        }
        return added;
    }
    if (option == "-e" || option == "--editable") {
        if (!value.contains("://") || !addRequirement(project_, facts_, value)) {
            project_.leftOut << value;
        }
    } else if (!addIndex(project_, option, value) && !harmless.contains(option)) {
        return unreadableEntry(path, line, option + ' ' + value);
    }
    return {};
}

} // namespace torchsetup
