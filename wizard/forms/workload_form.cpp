#include "forms/workload_form.h"

#include "base/text.h"
#include "widgets/basics.h"

#include <QVBoxLayout>

namespace torchsetup {

WorkloadForm::WorkloadForm(WorkloadRequest& workload, const Changed& changed) : packages_(workload.packages.join(' ')) {
    QLineEdit* project =
        newTextBox(Text::tr("A project's folder, or its requirements.txt"), "project", workload.project, changed);
    QLineEdit* packages = newTextBox(Text::tr("Package names, or a pip or conda line from a tutorial"), "packages",
                                     packages_, [this, &workload, changed] {
                                         workload.packages =
                                             packages_.isEmpty() ? QStringList() : QStringList{packages_};
                                         changed();
                                     });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(newLabel(Text::tr("What will you run? You can leave this empty."), "strong"));
    layout->addWidget(newRow({project, newFolderButton(Text::tr("Fol&der..."), project),
                              newFileButton(Text::tr("Fi&le..."), "*.txt *.yml *.yaml *.toml", project)}));
    layout->addWidget(packages);
    layout->addWidget(newCheckBox(Text::tr("A starter set: Jupyter notebooks, matplotlib and pandas"), "starter",
                                  workload.starter, changed));
}

QWidget* newToolkitForm(ToolkitRequest& request, const Pages& pages, const Changed& changed) {
    QCheckBox* cudnn =
        newCheckBox(Text::tr("Also cuDNN, NVIDIA's neural network library"), "cudnn", request.cudnn, changed);
    QCheckBox* system = newCheckBox(Text::tr("Install it for the whole PC with NVIDIA's installer, as tutorials do"),
                                    "systemToolkit", request.systemWide, changed);
    QCheckBox* integration =
        newCheckBox(Text::tr("With its Visual Studio integration"), "vsIntegration", request.visualStudio, changed);
    QLineEdit* zip =
        newTextBox(Text::tr("A cuDNN zip that you already have, if any"), "cudnnFile", request.cudnnFile, changed);
    QWidget* systemOptions =
        newColumn({integration, newRow({zip, newFileButton(Text::tr("Choose..."), "*.zip", zip)})});
    QWidget* options = newColumn(
        {newLabel(Text::tr("Adds the CUDA Toolkit, with the nvcc compiler. PyTorch itself does not need it."), "quiet"),
         cudnn, system, systemOptions,
         newRow({newLinkButton(Text::tr("CUDA's licence"), pages.cudaLicence.text()),
                 newLinkButton(Text::tr("cuDNN's licence"), pages.cudnnLicence.text())},
                true)});
    for (QWidget* folded : {options, systemOptions}) {
        folded->setContentsMargins(22, 0, 0, 0);
    }
    QCheckBox* toolkit =
        newCheckBox(Text::tr("I compile CUDA code or extensions"), "toolkit", request.install, changed);
    QWidget* box = newColumn({toolkit, options});
    // What is folded away no longer counts.
    QObject::connect(system, &QCheckBox::toggled, box, [=](bool isChecked) {
        systemOptions->setVisible(isChecked);
        integration->setChecked(false);
        zip->clear();
    });
    QObject::connect(toolkit, &QCheckBox::toggled, box, [=](bool isChecked) {
        options->setVisible(isChecked);
        cudnn->setChecked(false);
        system->setChecked(false);
    });
    bindControl(box, [=, &request] {
        options->setVisible(request.install);
        systemOptions->setVisible(request.systemWide);
    });
    return box;
}

} // namespace torchsetup
