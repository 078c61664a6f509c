#include "install_options.h"

#include "base/text.h"
#include "sources/source_list.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace torchsetup {
namespace {

// `chosen` gets a source's name, whatever was typed, or nothing for the automatic choice.
QComboBox* newSourceBox(const std::vector<Source>& sources, const std::function<void(const QString&)>& chosen) {
    auto* box = new QComboBox;
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->addItem(Text::tr("Automatic: the fastest"));
    for (const Source& source : sources) {
        box->addItem(source.name);
    }
    box->setToolTip(Text::tr("Pick one, or type an address of your own."));
    QObject::connect(box, &QComboBox::currentTextChanged, box, [box, chosen](const QString& text) {
        chosen(text == box->itemText(0) ? QString() : text.trimmed());
    });
    return box;
}

SourceList listedSources() {
    return sourcesFor({}).value_or(SourceList());
}

} // namespace

QWidget* newTorchSourceBox(Wishes& wishes, const std::function<void()>& changed) {
    QComboBox* box = newSourceBox(listedSources().torch, [&wishes, changed](const QString& source) {
        wishes.torchSources = source.isEmpty() ? QStringList() : QStringList{source};
        changed();
    });
    box->setObjectName("torchSource");
    box->setAccessibleName(Text::tr("PyTorch from:"));
    return box;
}

QWidget* newInstallOptions(Wishes& wishes, const std::function<void()>& changed) {
    const auto storeIn = [changed](QString& wish) {
        return [&wish, changed](const QString& text) {
            wish = text.trimmed().remove('"');
            changed();
        };
    };
    auto* kind = new QComboBox;
    kind->setObjectName("environmentKind");
    kind->addItems({Text::tr("Automatic"), Text::tr("conda: brings its own Python"),
                    Text::tr("venv: uses a Python that you have")});
    auto* basePython = new QLineEdit;
    basePython->setPlaceholderText(Text::tr("The first one on PATH"));
    basePython->setEnabled(false);
    QObject::connect(basePython, &QLineEdit::textChanged, basePython, storeIn(wishes.basePython));
    QObject::connect(kind, &QComboBox::currentIndexChanged, kind, [&wishes, changed, basePython](int index) {
        const auto chosen = index == 1 ? EnvironmentKind::Conda : EnvironmentKind::Venv;
        wishes.environmentKind = index == 0 ? std::nullopt : std::optional(chosen);
        basePython->clear();
        basePython->setEnabled(index == 2);
        changed();
    });

    auto* options = new QWidget;
    auto* form = new QFormLayout(options);
    form->setContentsMargins({});
    form->addRow(Text::tr("PyTorch from:"), newTorchSourceBox(wishes, changed));
    form->addRow(Text::tr("Other packages from:"), newSourceBox(listedSources().pypi, storeIn(wishes.pypiIndex)));
    form->addRow(Text::tr("Python from:"), newSourceBox(listedSources().conda, storeIn(wishes.condaChannel)));
    form->addRow(Text::tr("Environment:"), kind);
    form->addRow(Text::tr("Python for the venv:"), basePython);
    return options;
}

} // namespace torchsetup
