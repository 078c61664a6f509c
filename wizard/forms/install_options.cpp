#include "forms/install_options.h"

#include "base/text.h"
#include "sources/source_list.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace torchsetup {
namespace {

// `chosen` gets a source's name, whatever was typed, or nothing for the automatic choice.
QComboBox* newSourceBox(const std::vector<Source>& sources, const std::function<QString()>& given,
                        const std::function<void(const QString&)>& chosen) {
    auto* box = new QComboBox;
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->addItem(Text::tr("Automatic: the fastest"));
    for (const Source& source : sources) {
        box->addItem(source.name);
    }
    bindControl(box, [box, given] { box->setCurrentText(given().isEmpty() ? box->itemText(0) : given()); });
    box->setToolTip(Text::tr("Pick one, or type an address of your own."));
    QObject::connect(box, &QComboBox::currentTextChanged, box, [box, chosen](const QString& text) {
        chosen(text == box->itemText(0) ? QString() : text.trimmed());
    });
    return box;
}

SourceList listedSources(const Catalog& catalog) {
    return sourcesFor({}, {}, catalog).value_or(SourceList());
}

QCheckBox* newViaCondaBox(Request& request, const Changed& changed) {
    auto* box = new QCheckBox(Text::tr("Install torch with conda, not from a wheel"));
    box->setObjectName("viaConda");
    bindControl(box, [box, &request] {
        box->setChecked(request.isViaConda());
        box->setEnabled(request.bundleFolder().isEmpty());
    });
    QObject::connect(box, &QCheckBox::toggled, box, [&request, changed](bool isChecked) {
        request.origin = isChecked ? OriginRequest(ViaConda()) : ViaPip();
        changed();
    });
    return box;
}

void addEnvironmentKindRows(QFormLayout* form, TargetRequest& target, const Changed& changed) {
    static const QList<std::optional<EnvironmentKind>> kinds{std::nullopt, EnvironmentKind::Conda,
                                                             EnvironmentKind::Venv};
    auto* kind = new QComboBox;
    kind->setObjectName("environmentKind");
    kind->addItems({Text::tr("Automatic"), Text::tr("conda: brings its own Python"),
                    Text::tr("venv: uses a Python that you have")});
    auto* basePython = new QLineEdit;
    basePython->setObjectName("basePython");
    basePython->setPlaceholderText(Text::tr("The first one on PATH"));
    bindControl(kind, [kind, &target] { kind->setCurrentIndex(static_cast<int>(kinds.indexOf(target.kind))); });
    bindControl(basePython, [basePython, &target] {
        basePython->setEnabled(target.kind == EnvironmentKind::Venv);
        basePython->setText(basePython->isEnabled() ? target.basePython : QString());
    });
    QObject::connect(basePython, &QLineEdit::textChanged, basePython, [&target, changed](QString path) {
        target.basePython = path.remove('"').trimmed();
        changed();
    });
    QObject::connect(kind, &QComboBox::currentIndexChanged, kind, [&target, changed, basePython](int index) {
        target.kind = kinds.at(index);
        basePython->clear();
        basePython->setEnabled(target.kind == EnvironmentKind::Venv);
        changed();
    });
    form->addRow(Text::tr("Environment:"), kind);
    form->addRow(Text::tr("Python for the venv:"), basePython);
}

} // namespace

QWidget* newTorchSourceBox(SourceRequest& sources, const Catalog& catalog, const Changed& changed) {
    QComboBox* box = newSourceBox(
        listedSources(catalog).torch, [&sources] { return sources.torch.value(0); },
        [&sources, changed](const QString& source) {
            sources.torch = source.isEmpty() ? QStringList() : QStringList{source};
            changed();
        });
    box->setObjectName("torchSource");
    box->setAccessibleName(Text::tr("PyTorch from:"));
    return box;
}

QWidget* newExtraIndexBox(SourceRequest& sources, const Changed& changed) {
    auto* box = new QLineEdit;
    box->setObjectName("extraIndexes");
    box->setAccessibleName(Text::tr("Further indexes:"));
    box->setPlaceholderText(Text::tr("Addresses to ask as well, such as your lab's own"));
    bindControl(box, [box, &sources] { box->setText(sources.extraIndexes.join(' ')); });
    QObject::connect(box, &QLineEdit::textChanged, box, [&sources, changed](const QString& text) {
        // Before each address, since a password may hold a space.
        static const QRegularExpression between(R"(\s+(?=\w+://))");
        sources.extraIndexes = text.trimmed().split(between, Qt::SkipEmptyParts);
        changed();
    });
    return box;
}

QWidget* newInstallOptions(Session& session, const Changed& changed) {
    Request& request = session.request;
    const SourceList listed = listedSources(session.catalog);
    const auto storeIn = [changed](QString& value) {
        return [&value, changed](const QString& text) {
            value = text;
            changed();
        };
    };

    auto* options = new QWidget;
    auto* form = new QFormLayout(options);
    form->setContentsMargins({});
    form->addRow(newLabel(Text::tr("Download sources"), "strong"));
    form->addRow(Text::tr("PyTorch from:"), newTorchSourceBox(request.sources, session.catalog, changed));
    form->addRow(Text::tr("Other packages from:"), newSourceBox(
                                                       listed.pypi, [&request] { return request.sources.pypiIndex; },
                                                       storeIn(request.sources.pypiIndex)));
    form->addRow(Text::tr("Further indexes:"), newExtraIndexBox(request.sources, changed));
    form->addRow(Text::tr("Python from:"), newSourceBox(
                                               listed.conda, [&request] { return request.sources.condaChannel; },
                                               storeIn(request.sources.condaChannel)));
    form->addRow(newCheckBox(Text::tr("Let pip and conda use the fastest mirrors in this environment"), "keepMirrors",
                             request.integrations.keepMirrors, changed));
    form->addRow(newCheckBox(Text::tr("Use no network"), "noNetwork", request.sources.offline, changed));
    form->addRow(newLabel(Text::tr("Tools"), "strong"));
    addEnvironmentKindRows(form, request.target, changed);
    form->addRow(newViaCondaBox(request, changed));
    form->addRow(newCheckBox(Text::tr("Let Jupyter Notebook use this environment"), "kernel",
                             request.integrations.kernel, changed));
    form->addRow(newLabel(Text::tr("For a computer lab"), "strong"));
    form->addRow(newCheckBox(Text::tr("Install for every account on this computer"), "allUsers",
                             request.target.allUsers, changed));
    form->addRow(Text::tr("Save the result in:"),
                 newTextBox(Text::tr("A folder to leave this computer's result in, if any"), "reportFolder",
                            session.reportFolder, [] {}));
    return options;
}

} // namespace torchsetup
