#include "project/code/used_names.h"

#include "catalog/library_names.h"

namespace torchsetup {
namespace {

void addBreaksIn(const QString& code, const QString& file, qsizetype firstLine, When when, const ProjectFacts& facts,
                 SourceScan& scan) {
    for (const BreakRule& rule : facts.breaks) {
        for (const auto& match : rule.pattern.globalMatch(code)) {
            if (rule.unless.isEmpty() || !match.captured().contains(QRegularExpression(rule.unless))) {
                const qsizetype line = firstLine + QStringView(code).first(match.capturedStart()).count('\n');
                scan.breaks.push_back(
                    {rule.cause, rule.package, rule.from, rule.isAvoided, placeIn(file, line), {}, when});
            }
        }
    }
}

// Rules out the series that lack a name which a later one has again, such as numpy.bool.
Specifier withoutGaps(const NameHistory& history, const QString& package) {
    QStringList gaps;
    for (size_t index = 1; index < history.spans.size(); ++index) {
        for (const auto& [series, date] : datesOfSeries(package)) {
            if (series >= history.spans[index - 1].until && series < history.spans[index].from) {
                gaps << "!=" + series.text() + ".*";
            }
        }
    }
    return Specifier::parse(gaps.join(',')).value();
}

// Reads one file of Python.
class NameReader {
public:
    NameReader(const QString& file, const Reach& reach, const CodeBase& code, const SourceFile& source,
               SourceScan& scan)
        : file_(file), reach_(reach), facts_(code.facts()), source_(source), scan_(scan),
          fullNames_(facts_.usualAliases) {
        for (const Statement& statement : source.statements) {
            for (const ImportedName& imported : namesImportedBy(statement)) {
                bind(imported, statement, code);
            }
        }
    }

    void read() {
        static const QRegularExpression choosesName(R"(\b(has|get)attr\(|\bif\b.*(?i:version))");
        for (const Statement& statement : source_.statements) {
            const auto when = reach_.whenRuns(statement, file_);
            const std::vector<ImportedName> imports = namesImportedBy(statement);
            if (!when || *when == When::IfThere || (statement.mayFail && !imports.empty())) {
                continue;
            }
            addBreaksIn(withFullNames(statement.code), file_, statement.line, *when, facts_, scan_);
            findAsserts(statement, *when);
            for (const ImportedName& imported : imports) {
                if (fullNames_.contains(imported.boundName())) {
                    lookUp(imported.fullName(), statement.line, *when);
                }
            }
            if (imports.empty() && !statement.code.contains(choosesName)) {
                findNames(statement, statement.mayFail ? std::max(*when, When::Sometimes) : *when);
            }
        }
    }

private:
    // A name that has a fallback, or that comes from the project itself, tells nothing of a library.
    void bind(const ImportedName& imported, const Statement& statement, const CodeBase& code) {
        const QString bound = imported.boundName();
        const bool hasFallback = (statement.when == When::IfThere || statement.mayFail) && bound != imported.module;
        if (hasFallback || code.findModule(imported.module, file_, reach_.files.value(file_).script)) {
            fullNames_.remove(bound);
        } else if (!imported.name.isEmpty()) {
            fullNames_.insert(bound, imported.module + '.' + imported.name);
        } else {
            fullNames_.insert(bound, imported.alias.isEmpty() ? bound : imported.module);
        }
    }

    // After "from torch import jit as j", j.load becomes torch.jit.load.
    QString withFullNames(const QString& code) const {
        static const QRegularExpression firstName(R"((?<![\w.])(?<!from |def )[A-Za-z_]\w*)");
        QString spelt;
        qsizetype end = 0;
        for (const auto& match : firstName.globalMatch(code)) {
            spelt += QStringView(code).sliced(end, match.capturedStart() - end);
            spelt += fullNames_.value(match.captured(), match.captured());
            end = match.capturedEnd();
        }
        return spelt + code.sliced(end);
    }

    QString placeAt(qsizetype line) const { return placeIn(file_, line); }

