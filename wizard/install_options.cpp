#include "install_options.h"

#include "base/text.h"
#include "sources/source_list.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace torchsetup {
namespace {

// `chosen` gets a source's name, whatever was typed, or nothing for the automatic choice.
QComboBox* newSourceBox(const std::vector<Source>& sources, const QString& wished,
                        const std::function<void(const QString&)>& chosen) {
    auto* box = new QComboBox;
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->addItem(Text::tr("Automatic: the fastest"));
    for (const Source& source : sources) {
        box->addItem(source.name);
    }
    if (!wished.isEmpty()) {
        box->setCurrentText(wished);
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

QWidget* newTorchSourceBox(Wishes& wishes, const Changed& changed) {
    QComboBox* box =
        newSourceBox(listedSources().torch, wishes.torchSources.value(0), [&wishes, changed](const QString& source) {
            wishes.torchSources = source.isEmpty() ? QStringList() : QStringList{source};
            changed();
        });
    box->setObjectName("torchSource");
    box->setAccessibleName(Text::tr("PyTorch from:"));
    return box;
}

QWidget* newInstallOptions(Session& session, const Changed& changed) {
    Wishes& wishes = session.wishes;
    const auto storeIn = [changed](QString& wish) {
        return [&wish, changed](const QString& text) {
            wish = text.trimmed();
            changed();
        };
    };
    auto* kind = new QComboBox;
    kind->setObjectName("environmentKind");
    kind->addItems({Text::tr("Automatic"), Text::tr("conda: brings its own Python"),
                    Text::tr("venv: uses a Python that you have")});
    auto* basePython = new QLineEdit;
    basePython->setPlaceholderText(Text::tr("The first one on PATH"));
    basePython->setEnabled(wishes.environmentKind == EnvironmentKind::Venv);
    kind->setCurrentIndex(!wishes.environmentKind ? 0 : wishes.environmentKind == EnvironmentKind::Conda ? 1 : 2);
    QObject::connect(basePython, &QLineEdit::textChanged, basePython,
                     [store = storeIn(wishes.basePython)](QString path) { store(path.remove('"')); });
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
    form->addRow(newCheckBox(Text::tr("Add a Jupyter kernel, to choose this environment in notebooks"), "kernel",
                             wishes.kernel, changed));
    form->addRow(newCheckBox(Text::tr("Keep the fastest mirrors as this environment's pip and conda defaults"),
                             "keepMirrors", wishes.keepMirrors, changed));
    form->addRow(newCheckBox(Text::tr("Install torch with conda, not pip"), "viaConda", wishes.viaConda, changed));
    form->addRow(newCheckBox(Text::tr("Use no network"), "noNetwork", wishes.offline, changed));
    form->addRow(
        newCheckBox(Text::tr("Install for every account on this computer"), "allUsers", wishes.allUsers, changed));
    form->addRow(Text::tr("PyTorch from:"), newTorchSourceBox(wishes, changed));
    form->addRow(Text::tr("Other packages from:"),
                 newSourceBox(listedSources().pypi, wishes.pypiIndex, storeIn(wishes.pypiIndex)));
    form->addRow(Text::tr("Python from:"),
                 newSourceBox(listedSources().conda, wishes.condaChannel, storeIn(wishes.condaChannel)));
    form->addRow(Text::tr("Environment:"), kind);
    form->addRow(Text::tr("Python for the venv:"), basePython);
    form->addRow(Text::tr("Lab result:"), newTextBox(Text::tr("A folder to leave this computer's result in, if any"),
                                                     "reportFolder", session.reportFolder, [] {}));
    return options;
}

} // namespace torchsetup
