#pragma once

#include "environment/environment.h"

namespace torchsetup {

// A Python that is already on the machine.
struct BasePython {
    QString executable;
    Version version;
    QStringList seedWheels;
};

// What a Python says of itself.
struct PythonFacts {
    Version version;
    bool is64Bit = false;
    QString sitePackages;
    QStringList seedWheels; // pip, and for an older Python setuptools, which a venv of it starts with
};

// Nothing when it does not run.
std::optional<PythonFacts> askPythonFacts(const QString& python, const Task& task);

// Until the Store's Python is installed, that python.exe only opens the Store.
bool isStoreAlias(const QString& python);

// The given one, or else the first on PATH or in the registry that runs, is 64-bit and has the wanted version.
Result<BasePython> findBasePython(const QString& given, const std::optional<Version>& wanted, const Task& task);

bool importsTorch(const QString& python, const Task& task);

// Made in a staging folder below `prefix`, ready to be moved there. It has no pip yet, unless `withPip`.
Result<> createVenv(const QString& python, bool withPip, const QString& prefix, const QString& staging,
                    const QString& temporaryFolder, const Task& task);

} // namespace torchsetup
