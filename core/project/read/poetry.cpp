#include "project/read/poetry.h"

#include "project/read/listing_text.h"
#include "project/read/package_source.h"

namespace torchsetup {
namespace {

QString poetryClause(const QString& sign, const QString& version) {
    if (sign != "^" && sign != "~") {
        return (sign.isEmpty() || sign == "=" ? "==" : sign) + version;
    }
    static const QRegularExpression release(R"(\A\d+(\.\d+)*)");
    QStringList parts = release.match(version).captured().split('.');
    // A caret frees all after the first number that is not 0, and a tilde all after the second.
    qsizetype kept = std::min<qsizetype>(1, parts.size() - 1);
    if (sign == "^") {
        for (kept = 0; kept + 1 < parts.size() && parts[kept].toLongLong() == 0; ++kept) {
        }
    }
    parts[kept] = QString::number(parts[kept].toLongLong() + 1);
    return ">=" + version + ",<" + parts.first(kept + 1).join('.');
}

QString poetryMarker(TomlView entry) {
    static const QRegularExpression clause(R"(([=<>!~]+)([^,]+))");
    QStringList conditions;
    if (entry["markers"]) {
        conditions << '(' + tomlText(entry["markers"]) + ')';
    }
    if (entry["platform"]) {
        conditions << "sys_platform == '" + tomlText(entry["platform"]) + '\'';
    }
    for (const auto& match : clause.globalMatch(poetryRange(tomlText(entry["python"])))) {
        conditions << "python_version " + match.captured(1) + " '" + match.captured(2) + '\'';
    }
    return conditions.join(" and ");
}

QString poetryRequirement(const QString& name, TomlView entry) {
    const QString extras = entry["extras"] ? '[' + tomlTexts(entry["extras"]).join(',') + ']' : QString();
    const QString marker = poetryMarker(entry);
    QString text = name + extras + poetryRange(tomlText(entry.is_string() ? entry : entry["version"]));
    if (entry["git"] || entry["url"]) {
        text = name + extras + " @ " + addressOfSource(entry);
    } else if (entry["path"]) {
        text = pathOfSource(entry["path"]) + extras;
    }
    return marker.isEmpty() ? text : text + " ; " + marker;
}

} // namespace

QString poetryRange(const QString& written) {
    static const QRegularExpression clause(R"(([\^~=<>!]*)\s*v?(\d[\w.*+!-]*))");
    QStringList clauses;
    for (const auto& match : clause.globalMatch(written.section('|', -1))) {
        clauses << poetryClause(match.captured(1), match.captured(2));
    }
    return clauses.join(',');
}

Result<> addPoetry(Project& project, const ReadContext& reading, const QString& path, TomlView poetry,
                   const QStringList& extras) {
    auto dependencies = tomlEntries(poetry["dependencies"]);
    QStringList chosen;
    for (const auto& [name, packages] : tomlEntries(poetry["extras"])) {
        project.extrasOffered << normalisedProject(name);
        chosen << (extras.contains(normalisedProject(name)) ? tomlTexts(packages) : QStringList());
    }
    for (const auto& [name, group] : tomlEntries(poetry["group"])) {
        project.extrasOffered << normalisedProject(name);
        if (extras.contains(normalisedProject(name))) {
            std::ranges::copy(tomlEntries(group["dependencies"]), std::back_inserter(dependencies));
        }
    }
    QHash<QString, QString> sources;
    for (const TomlView source : tomlItems(poetry["source"])) {
        const QString url = tomlText(source["url"]);
        const QString priority = tomlText(source["priority"]);
        sources.insert(tomlText(source["name"]), url);
        if (!url.isEmpty() && priority != "explicit") {
            addIndex(project, reading, "--extra-index-url", url);
        }
    }
    for (const auto& [name, entries] : dependencies) {
        for (const TomlView entry : tomlOneOrMore(entries)) {
            if (entry["optional"].value_or(false) && !chosen.contains(name, Qt::CaseInsensitive)) {
                continue;
            }
            const QString text = poetryRequirement(name, entry);
            if (!addRequirement(project, reading, text, entry["develop"].value_or(false))) {
                return unreadableEntry(path, tomlLine(entry), text);
            }
            if (const QString url = sources.value(tomlText(entry["source"]));
                !url.isEmpty() && Requirement{.marker = poetryMarker(entry)}.appliesTo(reading.os)) {
                keepOwnIndex(project, reading, normalisedProject(name), url);
            }
        }
    }
    return {};
}

} // namespace torchsetup
