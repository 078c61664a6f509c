#include "operations/workload/project_notes.h"

#include "base/credentials.h"
#include "packaging/wheel_name.h"
#include "project/code_needs.h"
#include "project/code_remarks.h"
#include "project/removals.h"
#include "resolve/hardware.h"

namespace torchsetup {
namespace {

using enum Note::Level;

void noteList(std::vector<Note>& notes, const QString& code, Note::Level level, const QString& sentence,
              const QStringList& items) {
    if (!items.isEmpty()) {
        notes.push_back({code, level, sentence.arg(withoutCredentials(someOf(items)))});
    }
}

QStringList addressesOf(const Workload& workload) {
    const Project& project = workload.project;
    const InstallRules& rules = project.rules;
    QStringList addresses = rules.ownIndexes.values() + rules.extraIndexes + rules.pages;
    addresses << rules.onlyIndex.value_or(QString());
    for (const Requirement& requirement : project.requirements) {
        if (!workload.companions.fitted.contains(requirement.name)) {
            addresses << requirement.url;
        }
    }
    addresses.removeAll(QString());
    addresses.removeDuplicates();
    return addresses;
}

Note withCause(Note note, const KnownCause& cause, const WorkloadRequest& asked) {
    note.message = describeAt(cause, note.message);
    if (note.code != "weights-only-load") {
        return note;
    }
    if (asked.trustsModelFiles) {
        note.message = Text::tr("In this environment, loading a model file can run any code that is in it. Load only "
                                "files from people whom you trust.");
    } else {
        note.suggestions = {
            {Text::tr(
                 "Or allow such files in this whole environment, where a stranger's model file can then run any code."),
             "trust-model-files"}};
    }
    return note;
}

std::vector<RemovalUse> removalUsesOf(const Workload& workload, const ProjectFacts& facts) {
    QMap<QString, QString> versions;
    for (const PlannedPackage& package : workload.listed) {
        versions.insert(package.name, package.version);
    }
    return findRemovalUses(workload.project.source, versions, facts);
}

void noteTools(const Workload& workload, const Build& build, std::vector<Note>& notes) {
    if (const QStringList cuda = workload.packagesNeeding("toolkit");
        !cuda.isEmpty() && !workload.toolkit && build.computesOn == Accelerator::Kind::Cuda) {
        notes.push_back(
            {"needs-toolkit",
             Warning,
             Text::tr("These are compiled for the GPU, which needs the CUDA Toolkit: %1.").arg(someOf(cuda)),
             {{Text::tr("Add the CUDA Toolkit."), "toolkit", "environment"}}});
    }
    noteList(notes, "needs-git", Info,
             Text::tr("These are downloaded with git, so what they need is not known yet: %1"),
             workload.packagesNeeding("git"));
}

} // namespace

QString describePackage(const PlannedPackage& package) {
    const QStringList origins{QString(), // an index is the usual place
                              Text::tr("built from source"),
                              Text::tr("from the project's folder"),
                              Text::tr("from conda"),
                              Text::tr("from its maker's page"),
                              Text::tr("built by someone other than its maker")};
    const QHash<QString, QString> needs{{"compiler", Text::tr("needs a compiler")},
                                        {"toolkit", Text::tr("needs the CUDA Toolkit")},
                                        {"git", Text::tr("needs git")}};
    QStringList remarks{origins.at(static_cast<int>(package.from))};
    if (package.isUsersOwn) {
        remarks << package.origin;
    }
    if (!package.replaces.isEmpty()) {
        remarks << Text::tr("in place of %1").arg(package.replaces);
    }
    for (const QString& need : package.needs) {
        remarks << needs.value(need);
    }
    remarks.removeAll(QString());
    const QString named = QString(package.name + ' ' + package.version).trimmed();
    return remarks.isEmpty() ? named : named + " (" + remarks.join(", ") + ')';
}

std::vector<Note> notesOfProject(const Workload& workload, const std::vector<Note>& ofFit, const WorkloadRequest& asked,
                                 const Catalog& catalog) {
    const Project& project = workload.project;
    const QDate asOf = workload.packages.needs.asOf;
    std::vector<Note> notes = project.notes;
    noteList(notes, "project-file", Info, Text::tr("Read from the project: %1"), project.filesRead);
    if (const QStringList addresses = addressesOf(workload); !addresses.isEmpty()) {
        notes.push_back({"project-index", Warning,
                         Text::tr("Packages will also be taken from these addresses, which the project names. Go on "
                                  "only if you trust them: %1")
                             .arg(withoutCredentials(addresses.join("  ")))});
    }
    noteList(notes, "left-out", Info,
             Text::tr("Left out, since they come with Python or torch, or are not for pip: %1"), project.leftOut);
    noteList(notes, "not-followed", Warning, Text::tr("These entries of the project are not followed: %1"),
             project.unheeded);
    noteList(notes, "code-unread", Warning, Text::tr("These could not be read, so what they import is not known: %1"),
             project.source.unread);
    for (const FailedPackage& package : project.unavailable) {
        // A companion has a note of its own, with the ways out.
        if (catalog.companions.find(package.requirement) == nullptr) {
            notes.push_back(refusalNote(package, {}));
        }
    }
    for (const Note& note : ofFit) {
        const KnownCause* cause = catalog.findCause(note.code);
        notes.push_back(cause != nullptr ? withCause(note, *cause, asked) : note);
    }
    if (asOf.isValid() && asked.asOf.isEmpty()) {
        notes.push_back({"old-project",
                         Info,
                         Text::tr("This project is from about %1, so it gets the versions of that time.")
                             .arg(asOf.toString(Qt::ISODate)),
                         {{Text::tr("You can take today's versions instead."), "as-of", "today"}}});
    }
    noteList(notes, "lfs-pointers", Warning,
             Text::tr("Some files are only Git LFS pointers, which stand in for large files. Download the real ones "
                      "from the repository's page: %1"),
             project.source.lfsPointers);
    if (workload.packages.needs.build.os == Os::Windows) {
        std::ranges::copy(notesOnWindowsFaults(project.source, catalog), std::back_inserter(notes));
    }
    return notes;
}

std::vector<Note> notesOfPackages(const Workload& workload, const QSet<QString>& installed, const Build& build,
                                  const Context& context) {
    const Project& project = workload.project;
    const ProjectFacts& facts = context.catalog.projects;
    std::vector<Note> notes;
    QStringList guessed;
    for (const auto& [name, place] : project.guesses.asKeyValueRange()) {
        if (!workload.turnedDown.contains(name) && !torchPackages().contains(name) && name != "numpy") {
            guessed << name + " (" + place + ')';
        }
    }
    noteList(notes, "guessed", Info, Text::tr("The code also seems to need these packages: %1."), guessed);
    if (!guessed.isEmpty()) {
        notes.back().suggestions = {{Text::tr("Each can be left out."), "without"}};
    }
    QSet<QString> present = installed + project.names();
    for (const PlannedPackage& package : workload.listed) {
        present << package.name;
    }
    QMap<QString, QString> unknown;
    for (const Import& import : project.source.imports) {
        const QString top = import.module.section('.', 0, 0);
        if (import.when == When::Always && facts.packagesOf(import.module).isEmpty() &&
            !isProvidedBy(present, top, facts)) {
            unknown.insert(top, top + " (" + import.place + ')');
        }
    }
    noteList(notes, "unknown-imports", Warning,
             Text::tr("The project imports these, and it is not known which packages provide them. If the check at the "
                      "end finds them missing, add their packages by name: %1"),
             unknown.values());
    if (const auto side = noteOnSideImports(project, present, facts)) {
        notes.push_back(*side);
    }
    std::ranges::copy(notesOnRemovals(removalUsesOf(workload, facts), build.release, context.catalog),
                      std::back_inserter(notes));
    noteTools(workload, build, notes);
    return notes;
}

Note noteOnTorchPin(const Facts& facts, const Build& build, const Catalog& catalog) {
    const auto pinned = std::ranges::find_if(torchPackages(),
                                             [&](const QString& name) { return !facts.project.rangeOf(name).isAny(); });
    const Specifier range = facts.project.rangeOf(*pinned);
    const QString pin = *pinned + (range.pinned().isEmpty() ? range.text() : "==" + range.pinned());
    const QString release = build.release.text();
    const Suggestion other{Text::tr("You can choose another version."), "torch"};
    if (facts.keepsTorch) {
        return {"torch-kept",
                Info,
                Text::tr("The project asks for %1, and this environment keeps its PyTorch %2.").arg(pin, release),
                {other}};
    }
    const Version oldest = catalog.builds.back().release.firstTwoParts();
    const Hardware hardware = hardwareOf(facts.machine, catalog, facts.filter.gpu);
    const auto isPinned = [&](const CatalogBuild& each) { return range.allows(each.versionOf(*pinned)); };
    BuildFilter onlyForCard;
    onlyForCard.gpu = facts.filter.gpu;
    onlyForCard.releases = releasesWhere(catalog, build.os, isPinned);
    QString sentence =
        Text::tr(
            "The project asks for %1, which cannot be installed here, so it gets PyTorch %2, the nearest that can.")
            .arg(pin, release);
    if (*pinned == "torch" && !range.overlaps(Specifier::atLeast(oldest))) {
        sentence = Text::tr("The project asks for %1, but Torch Setup installs no PyTorch before %2, so it gets %3, "
                            "the nearest that works here.")
                       .arg(pin, oldest.text(), release);
    } else if (!onlyForCard.releases->empty() && hardware.wantsCuda() &&
               !resolve(facts.machine, catalog, onlyForCard).build) {
        sentence =
            Text::tr("The project asks for %1, which does not run on %2, so it gets PyTorch %3, the nearest that does.")
                .arg(pin, hardware.cardNames(), release);
    }
    return {"torch-moved", Warning, sentence, {other}};
}

Note programMissingNote(const QString& program) {
    return {"program-missing", Warning,
            Text::tr("The program %1 is needed too. Install it yourself, since Torch Setup can add it only to a conda "
                     "environment, and not from a bundle.")
                .arg(program)};
}

Note refusalNote(const FailedPackage& refused, const ProjectFacts& facts) {
    const QString name = nameOfRequirement(refused.requirement);
    const QString nearest = name.isEmpty() || facts.modules.isEmpty() || facts.packagesOf(name).contains(name)
                                ? QString()
                                : facts.nearestName(name);
    return {"package-refused", Warning,
            withoutCredentials(Text::tr("%1 cannot be installed.").arg(refused.requirement) + Text::gap() +
                               refused.reason +
                               (nearest.isEmpty() ? QString() : ' ' + Text::tr("Did you mean %1?").arg(nearest)))};
}

} // namespace torchsetup
