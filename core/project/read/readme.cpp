#include "project/read/readme.h"

#include "project/read/listing_text.h"
#include "project/read/pasted_command.h"

#include <QDir>

namespace torchsetup {
namespace {

// "1.8" in prose means that series, and "1.8+" every later one too.
std::optional<Specifier> rangeOfMention(const QRegularExpressionMatch& mention) {
    const QString version = mention.captured("version");
    if (mention.captured("sign").startsWith('>') || mention.hasCaptured("later")) {
        return Specifier::parse(">=" + version);
    }
    return Specifier::parse("==" + version + (version.count('.') < 2 && mention.captured("sign") != "==" ? ".*" : ""));
}

} // namespace

QString readmeIn(const QString& folder) {
    for (const char* pattern : {"README.md", "README.rst", "README", "README.txt", "README*.md"}) {
        if (const QFileInfoList found = QDir(folder).entryInfoList({pattern}, QDir::Files); !found.isEmpty()) {
            return found.first().filePath();
        }
    }
    return {};
}

std::vector<CodeLine> codeLinesOf(const QString& readme) {
    static const QRegularExpression inlineCode("`+([^`]+)`");
    const QStringList lines = projectText(readme).value_or(QString()).split('\n');
    std::vector<CodeLine> code;
    bool isFenced = false;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const qsizetype number = index + 1;
        QString line = lines[index];
        while (line.trimmed().endsWith('\\') && index + 1 < lines.size()) {
            line = line.left(line.lastIndexOf('\\')) + ' ' + lines[++index];
        }
        QStringList pieces;
        if (const QString bare = line.trimmed(); bare.startsWith("```") && bare.count("```") == 1) {
            isFenced = !isFenced;
        } else if (isFenced || (!line.contains('`') && (line.startsWith("   ") || line.startsWith('\t')))) {
            pieces = line.split("&&");
        } else {
            for (const auto& match : inlineCode.globalMatch(line)) {
                pieces << match.captured(1).split("&&");
            }
        }
        for (const QString& piece : std::as_const(pieces)) {
            code.push_back({piece, number});
        }
    }
    return code;
}

std::vector<Requirement> versionsNamedInDocs(const ReadContext& reading, const QSet<QString>& packages) {
    static const QRegularExpression markup(R"(\]\([^)]*\)|https?://\S+|[][`*"'])");
    static const QRegularExpression mention(
        R"((?<![\w/.-])(?<name>[A-Za-z][\w-]*?)\s*\(?(?<sign>==|>=|[=:>]|\s)\s*v?(?<version>\d+(?:\.\d+){1,3})(?<later>\+(?!\w)| (?:or|and) (?:later|newer|higher|above))?)");
    static const QRegularExpression statesNeeds(
        R"(\A\W*(\d\.)?(\s*\S+){1,5}\s*\z|tested|require|depend|environment|依赖|环境)",
        QRegularExpression::CaseInsensitiveOption);
    QStringList files{readmeIn(reading.folder)};
    for (const QFileInfo& guide : QDir(reading.folder).entryInfoList({"install*.md", "get*start*.md"}, QDir::Files)) {
        files << guide.filePath();
    }
    std::vector<Requirement> named;
    for (const QString& file : std::as_const(files)) {
        for (const QString& line :
             normalisePunctuation(projectText(file).value_or(QString())).remove(markup).split('\n')) {
            for (const auto& match : mention.globalMatch(line)) {
                const QString written = normalisedProject(match.captured("name"));
                const QString name = reading.catalog.packages.pypiNames.value(written, written);
                const auto range = rangeOfMention(match);
                if (packages.contains(name) && range && std::ranges::count(named, name, &Requirement::name) == 0 &&
                    (match.captured("sign").endsWith('=') || line.contains(statesNeeds))) {
                    named.push_back({.name = name, .range = *range});
                }
            }
        }
    }
    return named;
}

Project readReadme(const ReadContext& reading, const QString& path) {
    Project project;
    for (const auto& [line, number] : codeLinesOf(path)) {
        Project command;
        if (looksLikeCommand(line) && addPastedCommands(command, reading, line)) {
            command.unavailable.clear(); // such as the path of a wheel that the reader is to fetch
            command.filesRead << path;
            for (const Requirement& requirement : command.requirements) {
                command.guesses.insert(requirement.name.isEmpty() ? requirement.url : requirement.name,
                                       QFileInfo(path).fileName());
            }
            project.addLessTrusted(command);
        }
    }
    project.unheeded.clear();
    return project;
}

} // namespace torchsetup
