#pragma once

#include "base/credentials.h"
#include "base/version.h"
#include "environment/environment.h"
#include "packages/tools/solver.h"
#include "packaging/install_rules.h"

#include <QUrl>

namespace torchsetup {

// The computer and the Python that packages are chosen for.
struct SolverTarget {
    Environment python;             // runs the solver
    std::optional<Version> version; // where it is not that Python's own
    std::optional<Os> os;           // for another computer
    std::optional<Version> glibc;   // of that computer
};

// All that a build from source may use.
struct BuildQuery {
    PackageIndexes indexes;
    QStringList torchPins;
    QStringList constraints; // for the build's own tools
    QMap<QString, QString> variables;
    bool writesNonAsciiPath = false; // into a .pth file
    QDate toolsAsOf;                 // only uv heeds it
};

// Something to build a wheel from.
struct SourcePackage {
    QString name;        // empty for a bare address
    QString requirement; // name==version, or one with an address
    QStringList hashes;  // that the project allows for it
    QStringList options;
    QStringList needs; // "compiler", "toolkit" and "git"

    QString label() const { return name.isEmpty() ? withoutCredentials(requirement) : name; }
};

// How unpacked files may reach the staging folder.
enum class FileMode { MayLink, Copy };

// The program that solves and unpacks: uv or pip, through public commands only. It leaves the environment as it is.
class Engine {
public:
    explicit Engine(QString temporaryFolder) : temporary_(std::move(temporaryFolder)) {}
    virtual ~Engine() = default;
    Q_DISABLE_COPY_MOVE(Engine)

    // As Solver has them.
    virtual Result<SolverAnswer> solve(const SolverTarget& target, const SolverQuery& query, const Task& task) = 0;
    virtual QString unpackedSourceOf(const QString& name, const QString& version) const = 0;
    // Gives the wheel's path.
    virtual Result<QString> build(const Environment& environment, const SourcePackage& package, const BuildQuery& query,
                                  const Task& task) = 0;
    // Without what it needs, into a folder that is laid out as the environment.
    virtual Result<> installFolder(const Environment& environment, const FolderPackage& package,
                                   const BuildQuery& query, const QString& prefix, const Task& task) = 0;
    // Exactly these files, into a staging folder, laid out as in the environment.
    virtual Result<> unpack(const Environment& environment, const QStringList& wheels, const QString& staging,
                            FileMode mode, const Task& task) = 0;

protected:
    const QString& temporary() const { return temporary_; }
    // A new, empty folder that no other account can read.
    QString scratchFolder() const;
    // Asks for the wheels by name and version. One that is given by its path shows as that path in `pip freeze`.
    Result<QStringList> optionsToUnpack(const QStringList& wheels) const;
    // Gives the path of a requirements file. Addresses go only there, since any account can read a command line.
    Result<QString> writeList(const QStringList& lines) const;
    // The lines of such a file.
    Result<QStringList> linesFor(const PackageIndexes& indexes) const;
    Result<QStringList> linesFor(const SolverQuery& query, const std::vector<Outline>& offered) const;
    static QStringList linesFor(const SourcePackage& package);
    static QString lineFor(const FolderPackage& package);
    // As "name @ address".
    Result<QStringList> linesFor(const std::vector<Outline>& outlines) const;
    bool isOutline(const QUrl& file) const;
    // Constraints under which a build that asks for torch gets an empty one, and so finds the environment's.
    Result<QStringList> torchForBuilds(const BuildQuery& query) const;
    // Lets a build import the environment's packages and run its programs, those that are only staged first.
    Result<> prepareForBuilds(QProcessEnvironment& variables, const Environment& environment,
                              const BuildQuery& query) const;
    // Makes any Python that the tool starts end before it has read a line of a package.
    Result<> forbidBuilds(QProcessEnvironment& variables) const;

    static QString projectOfWheel(const QString& path);
    static Failed notSolved(const QString& output);
    static Failed notBuilt(const QString& package, const QString& output);
    static Failed notInstalled(const FolderPackage& package, const QString& output);
    static Failed notUnpacked(const QString& output);

private:
    Result<QString> linksOption(const QStringList& addresses) const;
    Result<QString> addressOf(const Outline& outline) const;

    QString temporary_;
};

// Takes the password out of a git address, and gives the variables that make git send it as a header. uv and pip
// would put it on git's command line.
QMap<QString, QString> moveGitPasswordToVariables(SourcePackage& package);

} // namespace torchsetup
