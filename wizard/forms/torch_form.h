#pragma once

#include "resolve/resolver.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QComboBox;
class QTreeWidget;

namespace torchsetup {

// What lies behind "Choose the version yourself". It edits the request, and calls `changed` after each edit.
class TorchForm : public QWidget {
public:
    TorchForm(TorchRequest& request, const Catalog& catalog, std::function<void()> changed);

    // For LibTorch.
    void hidePythonChoices();
    void present(const Recommendation& recommendation, const MachineProfile& machine);

private:
    void presentTable(const Recommendation& recommendation);

    TorchRequest& request_;
    const Catalog& catalog_;
    QTreeWidget* table_;
    QComboBox* python_;
    QComboBox* gpu_;
    std::vector<std::optional<GpuId>> gpuChoices_;
    QCheckBox* torchvision_;
    QCheckBox* torchaudio_;
    QCheckBox* nightly_;
    QCheckBox* unusable_;
};

} // namespace torchsetup
