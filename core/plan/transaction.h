#pragma once

#include "doctor/verification.h"

namespace torchsetup {

// The one way in which steps change an environment, be it new or the user's own.
class Transaction {
public:
    // Writes into the staging folder, which is laid out like the environment.
    using Fill = std::function<Result<>(const QString& staging)>;

    Transaction() = default;
    virtual ~Transaction() = default;
    Q_DISABLE_COPY_MOVE(Transaction)

    virtual Result<> stage(const Fill& fill) = 0;
    // Names conda packages that go, besides those that a staged one of the same name replaces.
    virtual void replaceCondaPackages(const QStringList& names) = 0;
    // The same for pip's packages.
    virtual void removePackages(const QStringList& names) = 0;
    // A file of the user's, outside the environment.
    virtual Result<> rename(const QString& from, const QString& to) = 0;

    // After this, all that was staged is in place.
    virtual Result<> commit() = 0;
    // Keeps the change, or gives the error for which it must be rolled back.
    virtual Result<> conclude(const Verification& verification) = 0;
    virtual Result<> rollBack() = 0;
};

} // namespace torchsetup
