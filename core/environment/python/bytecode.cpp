#include "environment/python/bytecode.h"

#include "base/files.h"
#include "base/task_group.h"
#include "base/text.h"
#include "environment/inventory/installed.h"
#include "packaging/wheel_name.h"
#include "system/file_tree.h"

#include <QDateTime>
#include <QtEndian>

namespace torchsetup {
namespace {

bool runKeptBytecode(const QString& action, const Environment& environment, const QString& zip,
                     const QString& temporaryFolder, const Task& task) {
    const QString script = temporaryFolder + "/kept_bytecode.py";
    if (!writeScratchFile(script, readResource("python/kept_bytecode.py"))) {
        return false;
    }
    const auto ended = runProcess({environment.python(),
                                   {nativePath(script), action, nativePath(zip)},
                                   activated(cleanVariables(temporaryFolder), environment),
                                   temporaryFolder},
                                  task);
    return ended && ended->succeeded();
}

} // namespace

Result<> compileAll(const Environment& environment, const QString& temporaryFolder, const Task& task) {
    const Command compiler{
        environment.python(),
        {"-m", "compileall", "-qq", "-j", "0", nativePath(sitePackagesIn(environment.prefix).value(0))},
        activated(cleanVariables(temporaryFolder), environment),
        temporaryFolder};
    return runProcess(compiler, task).map([](const auto&) {});
}

void compileTorchImports(const Environment& environment, unsigned processes, const QString& temporaryFolder,
                         const Task& task) {
    const QString script = temporaryFolder + "/precompile.py";
    if (!writeScratchFile(script, readResource("python/precompile.py"))) {
        return;
    }
    std::ignore = forEachInParallel(processes, processes, task, [&](size_t seed, const Task& shared) {
        const Command compiler{environment.python(),
                               QStringList{"-W", "ignore", nativePath(script), QString::number(seed), "numpy"} +
                                   torchPackages(),
                               activated(cleanVariables(temporaryFolder), environment), temporaryFolder};
        return runProcess(compiler, shared).map([](const auto&) {});
    });
}

bool keepBytecode(const Environment& environment, const QString& zip, const QString& temporaryFolder,
                  const Task& task) {
    return runKeptBytecode("keep", environment, zip, temporaryFolder, task);
}

bool restoreBytecode(const Environment& environment, const QString& zip, const QString& temporaryFolder,
                     const Task& task) {
    return QFile::exists(zip) && runKeptBytecode("restore", environment, zip, temporaryFolder, task);
}

void restoreSourceTimes(const QString& folder) {
    static const QRegularExpression bytecode(R"(/__pycache__(/[^/.]+)\.cpython-\d+\.pyc\z)");
    for (const QString& path : filesAt(QFileInfo(folder)).filter(bytecode)) {
        // Since Python 3.7: a magic number, flags that are 0 where times count, the source's time, and its size.
        QFile compiled(path);
        const QByteArray header = compiled.open(QIODevice::ReadOnly) ? compiled.read(16) : QByteArray();
        const auto field = [&](qsizetype index) { return qFromLittleEndian<quint32>(header.constData() + 4 * index); };
        QFile source(QString(path).replace(bytecode, R"(\1.py)"));
        if (header.size() == 16 && field(1) == 0 && source.open(QIODevice::ReadWrite | QIODevice::ExistingOnly) &&
            source.size() == field(3)) {
            source.setFileTime(QDateTime::fromSecsSinceEpoch(field(2)), QFileDevice::FileModificationTime);
        }
    }
}

} // namespace torchsetup
