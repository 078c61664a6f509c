#include "forms/workload_form.h"

#include "base/credentials.h"
#include "base/text.h"
#include "packaging/wheel_name.h"
#include "repository/reception.h"
#include "widgets/basics.h"
#include "widgets/disclosure.h"

#include <QGridLayout>
#include <QVBoxLayout>

namespace torchsetup {
namespace {

// Where the files of a ZIP or an address go.
QWidget* newIntoRow(WorkloadRequest& workload, const Changed& changed) {
    QLineEdit* box =
        newTextBox(Text::tr("Another folder for the project's files, if you want one"), "into", workload.into, changed);
    return newColumn(
        {newLabel(Text::tr("Put its files into:")), newRow({box, newFolderButton(Text::tr("Choose..."), box)})});
}

} // namespace

QLineEdit* newProjectBox(QStringList& projects, const QString& objectName, const Changed& changed) {
    auto* box = new QLineEdit;
    box->setObjectName(objectName);
    box->setPlaceholderText(Text::tr("A project's folder, its ZIP file, or its address"));
    box->setAccessibleName(box->placeholderText());
    box->setToolTip(Text::tr("For several, drop them on the window together, or put | between them."));
    const auto typed = [box] {
        return box->text().trimmed().split(QRegularExpression(R"(\s*\|\s*)"), Qt::SkipEmptyParts);
    };
    bindControl(box, [box, typed, &projects] {
        if (typed() != projects) {
            box->setText(projects.join(" | "));
        }
    });
    QObject::connect(box, &QLineEdit::textChanged, box, [typed, changed, &projects] {
        projects = typed();
        changed();
    });
    return box;
}

QWidget* newProjectRow(QStringList& projects, const QString& objectName, const Changed& changed) {
    QLineEdit* box = newProjectBox(projects, objectName, changed);
    return newRow({box, newFolderButton(Text::tr("Fol&der..."), box),
                   newFileButton(Text::tr("Fi&le..."), "*.zip *.txt *.yml *.yaml *.toml *.lock *.py *.ipynb", box)});
}

WorkloadForm::WorkloadForm(WorkloadRequest& workload, const Companions& companions, const Changed& changed)
    : workload_(workload), changed_(changed), choices_(newColumn({})), into_(newIntoRow(workload, changed)),
      entries_(new EntryChooser(workload, changed)),
      older_(new Disclosure(
          Text::tr("For older code"), "olderCode",
          newColumn(
              {newTextBox(Text::tr("Take the versions of a day, such as 2021-06-01"), "asOf", workload.asOf, changed),
               newCheckBox(Text::tr("Let torch.load run the code in model files (only for files that you trust)"),
                           "trustModelFiles", workload.trustsModelFiles, changed)}))) {
    QWidget* boxes = newCompanionBoxes(companions);
    packages_->setObjectName("packages");
    packages_->setPlaceholderText(Text::tr("Package names, or a pip or conda line from a tutorial"));
    packages_->setAccessibleName(packages_->placeholderText());
    bindControl(packages_, [this] {
        QStringList typed = workload_.packages;
        typed.removeIf([this](const QString& name) { return companions_.contains(name); });
        packages_->setText(typed.join(' '));
    });
    connect(packages_, &QLineEdit::textChanged, this, [this] { storePackages(); });
    // Another project has other parts.
    const auto projectChanged = [this] {
        workload_.forgetChoicesOfProject();
        showBoundValues(into_);
        present({});
        changed_();
    };
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(newLabel(Text::tr("What will you run? You can leave this empty."), "strong"));
    layout->addWidget(newProjectRow(workload.projects, "project", projectChanged));
    layout->addWidget(into_);
    layout->addWidget(entries_);
    layout->addWidget(choices_);
    layout->addWidget(packages_);
    layout->addWidget(newCheckBox(Text::tr("A starter set: Jupyter Notebook, matplotlib and pandas"), "starter",
                                  workload.starter, changed));
    layout->addWidget(new Disclosure(Text::tr("Libraries that must match PyTorch"), "companions", boxes));
    layout->addWidget(newBuildersBox(workload.builders, changed));
    layout->addWidget(older_);
    present({});
}

QWidget* WorkloadForm::newCompanionBoxes(const Companions& companions) {
    auto* boxes = new QWidget;
    auto* grid = new QGridLayout(boxes);
    grid->setContentsMargins({});
    for (const Companion& companion : companions.all) {
        if (companion.label.english.isEmpty()) {
            continue;
        }
        auto* box = new QCheckBox(companion.label.text());
        box->setObjectName("companion:" + companion.name);
        companions_.insert(companion.name, box);
        bindControl(box, [this, box, name = companion.name] { box->setChecked(workload_.packages.contains(name)); });
        connect(box, &QCheckBox::toggled, this, [this] { storePackages(); });
        grid->addWidget(box, grid->count() / 2, grid->count() % 2);
    }
    return boxes;
}

void WorkloadForm::storePackages() {
    const QString typed = packages_->text().trimmed();
    workload_.packages = typed.isEmpty() ? QStringList() : QStringList{typed};
    for (const auto& [name, box] : companions_.asKeyValueRange()) {
        if (box->isChecked()) {
            workload_.packages << name;
        }
    }
    changed_();
}

QWidget* newBuildersBox(QStringList& builders, const Changed& changed) {
    auto* box = new QCheckBox;
    box->setObjectName("builders");
    QWidget* row = newColumn({box});
    bindControl(box, [box, row, &builders] {
        box->setText(Text::tr("Trust the wheels that %1 has built").arg(builders.join(", ")));
        box->setChecked(true);
        row->setHidden(builders.isEmpty());
    });
    QObject::connect(box, &QCheckBox::clicked, box, [row, changed, &builders] {
        builders.clear();
        row->hide();
        changed();
    });
    return row;
}

void WorkloadForm::addTickBoxes(const QString& heading, const QMap<QString, QString>& texts, QStringList& chosen,
                                bool isInverted) {
    if (!texts.isEmpty()) {
        choices_->layout()->addWidget(newLabel(heading, "quiet"));
    }
    for (const auto& [key, text] : texts.asKeyValueRange()) {
        auto* box = new QCheckBox(QString(text).replace('&', "&&"));
        box->setObjectName((isInverted ? "guess:" : "extra:") + key);
        box->setChecked(chosen.contains(key) != isInverted);
        connect(box, &QCheckBox::toggled, this, [this, &chosen, isInverted, name = key](bool isChecked) {
            chosen.removeAll(name);
            if (isChecked != isInverted) {
                chosen << name;
            }
            changed_();
        });
        choices_->layout()->addWidget(box);
    }
}

void WorkloadForm::present(const Project& project) {
    QMap<QString, QString> guesses;
    for (const auto& [name, place] : project.guesses.asKeyValueRange()) {
        if (!torchPackages().contains(name) && name != "numpy") {
            guesses.insert(name, withoutCredentials(name) + " (" + place + ')');
        }
    }
    QMap<QString, QString> extras;
    for (const QString& name : project.extrasOffered) {
        extras.insert(name, name);
    }
    older_->setVisible(!workload_.projects.isEmpty() || !workload_.packages.isEmpty() || !workload_.asOf.isEmpty() ||
                       workload_.trustsModelFiles);
    into_->setVisible(std::ranges::any_of(workload_.projects, isZipOrAddress));
    entries_->present(project.source.entryPoints);
    choices_->setVisible(!guesses.isEmpty() || !extras.isEmpty());
    // Boxes that stay keep the focus.
    if (const QStringList all = guesses.values() + extras.values(); std::exchange(shownChoices_, all) != all) {
        removeChildren(choices_);
        addTickBoxes(Text::tr("The code also uses these packages:"), guesses, workload_.without, true);
        addTickBoxes(Text::tr("Optional parts of the project:"), extras, workload_.extras, false);
    }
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
    QWidget* compiler =
        newRow({newCheckBox(Text::tr("Install Microsoft's C++ Build Tools, if no compiler that fits is there"),
                            "installCompiler", request.installsCompiler, changed),
                newLinkButton(Text::tr("Their licence"), pages.buildToolsLicence.text())},
               true);
    QWidget* box = newColumn({toolkit, options, compiler});
    // What is folded away no longer counts.
    QObject::connect(system, &QCheckBox::toggled, box, [=](bool isChecked) {
        systemOptions->setVisible(isChecked);
        integration->setChecked(false);
        zip->clear();
    });
    QObject::connect(toolkit, &QCheckBox::toggled, box, [=, &request](bool isChecked) {
        options->setVisible(isChecked);
        compiler->setVisible(isChecked || request.installsCompiler);
        cudnn->setChecked(false);
        system->setChecked(false);
    });
    bindControl(box, [=, &request] {
        options->setVisible(request.install);
        systemOptions->setVisible(request.systemWide);
        compiler->setVisible(request.install || request.installsCompiler);
    });
    return box;
}

} // namespace torchsetup
