#pragma once

#include "frame/background_job.h"
#include "frame/session.h"
#include "widgets/basics.h"
#include "widgets/inputs.h"

namespace torchsetup {

// The wheels that the user has given, or else an offer of those in Downloads that fit.
class LocalFilesForm : public QWidget {
public:
    LocalFilesForm(Session& session, const Changed& changed);
    void refresh();

private:
    Session& session_;
    BackgroundJob job_;
    std::optional<QStringList> inDownloads_;
    QLabel* text_ = newLabel();
    QPushButton* button_;
};

// Asks for wheels and conda packages, and adds them to the request.
void chooseOwnFiles(Session& session, QWidget* parent);

} // namespace torchsetup
