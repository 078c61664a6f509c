#pragma once

#include "base/task.h"
#include "base/version.h"

#include <QStringList>

#include <vector>

namespace torchsetup {

struct FoundPython {
    enum class Kind { CondaBase, Conda, Venv, Plain, StoreStub };

    QString executable;
    QString prefix;
    Kind kind = Kind::Plain;
    std::optional<Version> version; // nothing when it does not run
    bool is32Bit = false;
    QString torch; // with its variant, as in 2.5.1+cu121; empty when there is none

    QString name() const;
    // Whether it has a folder to itself, as a Python on PATH has not.
    bool isEnvironment() const { return kind != Kind::Plain && kind != Kind::StoreStub; }
    // Why PyTorch cannot go there; empty when it can.
    QString obstacle() const;
    // "Python 3.12.4, torch 2.5.1+cu121"
    QString describe() const;
};

// The Pythons in these environments, in every conda, in the registry and on PATH, as far as their files tell. None is
// run, so none has a version yet.
std::vector<FoundPython> locatePythons(const QStringList& knownPrefixes);
// Runs it, and does not import torch.
FoundPython examinePython(FoundPython located, const Task& task);
// Both together.
std::vector<FoundPython> findPythons(const QStringList& knownPrefixes, const Task& task);

} // namespace torchsetup
