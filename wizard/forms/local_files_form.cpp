#include "forms/local_files_form.h"

#include "base/files.h"
#include "packages/file_match.h"

#include <QFileDialog>
#include <QVBoxLayout>

namespace torchsetup {
namespace {

QString fileNames(const QStringList& paths) {
    QStringList names;
    for (const QString& path : paths) {
        names << QFileInfo(path).fileName();
    }
    return names.join(", ");
}

} // namespace

LocalFilesForm::LocalFilesForm(Session& session, const Changed& changed)
    : session_(session), job_(session), button_(newButton({}, "ownFiles", [this, changed] {
          QStringList& files = session_.request.sources.files;
          files = files.isEmpty() ? inDownloads_.value_or(QStringList()) : QStringList();
          changed();
      })) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(newRow({text_, button_}));
    hide();
}

void LocalFilesForm::refresh() {
    if (!inDownloads_ && !job_.isBusy()) {
        job_.run([machine = session_.machine.value_or(MachineProfile())](
                     const Context& context) { return fittingDownloads(machine, context.catalog); },
                 [this](const QStringList& files) {
                     inDownloads_ = files;
                     refresh();
                 });
    }
    const QStringList& given = session_.request.sources.files;
    const QStringList found = inDownloads_.value_or(QStringList());
    text_->setText(given.isEmpty() ? Text::tr("Your Downloads folder has a PyTorch that fits: %1").arg(fileNames(found))
                                   : Text::tr("Using your files: %1").arg(fileNames(given)));
    button_->setText(given.isEmpty() ? Text::tr("&Use it") : Text::tr("Do not &use them"));
    setVisible(session_.request.bundleFolder().isEmpty() && !(given + found).isEmpty());
}

void chooseOwnFiles(Session& session, QWidget* parent) {
    session.takeDropped(QFileDialog::getOpenFileNames(parent, {}, downloadsFolder(), "*.whl *.zip *.conda *.bz2"));
}

} // namespace torchsetup
