#pragma once

#include "catalog/pages.h"
#include "forms/entry_chooser.h"
#include "project/project.h"
#include "request/request.h"
#include "widgets/inputs.h"

#include <QWidget>

namespace torchsetup {

// A box for projects, separated by |, which no Windows path can contain.
QLineEdit* newProjectBox(QStringList& projects, const QString& objectName, const Changed& changed);
// The same box, with buttons for a folder and a file.
QWidget* newProjectRow(QStringList& projects, const QString& objectName, const Changed& changed);

// "What will you run?": a project, package names or a pasted command, and the starter set.
class WorkloadForm : public QWidget {
public:
    WorkloadForm(WorkloadRequest& workload, const Companions& companions, const Changed& changed);

    // Offers a tick box for each script, each guess and each optional part of the project.
    void present(const Project& project);

private:
    void addTickBoxes(const QString& heading, const QMap<QString, QString>& texts, QStringList& chosen,
                      bool isInverted);

    QWidget* newCompanionBoxes(const Companions& companions);
    void storePackages();

    WorkloadRequest& workload_;
    Changed changed_;
    QLineEdit* packages_ = new QLineEdit;
    QMap<QString, QCheckBox*> companions_;
    QWidget* choices_;
    QWidget* into_;
    EntryChooser* entries_;
    QWidget* older_;
    QStringList shownChoices_;
};

// A tick box for the builders whom the user has chosen to trust, so that they can take that back.
QWidget* newBuildersBox(QStringList& builders, const Changed& changed);

// "I compile CUDA code or extensions", with what it unfolds.
QWidget* newToolkitForm(ToolkitRequest& request, const Pages& pages, const Changed& changed);

} // namespace torchsetup
