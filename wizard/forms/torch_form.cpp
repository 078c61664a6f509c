#include "forms/torch_form.h"

#include "machine/capability.h"
#include "packaging/specifier.h"
#include "resolve/hardware.h"
#include "widgets/basics.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QTreeWidget>

namespace torchsetup {
namespace {

QString remarkOn(const Candidate& candidate) {
    if (candidate.rejection) {
        return candidate.rejection->message;
    }
    if (candidate.build.learnt && !candidate.build.isProvisional) {
        return Text::tr("Works. It is newer than Torch Setup.");
    }
    const auto warning = std::ranges::find(candidate.caveats, Note::Level::Warning, &Note::level);
    return warning != candidate.caveats.end() ? warning->message : Text::tr("Works.");
}

} // namespace

TorchForm::TorchForm(TorchRequest& request, const Catalog& catalog, std::function<void()> changed)
    : request_(request), catalog_(catalog), table_(new QTreeWidget), python_(new QComboBox), gpu_(new QComboBox),
      torchvision_(new QCheckBox(Text::tr("torchvision (images)"))),
      torchaudio_(new QCheckBox(Text::tr("torchaudio (sound)"))), nightly_(new QCheckBox(Text::tr("Nightly builds"))),
      unusable_(new QCheckBox(Text::tr("Also list those that cannot work here"))) {
    table_->setObjectName("versions");
    table_->setAccessibleName(Text::tr("PyTorch versions"));
    table_->setHeaderLabels({"PyTorch", Text::tr("Build"), Text::tr("On this computer")});
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->setFixedHeight(170);
    python_->setObjectName("python");
    python_->setAccessibleName(Text::tr("Python version"));
    python_->addItem(Text::tr("Python: automatic"));
    const auto& builds = catalog_.builds;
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
                    request_.torch = leadingRelease(row->text(0));
                    request_.nightly = row->text(0).contains(".dev");
                    request_.accelerator = Accelerator::parse(row->data(1, Qt::UserRole).toString());
                }
            }));
    connect(python_, &QComboBox::activated, this,
            edit([this] { request_.python = Version::parse(python_->currentData().toString()); }));
    connect(gpu_, &QComboBox::activated, this, edit([this] { request_.gpu = gpuChoices_.at(gpu_->currentIndex()); }));
    for (QCheckBox* box : {torchvision_, torchaudio_}) {
        connect(box, &QCheckBox::clicked, this, edit([this] {
                    std::ignore = parsePackages(request_, QString(torchvision_->isChecked() ? "torchvision," : "") +
                                                              (torchaudio_->isChecked() ? "torchaudio" : ""));
                }));
    }
    unusable_->setObjectName("showUnusable");
    connect(unusable_, &QCheckBox::toggled, this, [this](bool shows) {
        for (int row = 0; row < table_->topLevelItemCount(); ++row) {
            table_->topLevelItem(row)->setHidden(table_->topLevelItem(row)->isDisabled() && !shows);
        }
    });
    nightly_->setObjectName("nightly");
    connect(nightly_, &QCheckBox::clicked, this, edit([this] {
                request_.nightly = nightly_->isChecked();
                request_.torch.reset();
                request_.accelerator = request_.wantsCpu() ? request_.accelerator : std::nullopt;
            }));
    QPushButton* reset = newButton(Text::tr("Use the recommended"), "recommended", edit([this] {
                                       request_.torch = request_.python = std::nullopt;
                                       request_.accelerator.reset();
                                       request_.nightly = false;
                                   }));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table_);
    layout->addWidget(newRow({python_, torchvision_, torchaudio_}, true));
    layout->addWidget(newRow({nightly_, unusable_, reset}, true));
    layout->addWidget(gpu_);
}

void TorchForm::hidePythonChoices() {
    python_->parentWidget()->hide();
}

void TorchForm::present(const Recommendation& recommendation, const MachineProfile& machine) {
    presentTable(recommendation);
    python_->setCurrentIndex(request_.python ? python_->findData(request_.python->text()) : 0);
    torchvision_->setChecked(request_.packages.contains("torchvision"));
    torchaudio_->setChecked(request_.packages.contains("torchaudio"));
    nightly_->setChecked(request_.nightly);
    gpu_->clear();
    gpuChoices_ = {std::nullopt};
    const bool hasCuda = hardwareOf(machine, catalog_).wantsCuda();
    gpu_->addItem(hasCuda ? Text::tr("Use every GPU") : Text::tr("Use the best GPU"));
    for (size_t index = 0; index < machine.gpus.size(); ++index) {
        if (hasCuda ? canRunCuda(machine.gpus[index], machine.targetOs(), catalog_)
                    : radeonChipOf(machine.gpus[index], catalog_) != nullptr) {
            gpu_->addItem(Text::tr("Use only %1").arg(displayName(machine.gpus[index])));
            gpuChoices_.emplace_back(idOfGpu(machine, index));
            if (request_.gpu && findGpu(machine, *request_.gpu) == index) {
                gpu_->setCurrentIndex(gpu_->count() - 1);
            }
        }
    }
    gpu_->setVisible(gpu_->count() > 2);
}

void TorchForm::presentTable(const Recommendation& recommendation) {
    const QSignalBlocker quiet(table_);
    // Rows are edited in place, so that the scroll position and the keyboard's place stay.
    while (table_->topLevelItemCount() > static_cast<int>(recommendation.candidates.size())) {
        delete table_->topLevelItem(0);
    }
    table_->clearSelection();
    int index = 0;
    for (const Candidate& candidate : recommendation.candidates) {
        QTreeWidgetItem* row =
            index < table_->topLevelItemCount() ? table_->topLevelItem(index) : new QTreeWidgetItem(table_);
        ++index;
        const Build& build = candidate.build;
        row->setText(0, build.releaseName());
        row->setText(1, build.accelerator.title());
        row->setData(1, Qt::UserRole, build.accelerator.tag());
        row->setText(2, remarkOn(candidate));
        row->setToolTip(2, "<p>" + remarkOn(candidate).toHtmlEscaped() + "</p>");
        row->setDisabled(candidate.rejection.has_value());
        row->setHidden(row->isDisabled() && !unusable_->isChecked());
        if (recommendation.build && recommendation.build->releaseName() == build.releaseName() &&
            recommendation.build->askedAs() == build.accelerator) {
            table_->setCurrentItem(row);
            if (!request_.torch && !request_.accelerator) {
                row->setText(2, Text::tr("Recommended.") + Text::gap() + row->text(2));
            }
        }
    }
    table_->setColumnWidth(0, request_.nightly ? 160 : 70);
    table_->setColumnWidth(1, 100);
}

} // namespace torchsetup
