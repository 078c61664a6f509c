#include "environment/change/journal_file.h"

#include "base/document.h"
#include "base/files.h"
#include "base/text.h"
#include "download/file_hash.h"
#include "environment/integration/activation.h"
#include "system/file_tree.h"

#include <QDateTime>
#include <QDir>

namespace torchsetup {
namespace {

QFileInfo fileListOf(const QString& record) {
    return QFileInfo(record.endsWith(".dist-info") ? record + "/RECORD" : record);
}

void completeFormat1(JournalFile& journal, const QString& prefix) {
    const auto isOfThatTime = [&](const QFileInfo& file) {
        return file.lastModified().toMSecsSinceEpoch() <= journal.writtenAt;
    };
    const auto relative = [&](const QString& path) { return path.sliced(prefix.size() + 1); };
    journal.provesOldFiles = false;
    for (const QString& record : packageRecordsIn(prefix)) {
        if (isOfThatTime(fileListOf(record))) {
            journal.packages << relative(record);
        }
    }
    for (const Rename& rename : journal.renames) {
        if (!isAtOrBelow(rename.from, stagingFolderIn(prefix))) {
            continue;
        }
        if (isPackageRecord(rename.to)) {
            journal.added.insert(relative(rename.to), {});
            continue;
        }
        for (const QString& file : filesAt(QFileInfo(rename.to))) {
            if ((file == rename.to || relative(file).contains("torch-setup")) && isOfThatTime(QFileInfo(file))) {
                journal.files.insert(relative(file), sha256OfFile(file, {}).value_or(QString()));
            }
        }
    }
}

} // namespace

QString hashOfRecord(const QString& record) {
    return sha256OfFile(fileListOf(record).filePath(), {}).value_or(QString());
}

QString openJournalFolder(const QString& prefix) {
    return ownFolderIn(prefix) + "/open";
}

QString stagingFolderIn(const QString& prefix) {
    return openJournalFolder(prefix) + "/new";
}

QString oldFilesFolderIn(const QString& prefix) {
    return openJournalFolder(prefix) + "/old";
}

Result<JournalFile> JournalFile::read(const QString& path, const QString& prefix) {
    const auto read = [&](const Json& json) {
        JournalFile journal{.writtenAt = QFileInfo(path).lastModified().toMSecsSinceEpoch()};
        const auto absolute = [&](const Json& each) {
            return QDir::cleanPath(QDir(prefix).filePath(each.get<QString>()));
        };
        for (const Json& rename : json.at("renames")) {
            journal.renames.push_back({absolute(rename.at(0)), absolute(rename.at(1)),
                                       rename.size() > 2 ? rename.at(2).get<qsizetype>() : -1});
        }
        if (json.at("format") == 1) {
            completeFormat1(journal, prefix);
            return journal;
        }
        journal.packages = textsField(json, "packages");
        journal.added = fileHashesFromJson(json.at("added"));
        journal.files = fileHashesFromJson(json.at("files"));
        return journal;
    };
    const auto invalid = [&](const QString& reason) {
        return fail("journal-damaged", Text::tr("The repair journal in %1 is damaged.").arg(nativePath(parentOf(path))),
                    Text::tr("The old files are in that folder. Move it away, then run Repair again."), reason);
    };
    return readDocument<JournalFile>(path, 256 * mebibyte, {2, read, invalid});
}

Result<> JournalFile::write(const QString& path, const QString& prefix) const {
    const QDir root(prefix);
    const auto renameToJson = [&](const Rename& rename) {
        Json json = Json::array({root.relativeFilePath(rename.from), root.relativeFilePath(rename.to)});
        if (rename.files >= 0) {
            json.push_back(rename.files);
        }
        return json;
    };
    return writeFile(path, jsonBytes({{"format", 2},
                                      {"renames", jsonArray(renames, renameToJson)},
                                      {"packages", jsonArray(packages, std::identity())},
                                      {"added", fileHashesToJson(added)},
                                      {"files", fileHashesToJson(files)}}));
}

} // namespace torchsetup
