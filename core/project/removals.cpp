#include "project/removals.h"

namespace torchsetup {

QString RemovalUse::describe(const Catalog& catalog) const {
    constexpr qsizetype mostUsers = 4;
    const QString named = someOf(users, mostUsers);
    return catalog.findCause(removal.cause)->message.text() + Text::gap() + Text::tr("It is needed by %1.").arg(named);
}

std::vector<RemovalUse> findRemovalUses(const SourceScan& source, const QMap<QString, QString>& packages,
                                        const ProjectFacts& facts) {
    std::vector<RemovalUse> uses;
    for (const Removal& removal : facts.removals) {
        QStringList users;
        for (const Requirement& needer : removal.neededBy) {
            const QString version = packages.value(needer.name);
            if (packages.contains(needer.name) && (needer.range.isAny() || needer.range.allows(version))) {
                users << QString(needer.name + ' ' + version).trimmed();
            }
        }
        for (const KnownBreak& known : source.breaks) {
            if (known.cause == removal.cause) {
                users << known.place;
            }
        }
        users.removeDuplicates();
        if (!users.isEmpty()) {
            uses.push_back({removal, users});
        }
    }
    return uses;
}

std::vector<Note> notesOnRemovals(const std::vector<RemovalUse>& uses, const Version& release, const Catalog& catalog) {
    std::vector<Note> notes;
    for (const RemovalUse& use : uses) {
        const auto isNewerAndHasIt = [&](const CatalogBuild& build) {
            return build.release.firstTwoParts() > release.firstTwoParts() && build.release < use.removal.from;
        };
        if (std::ranges::any_of(catalog.builds, isNewerAndHasIt)) {
            continue; // the release is an old one for other reasons
        }
        if (release < use.removal.from) {
            notes.push_back({"removal-avoided", Note::Level::Info,
                             use.describe(catalog) + Text::gap() + Text::tr("PyTorch %1 has it.").arg(release.text())});
        } else {
            notes.push_back({"removal-ahead",
                             Note::Level::Warning,
                             use.describe(catalog) + Text::gap() +
                                 Text::tr("That will not work with PyTorch %1.").arg(release.text()),
                             {{catalog.findCause(use.removal.cause)->fix.text()}}});
        }
    }
    return notes;
}

} // namespace torchsetup
