#pragma once

#include "models/model_caches.h"

#include <QMap>

namespace torchsetup {

// What we have put into a cache for one model, since that cache is the user's too. docs/files.md has the format.
class ModelRecord {
public:
    // Empty when nothing of it was fetched into that folder.
    ModelRecord(QString id, QString folder);
    static std::vector<ModelRecord> all();

    const QString& id() const { return id_; }
    const QString& folder() const { return folder_; }

    // Each is called before the file gets that path, which is below the folder.
    Result<> addUnfinished(const QStringList& paths);
    Result<> addFile(const QString& path, const QString& presentPath);
    Result<> addRef(const QString& path);

    // Those that are there, and still as we left them.
    QStringList files() const;
    // Deletes those, and the record.
    Result<> remove() const;

private:
    QString path() const;
    Result<> save() const;

    QString id_;
    QString folder_;
    QStringList unfinished_;
    QStringList refs_;
    QMap<QString, QString> earlierCommits_; // by ref: where it pointed before we moved it
    QMap<QString, QString> stamps_;         // the size and the time of each file
};

// The other models in those caches, which are only shown.
std::vector<ListedModel> modelsOfOthers(const std::vector<ModelCaches>& caches);

} // namespace torchsetup
