#pragma once

#include "catalog/catalog.h"
#include "machine/profile.h"
#include "widgets/icons.h"

#include <QPushButton>

namespace torchsetup {

// A large button with a picture and a sentence. Its title may mark a key with &.
QPushButton* newCardButton(Icon icon, const QString& title, const QString& description, const QString& objectName,
                           const std::function<void()>& clicked);

// The same, larger, for the two main ways in.
QPushButton* newDoor(Icon icon, const QString& title, const QString& description, const QString& objectName,
                     const std::function<void()>& clicked);

// Each of a computer's GPUs, with its memory and its driver.
class GpuCards : public QWidget {
public:
    GpuCards();

    void present(const MachineProfile& machine, const Catalog& catalog);
};

} // namespace torchsetup
