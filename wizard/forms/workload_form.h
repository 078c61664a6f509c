#pragma once

#include "catalog/pages.h"
#include "request/request.h"
#include "widgets/inputs.h"

namespace torchsetup {

// "What will you run?": a project, package names or a pasted command, and the starter set.
class WorkloadForm : public QWidget {
public:
    WorkloadForm(WorkloadRequest& workload, const Changed& changed);

private:
    QString packages_;
};

// "I compile CUDA code or extensions", with what it unfolds.
QWidget* newToolkitForm(ToolkitRequest& request, const Pages& pages, const Changed& changed);

} // namespace torchsetup
