#pragma once

#include "doctor/verification_builder.h"

namespace torchsetup {

// Which of the GPUs that HIP lists are to compute. Its first one is often the small one inside the processor.
struct RadeonChoice {
    QString devices; // for HIP_VISIBLE_DEVICES; empty when HIP could not list any
    QStringList targets;
    bool leavesSomeOut = false;
};

// `listed` is the probe's answer to "hip_devices".
RadeonChoice chooseRadeons(const ProbeAnswer& listed, const Hardware& hardware);

// Without its device package torch still finds the card, and fails only when it computes. False when one is missing.
bool checkDevicePackages(VerificationBuilder& builder, const RadeonChoice& choice);

// For a build that cannot use this computer's Radeon.
void reportUnusedRadeon(VerificationBuilder& builder, const QString& id, const Hardware& hardware);

} // namespace torchsetup
