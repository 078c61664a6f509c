#include "version_chooser.h"

#include "advice/hardware.h"
#include "machine/capability.h"
#include "widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QTreeWidget>

namespace torchsetup {
namespace {

QString remarkOn(const Verdict& verdict) {
    if (verdict.rejection) {
        return verdict.rejection->message;
    }
    const auto warning = std::ranges::find(verdict.caveats, Note::Level::Warning, &Note::level);
    return warning != verdict.caveats.end() ? warning->message : Text::tr("Works.");
}

} // namespace

VersionChooser::VersionChooser(Wishes& wishes, std::function<void()> changed)
    : wishes_(wishes), table_(new QTreeWidget), python_(new QComboBox), gpu_(new QComboBox),
      torchvision_(new QCheckBox(Text::tr("torchvision (images)"))),
      torchaudio_(new QCheckBox(Text::tr("torchaudio (sound)"))) {
    table_->setObjectName("versions");
    table_->setAccessibleName(Text::tr("PyTorch versions"));
    table_->setHeaderLabels({"PyTorch", Text::tr("Build"), Text::tr("On this computer")});
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->setFixedHeight(170);
    python_->setObjectName("python");
    python_->setAccessibleName(Text::tr("Python version"));
    python_->addItem(Text::tr("Python: automatic"));
    const auto& builds = shippedCatalog().builds;
    for (int minor = builds.front().newestPython.part(1); minor >= builds.back().oldestPython.part(1); --minor) {
        python_->addItem("Python " + Version(3, minor).text(), Version(3, minor).text());
    }
    gpu_->setAccessibleName(Text::tr("The GPUs to use"));
    torchaudio_->setObjectName("torchaudio");

    // Queued, because the table is rebuilt in answer.
    const auto edit = [this, changed = std::move(changed)](const std::function<void()>& apply) {
        return [this, changed, apply] {
            apply();
            QMetaObject::invokeMethod(this, changed, Qt::QueuedConnection);
        };
    };
    connect(table_, &QTreeWidget::itemSelectionChanged, this, edit([this] {
                if (const QTreeWidgetItem* row = table_->selectedItems().value(0)) {
                    wishes_.torch = Version::parse(row->text(0));
                    wishes_.variant = row->data(1, Qt::UserRole).toString();
                }
            }));
    connect(python_, &QComboBox::activated, this,
            edit([this] { wishes_.python = Version::parse(python_->currentData().toString()); }));
    connect(gpu_, &QComboBox::activated, this, edit([this] { wishes_.gpu = gpuChoices_.at(gpu_->currentIndex()); }));
    for (QCheckBox* box : {torchvision_, torchaudio_}) {
        connect(box, &QCheckBox::clicked, this, edit([this] {
                    std::ignore = wishPackages(wishes_, QString(torchvision_->isChecked() ? "torchvision," : "") +
                                                            (torchaudio_->isChecked() ? "torchaudio" : ""));
                }));
    }
    QPushButton* reset = newButton(Text::tr("Use the recommended"), "recommended", edit([this] {
                                       wishes_.torch = wishes_.python = std::nullopt;
                                       wishes_.variant.clear();
                                   }));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table_);
    layout->addWidget(newRow({python_, torchvision_, torchaudio_, reset}, true));
    layout->addWidget(gpu_);
}

void VersionChooser::present(const Advice& advice, const MachineProfile& machine) {
    presentTable(advice);
    python_->setCurrentIndex(wishes_.python ? python_->findData(wishes_.python->text()) : 0);
    torchvision_->setChecked(wishes_.packages.contains("torchvision"));
    torchaudio_->setChecked(wishes_.packages.contains("torchaudio"));
    gpu_->clear();
    gpuChoices_ = {std::nullopt};
    gpu_->addItem(Text::tr("Use every GPU"));
    for (size_t index = 0; index < machine.gpus.size(); ++index) {
        if (canRunCuda(machine.gpus[index], machine.targetOs(), shippedCatalog())) {
            gpu_->addItem(Text::tr("Use only %1").arg(displayName(machine.gpus[index])));
            gpuChoices_.emplace_back(idOfGpu(machine, index));
            if (wishes_.gpu && findGpu(machine, *wishes_.gpu) == index) {
                gpu_->setCurrentIndex(gpu_->count() - 1);
            }
        }
    }
    gpu_->setVisible(gpu_->count() > 2);
}

void VersionChooser::presentTable(const Advice& advice) {
    const QSignalBlocker quiet(table_);
    // Rows are edited in place, so that the scroll position and the keyboard's place stay.
    while (table_->topLevelItemCount() > static_cast<int>(advice.verdicts.size())) {
        delete table_->topLevelItem(0);
    }
    table_->clearSelection();
    int index = 0;
    for (const Verdict& verdict : advice.verdicts) {
        QTreeWidgetItem* row =
            index < table_->topLevelItemCount() ? table_->topLevelItem(index) : new QTreeWidgetItem(table_);
        ++index;
        const Build& build = verdict.build;
        row->setText(0, build.release.text());
        row->setText(1, variantTitle(build.variant));
        row->setData(1, Qt::UserRole, build.variant);
        row->setText(2, remarkOn(verdict));
        row->setToolTip(2, "<p>" + remarkOn(verdict).toHtmlEscaped() + "</p>");
        row->setDisabled(verdict.rejection.has_value());
        if (advice.build && advice.build->release == build.release &&
            (advice.build->device == "cpu" ? "cpu" : advice.build->variant) == build.variant) {
            table_->setCurrentItem(row);
        }
    }
    table_->setColumnWidth(0, 70);
    table_->setColumnWidth(1, 90);
}

} // namespace torchsetup
