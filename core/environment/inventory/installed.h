#pragma once

#include "base/result.h"
#include "packaging/accelerator.h"
#include "packaging/install_rules.h"
#include "packaging/package_origin.h"
#include "packaging/requirement.h"

#include <QStringList>

#include <vector>

// What an environment holds, read from its files: this works when its packages no longer import.
namespace torchsetup {

// A file as a package's record lists it.
struct RecordedFile {
    QString path;   // absolute
    QString sha256; // hexadecimal, or empty
    qint64 size = -1;
    qint64 recordedAt = 0; // in milliseconds; a file that is no newer is still the one that was recorded
    bool isLink = false;
};

// A package's record is its .dist-info or .egg-info folder, or its file in conda-meta.
bool isPackageRecord(const QString& path);
// Below an environment's folder, or a staging folder laid out like it. No Python is asked.
QStringList sitePackagesIn(const QString& root);
QString scriptsFolderIn(const QString& root);
QStringList packageRecordsIn(const QString& root);
// Normalised. pip and conda may name one project differently.
QString packageOfRecord(const QString& record);
// The files that it lists, with the paths that they have when it lies at `record`. It is read from `storedAt`, if
// given.
std::vector<RecordedFile> filesInRecord(const QString& record, const QString& storedAt = {});

// Both are empty for a record of conda's.
QString metadataOfRecord(const QString& record);
std::vector<Requirement> requirementsOfRecord(const QString& record);

// An installed Python package.
struct Distribution {
    QString name; // normalised
    QString version;
    QString infoFolder;     // NAME-VERSION.dist-info, or an .egg-info
    bool isFromPip = false; // or from uv
    QString installer;

    QString linkedFolder; // of a package that `setup.py develop` has linked

    PackageOrigin origin() const;
    // True if it was installed from that file, folder or repository, and that branch or commit.
    bool cameFrom(const QString& address) const;
    std::vector<Requirement> needs() const { return requirementsOfRecord(infoFolder); }
    std::vector<RecordedFile> files() const { return filesInRecord(infoFolder); }
};

std::vector<Distribution> installedDistributions(const QString& sitePackages);
// The same for an environment.
std::vector<Distribution> installedIn(const QString& prefix);

// Writes the origin into the record of a package. An installer that is given a wheel cannot know it.
Result<> noteOrigin(const QString& record, const PackageOrigin& origin);

// The one that was built from that folder; nothing when there is none.
const Distribution* findInstalled(const FolderPackage& package, const std::vector<Distribution>& distributions);

// Whether NumPy, or a package that pip's torch always needs, is absent. torch may still import.
bool lacksTorchDependencies(const QString& prefix);

// An installed conda package.
struct CondaRecord {
    QString name;
    QString path; // of the record, in conda-meta
};

std::vector<CondaRecord> condaRecords(const QString& prefix);

// From torch/version.py, which can be read when torch cannot be imported.
std::optional<Accelerator> installedAccelerator(const QString& sitePackages);

} // namespace torchsetup
