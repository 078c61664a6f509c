#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "doctor/report.h"
#include "doctor/selftest/selftest.h"

#include <QFile>

namespace torchsetup {

Result<> runSelfTestCommand(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto test = runSelfTest(arguments.has("offline"), context);
    TRY(test);
    for (const Check& check : test->checks) {
        terminal.print(QString("  %1  %2").arg(statusName(check.status).toUpper(), check.detail));
    }
    terminal.document().update({{"ok", test->ok()}, {"checks", checksToJson(test->checks)}});
    QString path = tidyPath(arguments.has("report") ? arguments.value("report") : QString(selfTestReportName));
    for (int number = 2; !arguments.has("report") && QFile::exists(path); ++number) {
        path = tidyPath(QString(selfTestReportName).replace(".md", QString("-%1.md").arg(number)));
    }
    TRY(writeFile(path, test->report.toUtf8()));
    terminal.document()["report"] = nativePath(path);
    terminal.print(Text::tr("The report is in %1. Nothing was sent.").arg(nativePath(path)));
    return test->verdict();
}

} // namespace torchsetup
