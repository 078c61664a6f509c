#pragma once

#include "operations/plan_view.h"
#include "request/request.h"
#include "widgets/inputs.h"

namespace torchsetup {

// A tick box for each model of a plan, and the things that must be fetched by hand.
class ModelChooser : public QWidget {
public:
    // `options` may be null. It shows only beside some models.
    ModelChooser(const QString& heading, QStringList& chosen, Changed changed, QWidget* options = nullptr);

    void present(const PlanView& view);

private:
    QStringList& chosen_;
    Changed changed_;
    QWidget* boxes_;
    QWidget* models_;
    QWidget* links_;
    QWidget* byHand_;
    QStringList shown_;
};

// For the models of a project that is being set up.
ModelChooser* newProjectsModelChooser(Request& request, const Changed& changed);

// The folder for models, and their source.
QWidget* newModelOptions(Request& request, const Changed& changed);

QString headingOfProjectsModels();

} // namespace torchsetup
