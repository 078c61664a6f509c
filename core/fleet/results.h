#pragma once

#include "base/json.h"
#include "base/result.h"

#include <vector>

namespace torchsetup {

// How the install went on one PC.
struct PcResult {
    QString computer;
    QString time;
    int status = 0; // the exit status
    QString code;
    QString message;
    QString gpu;
    QString driver;
    QString torch;
    QString python;
    QString prefix;
};

inline constexpr const char* mergedResultsName = "results.csv";

Json resultToJson(const PcResult& result);

// One file for each computer, which a later run there replaces.
Result<> saveResult(const QString& folder, const PcResult& result);

// By computer. A file that cannot be read is a row that says so.
Result<std::vector<PcResult>> readResults(const QString& folder);

// With a row of headings.
std::vector<QStringList> resultTable(const std::vector<PcResult>& results);

// For Excel: UTF-8 with its mark, and no cell that would be read as a formula, a number or a date.
QByteArray csvForExcel(const std::vector<QStringList>& rows);

} // namespace torchsetup
