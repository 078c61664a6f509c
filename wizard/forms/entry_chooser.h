#pragma once

#include "project/code/findings.h"
#include "request/request.h"
#include "widgets/inputs.h"

class QLabel;

namespace torchsetup {

// A command that was taken from a shell script may use its variables, so the script itself is then run.
QString commandToRun(const EntryPoint& entry);

// The script that the project is planned for, with its command, and a tick box for each of its scripts.
class EntryChooser : public QWidget {
public:
    EntryChooser(WorkloadRequest& workload, Changed changed);

    void present(const std::vector<EntryPoint>& entries);

private:
    void storeTicks(QCheckBox* clicked);

    WorkloadRequest& workload_;
    Changed changed_;
    QLabel* summary_;
    QWidget* boxes_;
    QWidget* all_;
    QMap<QString, QCheckBox*> boxOfFile_;
    QStringList files_; // likeliest first
};

} // namespace torchsetup