    void findNames(const Statement& statement, When when) {
        static const QRegularExpression dotted(R"((?<![\w.])([A-Za-z_]\w*+(?:\.[A-Za-z_]\w*+)*+)(?!\s*=[^=]))");
        for (const auto& match : dotted.globalMatch(statement.code)) {
            const QString first = match.captured().section('.', 0, 0);
            if (fullNames_.contains(first) && match.captured() != first) {
                lookUp(fullNames_.value(first) + match.captured().sliced(first.size()),
                       statement.lineAt(match.capturedStart()), when);
            }
        }
    }

    void lookUp(const QString& name, qsizetype line, When when) {
        const QString package = facts_.packagesOf(name.section('.', 0, 0)).value(0);
        if (package.isEmpty() || (seen_.contains(name) && seen_.value(name) <= when)) {
            return;
        }
        seen_.insert(name, when);
        for (const NameHistory& history : historyOfName(package, name)) {
            addHistory(history, package, line, when);
        }
        for (const LostName& lost : facts_.lostNames) {
            if (name == lost.name || name.startsWith(lost.name + '.')) {
                addHistory({lost.name, {{{}, lost.from}}}, package, line, when);
            }
        }
    }

    void addHistory(const NameHistory& history, const QString& package, qsizetype line, When when) {
        const QRegularExpression probe(R"(\b(has|get)attr\([^()]*['"])" + history.name.section('.', -1) + R"(['"])");
        if (source_.text.contains(probe)) {
            return;
        }
        if (const Version& from = history.spans.front().from; !from.text().isEmpty()) {
            scan_.newNames.push_back({{.name = package, .range = Specifier::atLeast(from)},
                                      placeAt(line),
                                      dateOfSeries(package, from),
                                      when});
        }
        if (const Specifier present = withoutGaps(history, package); !present.isAny()) {
            scan_.newNames.push_back({{.name = package, .range = present}, placeAt(line), {}, when});
        }
        const Version& until = history.spans.back().until;
        const auto isSame = [&](const KnownBreak& known) {
            return known.place == placeAt(line) && known.package == package && known.from == until;
        };
        if (!until.text().isEmpty() && std::ranges::none_of(scan_.breaks, isSame)) {
            scan_.breaks.push_back(
                {facts_.causeOfLoss(history.name, until), package, until, true, placeAt(line), history.name, when});
        }
    }

    void findAsserts(const Statement& statement, When when) {
        static const QRegularExpression assertion(
            R"(\Aassert\W+(?:[\w.]+\(\s*)?([\w.]+)\.__version__\s*\)?\s*(==|[<>]=?|\.startswith\()\s*(?:[\w.]+\(\s*)?['"](\d[\d.]*?)\.?['"](?!.*\bor\b))");
        static const QRegularExpression ofTransformers(R"(\Acheck_min_version\(\s*['"](\d+\.\d+))");
        QString module;
        QString range;
        if (const auto match = assertion.match(statement.text); match.hasMatch()) {
            module = fullNames_.value(match.captured(1));
            range = match.captured(2).startsWith('.') ? "==" + match.captured(3) + ".*"
                                                      : match.captured(2) + match.captured(3);
        } else if (const auto least = ofTransformers.match(statement.text); least.hasMatch()) {
            module = fullNames_.value("check_min_version");
            range = ">=" + least.captured(1);
        }
        const QString package = facts_.packagesOf(module).value(0);
        if (const auto parsed = Specifier::parse(range); parsed && !package.isEmpty() && when <= When::Likely) {
            scan_.asserted.push_back({{.name = package, .range = *parsed}, placeAt(statement.line)});
        }
    }

    const QString& file_;
    const Reach& reach_;
    const ProjectFacts& facts_;
    const SourceFile& source_;
    SourceScan& scan_;
    QHash<QString, QString> fullNames_; // of what the imports bind
    QHash<QString, When> seen_;
};

} // namespace

void findVersionNeeds(const QString& file, const Reach& reach, CodeBase& code, SourceScan& scan) {
    if (const auto& source = code.read(file)) {
        NameReader(file, reach, code, *source, scan).read();
    }
}

void findBreaksInText(const QString& file, const QString& text, const ProjectFacts& facts, SourceScan& scan) {
    addBreaksIn(text, file, 1, When::Likely, facts, scan);
}

} // namespace torchsetup
