#include "fleet/results.h"

#include "base/credentials.h"
#include "base/document.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"

#include <QDir>
#include <QRegularExpression>

namespace torchsetup {
namespace {

constexpr std::array resultTexts{std::pair{"computer", &PcResult::computer}, std::pair{"time", &PcResult::time},
                                 std::pair{"code", &PcResult::code},         std::pair{"message", &PcResult::message},
                                 std::pair{"gpu", &PcResult::gpu},           std::pair{"driver", &PcResult::driver},
                                 std::pair{"torch", &PcResult::torch},       std::pair{"python", &PcResult::python},
                                 std::pair{"prefix", &PcResult::prefix}};

PcResult readResult(const QFileInfo& file) {
    const auto read = [](const Json& json) {
        PcResult result{.status = json.at("status")};
        for (const auto& [key, text] : resultTexts) {
            result.*text = textField(json, key);
        }
        return result;
    };
    const auto invalid = [&](const QString&) {
        return fail("result-invalid", Text::tr("%1 is not a result of Torch Setup.").arg(file.fileName()), {});
    };
    const auto result = parseDocument<PcResult>(readText(file.filePath(), mebibyte).value_or(QString()),
                                                file.fileName(), {1, read, invalid});
    return result ? *result
                  : PcResult{.computer = file.completeBaseName(),
                             .status = 1,
                             .code = result.error().code,
                             .message = result.error().message};
}

} // namespace

Json resultToJson(const PcResult& result) {
    Json json{{"format", 1}, {"status", result.status}};
    for (const auto& [key, text] : resultTexts) {
        json[key] = orNull(result.*text);
    }
    return json;
}

Result<> saveResult(const QString& folder, const PcResult& result) {
    static const QRegularExpression unfit(R"([^\w-])", QRegularExpression::UseUnicodePropertiesOption);
    return writeFileAndFolders(folder + '/' + QString(result.computer).replace(unfit, "_") + ".json",
                               jsonBytes(jsonWithoutCredentials(resultToJson(result))));
}

Result<std::vector<PcResult>> readResults(const QString& folder) {
    std::vector<PcResult> results;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Name | QDir::IgnoreCase)) {
        results.push_back(readResult(file));
    }
    if (results.empty()) {
        return fail("no-results", Text::tr("%1 holds no results.").arg(nativePath(folder)),
                    Text::tr("Choose the folder in which the installs left their results."));
    }
    return results;
}

std::vector<QStringList> resultTable(const std::vector<PcResult>& results) {
    // A bare 560.90 or 3.10 would lose its zero in a spreadsheet.
    const auto named = [](const char* name, const QString& version) {
        return version.isEmpty() ? version : name + version;
    };
    std::vector<QStringList> rows{{Text::tr("Computer"), Text::tr("Result"), "GPU", Text::tr("Driver"), "PyTorch",
                                   "Python", Text::tr("Time"), Text::tr("Folder"), Text::tr("Message")}};
    for (const PcResult& each : results) {
        rows.push_back({each.computer, each.status == 0 ? "ok" : each.code, each.gpu, named("NVIDIA ", each.driver),
                        named("torch ", each.torch), named("Python ", each.python), each.time, each.prefix,
                        each.message});
    }
    return rows;
}

QByteArray csvForExcel(const std::vector<QStringList>& rows) {
    static const QRegularExpression notText(R"(\A\s*([=+@-]|[\d\s.,:/eE%-]+\z))");
    QString text = QChar(QChar::ByteOrderMark);
    for (QStringList row : rows) {
        for (QString& cell : row) {
            cell = (cell.contains(notText) ? "\"'" : "\"") + cell.replace('"', "\"\"") + '"';
        }
        text += row.join(',') + "\r\n";
    }
    return text.toUtf8();
}

} // namespace torchsetup
