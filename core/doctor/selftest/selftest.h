#pragma once

#include "doctor/verification.h"

namespace torchsetup {

// What this computer does with the things that Torch Setup relies on, and that only a real one can show.
struct SelfTest {
    std::vector<Check> checks;
    QString report; // Markdown, with no name of the user, the computer, the proxy or a private source

    bool ok() const { return std::ranges::count(checks, Check::Status::Fail, &Check::status) == 0; }
    // An error unless it is ok.
    Result<> verdict() const;
};

// It changes nothing outside a scratch folder, and sends nothing about this computer.
Result<SelfTest> runSelfTest(bool offline, const Context& context);

inline constexpr const char* selfTestReportName = "torch-setup-selftest.md";

} // namespace torchsetup
