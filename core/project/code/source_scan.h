#pragma once

#include "base/result.h"
#include "project/code/entry_points.h"

namespace torchsetup {

// Looks through a project's own code, and runs none of it.
class SourceScanner {
public:
    // `root` is a folder, or one file.
    SourceScanner(const QString& root, const ProjectFacts& facts);

    // Takes a script, a shell script, a command or a sub-project's folder as the user named it. False when the project
    // does not allow them.
    bool choose(const QString& entry);
    // Fails where the user must say which sub-project is meant, with one suggestion for each.
    Result<> checkChoiceIsClear();
    // The folder of the sub-project that is meant; empty for the project as a whole.
    QString subProject();
    QStringList entryFiles();

    // With no choice of the user's, it takes the likeliest entry point, and the other suggested ones whose imports
    // all pass `isAvailable`.
    SourceScan scan(const std::function<bool(const Import&)>& isAvailable);

private:
    const FoundEntries& found();
    void chooseByDefault(const std::function<bool(const Import&)>& isAvailable);
    QStringList startingFiles(const QStringList& chosen) const;
    void addSideImports(const QStringList& reached, SourceScan& scan) const;

    CodeBase code_;
    QString part_;
    std::optional<FoundEntries> found_;
    std::vector<EntryPoint> chosen_;
};

// With the default entry points.
SourceScan scanSource(const QString& root, const ProjectFacts& facts);

} // namespace torchsetup
