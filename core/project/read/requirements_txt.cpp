#include "project/read/requirements_txt.h"

#include "base/credentials.h"
#include "base/text.h"
#include "base/try.h"
#include "project/read/listing_text.h"

#include <QDir>

namespace torchsetup {

namespace {

// As pip does. pip sends a variable that is not set as it is written, which can only fail or reach the wrong package.
Result<QString> withVariablesExpanded(const QString& entry, const QString& path, int line) {
    static const QRegularExpression variable(R"(\$\{([A-Z0-9_]+)\})");
    static const QRegularExpression secretName("TOKEN|SECRET|KEY|PASS|PWD|AUTH|CRED|(\\A|_)PAT\\z");
    QString expanded = entry;
    for (const auto& match : variable.globalMatch(entry)) {
        const QString name = match.captured(1);
        const QString value = qEnvironmentVariable(qPrintable(name));
        if (value.isEmpty()) {
            return fail("variable-not-set",
                        Text::tr("Line %1 of %2 needs the environment variable %3, which is not set.")
                            .arg(QString::number(line), nativePath(path), name),
                        Text::tr("Set it and start Torch Setup again, or write its value into that line."));
        }
        if (name.contains(secretName)) {
            rememberSecret(value);
        }
        expanded.replace(match.captured(), value);
    }
    return expanded;
}

} // namespace

Result<> RequirementsReader::addFile(const QString& path) {
    constexpr int deepest = 50;
    static const QRegularExpression comment(R"((^|\s)#)");
    // Files may include each other.
    if (const QString real = QFileInfo(path).canonicalFilePath(); !real.isEmpty() && seen_.contains(real)) {
        return {};
    }
    if (depth_ >= deepest) {
        return fail("project-invalid",
                    Text::tr("%1 is included through more than %2 other files.").arg(nativePath(path)).arg(deepest),
                    Text::tr("List the packages in fewer files."));
    }
    seen_ << QFileInfo(path).canonicalFilePath();
    const auto text = projectText(path);
    TRY(text);
    project_.filesRead << path;
    const QStringList lines = text->split('\n');
    ++depth_;
    QString entry;
    for (int index = 0; index < lines.size(); ++index) {
        const QString line = lines[index].trimmed();
        entry += ' ' + line;
        if (line.endsWith('\\') && !line.contains(comment) && index + 1 < lines.size()) {
            entry.chop(1);
        } else {
            TRY(add(std::exchange(entry, {}), path, index + 1));
        }
    }
    --depth_;
    return {};
}

// A constraint installs nothing. The same file may also be read for its packages.
Result<> RequirementsReader::addConstraints(const QString& path) {
    if (const QString key = "-c " + QFileInfo(path).canonicalFilePath(); !seen_.contains(key)) {
        Project limits;
        RequirementsReader reader(limits, reading_);
        seen_ << key;
        reader.depth_ = depth_;
        reader.seen_ = {key};
        TRY(reader.addFile(path));
        std::ranges::move(std::exchange(limits.requirements, {}), std::back_inserter(limits.constraints));
        limits.folders.clear();
        project_.addLessTrusted(limits);
    }
    return {};
}

Result<> RequirementsReader::add(const QString& written, const QString& path, int line) {
    static const QRegularExpression comment(R"((^|\s)[#\x{ff03}].*|(?<=[\d\w])#(?!egg|sub|sha).*)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression optionLine(R"(\A(--[A-Za-z-]+|-[A-Za-z])[ =]*(.*)\z)");
    // A file's name is taken as it is written, since it may well hold Chinese punctuation.
    const auto expanded = withVariablesExpanded(QString(written).remove(comment).trimmed(), path, line);
    TRY(expanded);
    const QString& entry = *expanded;
    for (const QString& form : {entry, normalisePunctuation(entry).trimmed()}) {
        if (const auto match = optionLine.match(form); match.hasMatch()) {
            return addOption(match.captured(1).toLower(), match.captured(2), path, line);
        }
    }
    if (!normalisePunctuation(entry).trimmed().isEmpty() && !addWithOptions(entry)) {
        return unreadableEntry(path, line, written);
    }
    return {};
}

// Beside the options that pip allows there, people paste the rest of a pip command after a pin.
bool RequirementsReader::addWithOptions(const QString& entry) {
    static const QRegularExpression trailing(R"(\s(?:\x{2013}|-)(-?[A-Za-z][\w-]*)(?:[ =]+(?!-)(\S+))?)");
    static const QRegularExpression firstDash("^-");
    const size_t count = project_.requirements.size();
    const qsizetype start = entry.indexOf(trailing);
    if (!addRequirement(project_, reading_, entry.left(start))) {
        return false;
    }
    const QString name = project_.requirements.size() > count ? project_.requirements.back().name : QString();
    for (const auto& match : trailing.globalMatch(entry)) {
        const QString option = (match.capturedLength(1) > 1 ? "--" : "-") + match.captured(1).remove(firstDash);
        const QString value = match.captured(2);
        if (option == "--hash") {
            project_.rules.hashes[name] << value.section(':', 1).toLower();
        } else if ((option == "--config-settings" || option == "-C") && !name.isEmpty()) {
            project_.rules.buildOptions[name] << "--config-settings=" + value;
        } else if (!addIndex(project_, reading_, option, value)) {
            project_.unheeded << match.captured().trimmed();
        }
    }
    return true;
}

Result<> RequirementsReader::addOption(const QString& option, QString value, const QString& path, int line) {
    static const QRegularExpression names(R"(\A\w[\w.,-]*\z)");
    if (option == "-e" || option == "--editable") {
        return addRequirement(project_, reading_, value, true) || addRequirement(project_, reading_, "./" + value, true)
                   ? Result<>()
                   : unreadableEntry(path, line, option + ' ' + value);
    }
    value.remove('"');
    const bool isConstraint = option == "-c" || option == "--constraint";
    if ((isConstraint || option == "-r" || option == "--requirement") && !value.contains("://")) {
        if (value.contains(QChar::ReplacementCharacter)) {
            return unreadableEntry(path, line, option + ' ' + value);
        }
        const QString file = QFileInfo(path).dir().filePath(value.remove("file:").replace('\\', '/'));
        return isConstraint ? addConstraints(file) : addFile(file);
    }
    if (option == "--no-index") {
        project_.rules.onlyIndex = QString();
    } else if (option == "--pre") {
        project_.rules.kinds.allowsPrereleases = true;
    } else if ((option == "--no-binary" || option == "--only-binary") && value.contains(names)) {
        FileKinds& kinds = project_.rules.kinds;
        (option == "--no-binary" ? kinds.onlySources : kinds.onlyWheels) << value.split(',', Qt::SkipEmptyParts);
    } else if (option != "--prefer-binary" && !addIndex(project_, reading_, option, value)) {
        project_.unheeded << QString(option + ' ' + value).trimmed();
    }
    return {};
}

} // namespace torchsetup
