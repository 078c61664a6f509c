#pragma once

#include "environment/change/swap.h"
#include "environment/inventory/records.h"
#include "plan/transaction.h"
#include "system/file_lock.h"

#include <memory>

namespace torchsetup {

// Makes an environment in a free folder. Each staged batch moves in at once, since later steps need its Python. One
// that fails verification is kept; rolling back takes out only what we put there.
class NewEnvironment : public Transaction {
public:
    static Result<std::unique_ptr<Transaction>> open(const QString& prefix, const EnvironmentRecord& record,
                                                     const Context& context);
    NewEnvironment(const QString& prefix, EnvironmentRecord record, const Context& context);

    Result<> stage(const Fill& fill) override;
    void replaceCondaPackages(const QStringList& names) override { options_.replacedCondaPackages += names; }
    void removePackages(const QStringList& names) override { options_.removedPackages += names; }
    Result<> rename(const QString& from, const QString& to) override;
    // From then on a kill leaves an environment that no install clears.
    Result<> commit() override;
    Result<> conclude(const Verification& /*verification*/) override { return {}; }
    Result<> rollBack() override;

private:
    QString prefix_;
    EnvironmentRecord record_;
    Task task_;
    SwapOptions options_;
    QString firstExistingFolder_;
    FileLock lock_;
};

} // namespace torchsetup
