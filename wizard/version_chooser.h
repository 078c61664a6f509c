#pragma once

#include "advice/resolver.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QComboBox;
class QTreeWidget;

namespace torchsetup {

// What lies behind "Choose myself". It edits the wishes, and calls `changed` after each edit.
class VersionChooser : public QWidget {
public:
    VersionChooser(Wishes& wishes, std::function<void()> changed);

    void present(const Advice& advice, const MachineProfile& machine);

private:
    void presentTable(const Advice& advice);

    Wishes& wishes_;
    QTreeWidget* table_;
    QComboBox* python_;
    QComboBox* gpu_;
    std::vector<std::optional<GpuId>> gpuChoices_;
    QCheckBox* torchvision_;
    QCheckBox* torchaudio_;
};

} // namespace torchsetup
