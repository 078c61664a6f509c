#pragma once

#include "doctor/probe_run.h"
#include "doctor/verification.h"

namespace torchsetup {

// Writes checks and their causes into a verification.
class VerificationBuilder {
public:
    VerificationBuilder(Verification& verification, const Catalog& catalog)
        : verification_(verification), catalog_(catalog) {}

    const Catalog& catalog() const { return catalog_; }

    Inventory& inventory() { return verification_.inventory; }

    void pass(const QString& id, const QString& detail) { add(id, Check::Status::Pass, detail); }
    void warn(const QString& id, const QString& detail) { add(id, Check::Status::Warn, detail); }
    void skip(const QString& id, const QString& detail) { add(id, Check::Status::Skip, detail); }
    // The cause is established.
    void fail(const QString& id, const QString& detail, const QString& causeCode);
    // The cause is to be read from the error; `usualCause` stands in when the text shows none.
    void fail(const QString& id, const ProbeAnswer& answer, const QString& usualCause = {});
    // Puts a cause before those that are only its symptoms.
    void promote(const QString& causeCode);

private:
    void add(const QString& id, Check::Status status, const QString& detail);
    void addCause(const Cause& cause);

    Verification& verification_;
    const Catalog& catalog_;
};

} // namespace torchsetup
