#pragma once

#include "environment/environment.h"

#include <QUrl>

namespace torchsetup {

// A wheel to find the dependencies of. Its last few megabytes are enough.
struct WheelTail {
    QString name;
    QString path;
    qint64 wholeSize = 0;
};

// What to ask pip for.
struct WheelQuery {
    std::vector<WheelTail> wheels;
    QStringList requirements;
    bool reinstall = false; // just the requirements, even though they are installed
    QUrl index;             // none when empty
    QStringList folders;    // or single wheels
    QString cache;
    QStringList options;                          // further indexes
    bool allowsSources = false;                   // for packages that have no wheel
    std::optional<std::pair<Os, Version>> target; // to solve for another computer, on which nothing is installed
};

// A file in pip's answer.
struct NeededWheel {
    QString name; // empty for a source package, which must be built
    QUrl url;
    QString sha256;
};

// The code of the error that listWheels gives when a sample does not reach back to the wheel's metadata.
inline constexpr const char* sampleTooShort = "sample-too-short";

// The pip of one environment.
class Pip {
public:
    Pip(Environment environment, QString temporaryFolder);

    // What the environment lacks for the query, less the query's own wheels. It downloads no large file.
    Result<std::vector<NeededWheel>> listWheels(const WheelQuery& query, const Task& task) const;

    // Exactly these files, into a staging folder, laid out as in the environment. Keeping pip's own bytecode there
    // makes its next run start seconds sooner.
    enum class Bytecode { Kept, NotWritten };
    Result<> unpack(const QStringList& wheels, const QString& stagingFolder, Bytecode bytecode, const Task& task) const;

    // From a source package. Gives the wheel's path.
    Result<QString> buildWheel(const QUrl& source, const WheelQuery& query, const Task& task) const;

    // conda's pip.exe cannot start from a path with a space or Chinese; the launcher that pip writes itself can.
    Result<> rewriteLaunchers(const QString& stagingFolder, const Task& task) const;

    // For an environment that its users cannot write to. Files that do not compile are passed over.
    Result<> precompile(const QString& folder, const Task& task) const;

private:
    Command command(const QStringList& arguments) const;

    Environment environment_;
    QString temporary_;
};

} // namespace torchsetup
