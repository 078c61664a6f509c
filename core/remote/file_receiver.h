#pragma once

#include "remote/copied_projects.h"
#include "remote/stream.h"

#include <QFile>

namespace torchsetup {

// Takes the files of one offer, on the computer that they are for. A file gets its name only once its hash is right.
class FileReceiver {
public:
    // Throws std::exception for a bad offer.
    explicit FileReceiver(const Json& offer);

    // Which files it lacks. Changes nothing.
    Json compare();
    // The same, once it has made the folder and found room.
    Result<Json> accept();
    // The messages of the files. The first error waits for `finish`.
    void take(const Message& message);
    Result<Json> finish();

private:
    struct Offered {
        QString path;
        qint64 size = 0;
        qint64 changed = 0;
        QString sha256;
        bool isExecutable = false;
    };

    bool isProject() const { return !project_.source.isEmpty(); }
    bool isThereAlready(const Offered& file) const;
    bool wasChangedHere(const Offered& file) const;
    QString placeOf(const Offered& file) const { return project_.folder + '/' + file.path; }
    QString partOf(const Offered& file) const;
    Result<> receive(const Message& message);
    Result<> complete(const QString& sha256);

    CopiedProject project_;
    QString cache_;
    bool isExact_;
    std::vector<Offered> files_;
    size_t current_ = 0;
    QFile part_;
    QStringList setAside_;
    std::optional<Error> error_;
};

} // namespace torchsetup
