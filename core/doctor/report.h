#pragma once

#include "doctor/verification.h"

namespace torchsetup {

// Markdown to send to a teacher or a forum. The user's name is taken out of it.
QString makeReport(const MachineProfile& machine, const QString& prefix, const Verification& verification,
                   const QString& log);

QString withoutUserName(QString text, const QStringList& userNames);

QString statusName(Check::Status status);

} // namespace torchsetup
