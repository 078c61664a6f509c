#pragma once

#include <QColor>
#include <QString>

class QWidget;

namespace torchsetup {

enum class Tone { Plain, Good, Warning, Bad };

// Widgets take their look from this, through their "role" property.
QString wizardStyleSheet();
void setRole(QWidget* widget, const char* role);

QColor accentColour();
// The logo's, for what is to stand out.
QColor flameColour();
QColor colourOf(Tone tone);

} // namespace torchsetup
