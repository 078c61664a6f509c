#include "project/code_remarks.h"

#include "project/code_needs.h"

namespace torchsetup {

QString describeAt(const KnownCause& cause, const QString& places) {
    return cause.message.text() + Text::gap() + Text::tr("See %1.").arg(places) + Text::gap() + cause.fix.text();
}

std::vector<Note> notesOnWindowsFaults(const SourceScan& source, const Catalog& catalog) {
    constexpr qsizetype mostPlaces = 4;
    QMap<QString, QStringList> places;
    for (const WindowsFault& fault : source.windowsFaults) {
        places[fault.cause] << fault.place;
    }
    std::vector<Note> notes;
    for (const auto& [cause, its] : places.asKeyValueRange()) {
        notes.push_back({cause, Note::Level::Warning, describeAt(*catalog.findCause(cause), someOf(its, mostPlaces))});
        if (hostOs == Os::Windows && cause == "unix-only-module") {
            notes.back().suggestions = {{Text::tr("Set the project up in WSL, the Linux inside Windows."), "wsl"}};
        }
    }
    return notes;
}

std::optional<Note> noteOnSideImports(const Project& project, const QSet<QString>& packages,
                                      const ProjectFacts& facts) {
    constexpr qsizetype mostModules = 8;
    QMap<QString, QString> lacking;
    QStringList extras;
    for (const Import& import : project.source.sideImports) {
        const QString top = import.module.section('.', 0, 0);
        if (!isProvidedBy(packages, import.module, facts) && !lacking.contains(top)) {
            lacking.insert(top, top + " (" + import.place + ')');
            extras << project.extraOfModule.value(import.module);
        }
    }
    if (lacking.isEmpty()) {
        return std::nullopt;
    }
    Note note{"side-imports", Note::Level::Info,
              Text::tr("Only other scripts of the project need these, so they are not installed: %1.")
                  .arg(someOf(lacking.values(), mostModules))};
    extras.removeAll(QString());
    extras.removeDuplicates();
    for (const QString& extra : extras.mid(0, mostModules / 2)) {
        note.suggestions.push_back({Text::tr("Add the project's optional part \"%1\".").arg(extra), "extra", extra});
    }
    return note;
}

} // namespace torchsetup
