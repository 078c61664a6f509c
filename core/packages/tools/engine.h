#pragma once

#include "base/version.h"
#include "environment/environment.h"
#include "packaging/install_rules.h"

#include <QUrl>

namespace torchsetup {

// What to solve for.
struct WheelQuery {
    QStringList outlines; // wheels with only the metadata of those that we fetch ourselves
    QStringList requirements;
    bool reinstall = false; // just the requirements, even though they are installed
    QUrl index;             // none when empty
    QStringList localWheels;
    QStringList options;                          // further indexes, in the words that pip and uv share
    bool allowsSources = false;                   // for packages that have no wheel
    std::optional<std::pair<Os, Version>> target; // to solve for another computer, on which nothing is installed
    QStringList constraints;
    bool runsNoCode = false; // then a package fails that only its own code can describe
    // For builds from source.
    bool writesNonAsciiPath = false; // into a .pth file
    QStringList torchPins;
    QStringList buildConstraints;
    QMap<QString, QString> buildVariables;
    QHash<QString, QStringList> hashes;
    QHash<QString, QStringList> buildOptions;
};

// A package in the answer: a wheel, or else something to build one from.
struct NeededWheel {
    QString project;
    QUrl url;
    QString sha256;
    std::optional<qint64> size;
    QString source;  // a requirement; empty for a wheel
    QString version; // as the wheel's metadata has it, which its name may not
};

// How unpacked files may reach the staging folder.
enum class FileMode { MayLink, Copy };

// The program that solves and unpacks: uv or pip, through public commands only. It leaves the environment as it is.
class Engine {
public:
    explicit Engine(QString temporaryFolder) : temporary_(std::move(temporaryFolder)) {}
    virtual ~Engine() = default;
    Q_DISABLE_COPY_MOVE(Engine)

    // What the environment lacks for the query, less the outlines.
    virtual Result<std::vector<NeededWheel>> solve(const Environment& environment, const WheelQuery& query,
                                                   const Task& task) = 0;
    // Gives the wheel's path.
    virtual Result<QString> build(const Environment& environment, const NeededWheel& package, const WheelQuery& query,
                                  const Task& task) = 0;
    // Without what it needs, into a folder that is laid out as the environment.
    virtual Result<> installFolder(const Environment& environment, const FolderPackage& package,
                                   const WheelQuery& query, const QString& prefix, const Task& task) = 0;
    // Exactly these files, into a staging folder, laid out as in the environment.
    virtual Result<> unpack(const Environment& environment, const QStringList& wheels, const QString& staging,
                            FileMode mode, const Task& task) = 0;

protected:
    const QString& temporary() const { return temporary_; }
    // A new, empty one.
    QString scratchFolder() const;

    // Where the query's packages are to come from.
    Result<QStringList> sourceOptions(const WheelQuery& query) const;
    // Asks for the wheels by name and version. One that is given by its path shows as that path in `pip freeze`.
    Result<QStringList> optionsToUnpack(const QStringList& wheels) const;

    // Gives its path. In a file, since Windows limits the length of a command.
    Result<QString> writeList(const QStringList& lines) const;
    // The same for a source package, with the hashes that the project allows for it.
    Result<QString> writeSource(const NeededWheel& package, const WheelQuery& query) const;
    // Constraints under which a build that asks for torch gets an empty one, and so finds the environment's.
    Result<QStringList> torchForBuilds(const WheelQuery& query) const;
    // Lets a build import the environment's packages and run its programs, those that are only staged first.
    Result<> prepareForBuilds(QProcessEnvironment& variables, const Environment& environment,
                              const WheelQuery& query) const;

    static QString addressOf(const FolderPackage& package);
    static QString projectOfWheel(const QString& path);
    static Failed notSolved(const QString& output);
    static Failed notBuilt(const QString& package, const QString& output);
    static Failed notInstalled(const FolderPackage& package, const QString& output);
    static Failed notUnpacked(const QString& output);

private:
    Result<QString> linksOption(const QStringList& wheels) const;

    QString temporary_;
};

} // namespace torchsetup
