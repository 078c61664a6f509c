#pragma once

#include "python/environment.h"

#include <QUrl>

namespace torchsetup {

// A wheel to find the dependencies of. Its last few megabytes are enough.
struct WheelSample {
    QString name;
    QString path;
    qint64 wholeSize = 0;
};

struct WheelQuery {
    std::vector<WheelSample> wheels;
    QStringList requirements;
    bool reinstall = false; // just the requirements, even though they are installed
    QUrl index;             // none when empty
    QStringList folders;
    QString cache;
};

struct NeededWheel {
    QString name;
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

    // Exactly these files. With a staging folder they go there, laid out as in the environment, which is not touched.
    Result<> unpack(const QStringList& wheels, const Task& task, const QString& stagingFolder = {}) const;

private:
    Command command(const QStringList& arguments) const;

    Environment environment_;
    QString temporary_;
};

} // namespace torchsetup
