#include "forms/model_chooser.h"

#include "base/text.h"
#include "widgets/basics.h"
#include "widgets/disclosure.h"

namespace torchsetup {

ModelChooser::ModelChooser(const QString& heading, QStringList& chosen, Changed changed, QWidget* options)
    : chosen_(chosen), changed_(std::move(changed)), boxes_(newColumn({})),
      models_(newColumn({newLabel(heading, "strong"), boxes_})), links_(newColumn({})),
      byHand_(new Disclosure(Text::tr("What the README says to download by hand"), "byHand", links_)) {
    if (options != nullptr) {
        models_->layout()->addWidget(options);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(models_);
    column->addWidget(byHand_);
    hide();
}

void ModelChooser::present(const PlanView& view) {
    setVisible(!view.models.empty() || !view.byHand.empty());
    models_->setVisible(!view.models.empty());
    byHand_->setVisible(!view.byHand.empty());
    QStringList lines;
    std::ranges::transform(view.models, std::back_inserter(lines), &ListedModel::describe);
    std::ranges::transform(view.byHand, std::back_inserter(lines), &ManualDownload::describe);
    lines.sort();
    // Boxes that stay keep their places and the focus.
    if (std::exchange(shown_, lines) == lines) {
        return;
    }
    removeChildren(boxes_);
    removeChildren(links_);
    for (const ListedModel& model : view.models) {
        auto* box = new QCheckBox(model.describe().replace('&', "&&"));
        box->setObjectName("model:" + model.id);
        box->setToolTip(model.describe().toHtmlEscaped());
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        box->setChecked(model.isChosen);
        box->setEnabled(model.canBeChosen);
        connect(box, &QCheckBox::clicked, this, [this, id = model.id](bool isChecked) {
            chosen_.removeAll(id);
            if (isChecked) {
                chosen_ << id;
            }
            changed_();
        });
        boxes_->layout()->addWidget(box);
    }
    for (const ManualDownload& download : view.byHand) {
        links_->layout()->addWidget(
            newRow({newLabel(download.describe()), newLinkButton(Text::tr("Open"), download.address)}));
    }
}

QString headingOfProjectsModels() {
    return Text::tr("The project loads these models. Tick those that you want to get now:");
}

ModelChooser* newProjectsModelChooser(Request& request, const Changed& changed) {
    return new ModelChooser(headingOfProjectsModels(), request.workload.models, changed,
                            newModelOptions(request, changed));
}

QWidget* newModelOptions(Request& request, const Changed& changed) {
    QLineEdit* folder = newTextBox(Text::tr("Another folder for the models, if you want one"), "modelFolder",
                                   request.workload.modelFolder, changed);
    auto* source = new QLineEdit;
    source->setObjectName("modelSource");
    source->setPlaceholderText(Text::tr("The address of a mirror of Hugging Face, if you want a certain one"));
    source->setAccessibleName(source->placeholderText());
    QStringList& sources = request.sources.models;
    bindControl(source, [source, &sources] {
        if (source->text().trimmed() != sources.value(0)) {
            source->setText(sources.value(0));
        }
    });
    QObject::connect(source, &QLineEdit::textChanged, source, [changed, &sources](const QString& text) {
        sources = text.trimmed().isEmpty() ? QStringList() : QStringList{text.trimmed()};
        changed();
    });
    return new Disclosure(Text::tr("Where models go, and where they come from"), "modelOptions",
                          newColumn({newRow({folder, newFolderButton(Text::tr("Choose..."), folder)}), source}));
}

} // namespace torchsetup
