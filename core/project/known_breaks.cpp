#include "project/known_breaks.h"

#include "base/files.h"
#include "base/text.h"
#include "catalog/packages.h"

#include <QDirIterator>

namespace torchsetup {
namespace {

void scanSource(const QString& name, QString text, const PackageFacts& facts, std::vector<KnownBreak>& found) {
    static const QRegularExpression comment(R"(#(?!include).*)");
    text.replace("\r\n", "\n").replace('\r', '\n').remove(comment);
    for (const BreakRule& rule : facts.breaks) {
        for (const auto& match : rule.pattern.globalMatch(text)) {
            if (rule.unless.isEmpty() || !match.captured().contains(QRegularExpression(rule.unless))) {
                const auto line = QStringView(text).first(match.capturedStart()).count('\n') + 1;
                found.push_back({rule.cause, rule.package, rule.from, name, static_cast<int>(line)});
            }
        }
    }
}

bool holdsOwnSource(const QFileInfo& folder) {
    const QDir inside(folder.filePath());
    return !folder.fileName().startsWith('.') && folder.fileName() != "site-packages" && !inside.exists("pyvenv.cfg") &&
           !inside.exists("conda-meta");
}

} // namespace

std::vector<KnownBreak> findKnownBreaks(const QString& folder, const PackageFacts& facts) {
    static const QStringList suffixes{"py", "ipynb", "cu", "cuh", "cpp", "h"};
    constexpr int mostEntries = 50000;
    constexpr int mostInOneFolder = 2000;
    std::vector<KnownBreak> found;
    int entries = 0;
    // Level by level, so that a limit cuts off the depths of a dataset and not the code beside it.
    for (QStringList folders{folder}; !folders.isEmpty() && entries < mostEntries;) {
        const int limit = entries + mostInOneFolder;
        for (QDirIterator listing(folders.takeFirst(), QDir::AllEntries | QDir::NoDotAndDotDot | QDir::NoSymLinks);
             listing.hasNext() && ++entries < limit;) {
            const QFileInfo entry = listing.nextFileInfo();
            if (entry.isDir() && holdsOwnSource(entry)) {
                folders << entry.filePath();
            } else if (entry.isFile() && suffixes.contains(entry.suffix().toLower())) {
                scanSource(QDir(folder).relativeFilePath(entry.filePath()),
                           readText(entry.filePath(), mebibyte).value_or(QString()), facts, found);
            }
        }
    }
    std::ranges::sort(found, {}, [](const KnownBreak& each) { return std::pair(each.file, each.line); });
    return found;
}

} // namespace torchsetup
