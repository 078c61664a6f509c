#include "solve/resolution_notes.h"

#include "base/text.h"

namespace torchsetup {

std::vector<Note> notesOnVersions(const Resolution& resolution, const SitePackages& site) {
    using enum Note::Level;
    std::vector<Note> notes;
    if (!resolution.movedPins.empty()) {
        notes.push_back(
            {"pins-moved", Warning,
             Text::tr("With this build and Python, these versions that the project asks for cannot be used: %1")
                 .arg(textsOf(resolution.movedPins).join(", "))});
    }
    if (!resolution.broken.isEmpty()) {
        notes.push_back(
            {"breaks-installed", Warning,
             Text::tr("This would break packages that are installed. A new environment would keep them working.") +
                 Text::gap() + resolution.broken.values().join(' ')});
    }
    QStringList replaced;
    for (const auto& [package, oldVersion] : diff(resolution.packages, site)) {
        const QString coming =
            package.origin.isUsersOwn() ? package.version + " (" + package.origin.shown() + ')' : package.version;
        if (!oldVersion.isEmpty() && oldVersion != coming) {
            replaced << package.name + ' ' + oldVersion + " -> " + coming.trimmed();
        }
    }
    if (!replaced.isEmpty()) {
        notes.push_back({"replaces-installed", Warning,
                         Text::tr("These installed packages will be replaced: %1").arg(replaced.join(", "))});
    }
    for (const UndeclaredLimit& limit : resolution.unmetOfTorch) {
        if (!limit.isOfRemoval) { // a removal has a note of its own
            notes.push_back({"limit-unmet", Warning,
                             Text::tr("%1 is known to need %2, so it may not work with this PyTorch.")
                                 .arg(limit.when.name, limit.needs.text())});
        }
    }
    return notes;
}

Result<> checkBreaksNothingMore(const Resolution& late, const Resolution& agreed) {
    QStringList sentences;
    for (const auto& [name, sentence] : late.broken.asKeyValueRange()) {
        if (!agreed.broken.contains(name)) {
            sentences << sentence;
        }
    }
    if (sentences.isEmpty()) {
        return {};
    }
    return fail("change-breaks-packages",
                Text::tr("This would break packages that are installed, which the plan could not know.") + Text::gap() +
                    sentences.join(' '),
                Text::tr("Use a new environment, or uninstall those packages first."));
}

std::optional<Note> noteOnLateChanges(const Resolution& late, const Resolution& agreed, const SitePackages& site) {
    QStringList changed;
    for (const auto& [package, oldVersion] : diff(late.packages, site)) {
        const ResolvedPackage* planned = agreed.find(package.name);
        const QString before = planned != nullptr ? planned->version : oldVersion;
        if (!before.isEmpty() && publicVersion(before) != publicVersion(package.version)) {
            changed << package.name + ' ' + before + " -> " + package.version;
        }
    }
    if (changed.isEmpty()) {
        return std::nullopt;
    }
    return Note{"versions-changed", Note::Level::Warning,
                Text::tr("A package that had to be built first needs other versions than the plan had: %1")
                    .arg(changed.join(", "))};
}

} // namespace torchsetup
