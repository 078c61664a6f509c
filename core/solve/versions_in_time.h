#pragma once

#include "solve/version_rules.h"

namespace torchsetup {

// The rules that keep an answer near to the time that a project was written in.
class VersionsInTime {
public:
    // The files of a package on the main index. None where it comes from elsewhere, or its page cannot be read.
    using FilesOf = std::function<std::vector<WheelLink>(const Requirement&)>;

    VersionsInTime(const SolveContext& context, const VersionRules& rules, FilesOf filesOf)
        : context_(context), rules_(rules), filesOf_(std::move(filesOf)) {}

    // A pin that cannot hold moves to the first later series that works, and not to the newest.
    Result<> stayNear(const std::vector<Requirement>& movedPins, Attempt& attempt) const;
    // An old pinned package gets the dependencies of its own time. `index` is asked with a date.
    Result<> dateDependenciesOfPins(const QString& index, Attempt& attempt) const;
    // With no dates from the index, those of the tables of names serve for the libraries that have one.
    Result<> dateByTables(Attempt& attempt) const;

private:
    std::vector<Version> seriesBetween(const Requirement& pin, const Version& limit) const;
    bool isLeftToOthers(const QString& name) const;

    const SolveContext& context_;
    const VersionRules& rules_;
    FilesOf filesOf_;
};

} // namespace torchsetup
