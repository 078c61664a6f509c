#include "widgets/cards.h"

#include "machine/capability.h"
#include "resolve/hardware.h"
#include "widgets/basics.h"

#include <QBoxLayout>
#include <QRegularExpression>

namespace torchsetup {
namespace {

// Its size is that of what it holds, and not that of a button's text.
class CardButton : public QPushButton {
public:
    QSize sizeHint() const override { return {minimumSizeHint().width(), layout()->heightForWidth(width())}; }
    QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

void fillCard(QWidget* card, Icon icon, const QList<QWidget*>& lines) {
    auto* text = new QVBoxLayout;
    text->setSpacing(2);
    text->setAlignment(Qt::AlignVCenter);
    for (QWidget* line : lines) {
        text->addWidget(line);
    }
    auto* row = new QHBoxLayout(card);
    row->setContentsMargins(14, 9, 12, 9);
    row->setSpacing(14);
    auto* picture = new IconView(28, icon);
    picture->setObjectName("cardIcon");
    row->addWidget(picture);
    row->addLayout(text, 1);
    setRole(card, "card");
}

QString factsOf(const Gpu& gpu, const MachineProfile& machine, const Catalog& catalog) {
    QStringList facts;
    if (gpu.memoryMib) {
        facts << Text::tr("Memory: %1").arg(formatBytes(*gpu.memoryMib * mebibyte));
    }
    if (const auto driver = gpu.isNvidia() ? machine.driver : gpu.driver) {
        facts << Text::tr("Driver: %1").arg(driver->text());
    } else if (gpu.isNvidia()) {
        facts << Text::tr("No working driver");
    }
    if (const auto capability = capabilityOf(gpu, catalog)) {
        facts << Text::tr("Compute capability: %1").arg(capability->value.text());
    }
    return facts.join("      ");
}

} // namespace

QPushButton* newCardButton(Icon icon, const QString& title, const QString& description, const QString& objectName,
                           const std::function<void()>& clicked) {
    auto* card = new CardButton;
    QLabel* heading = newLabel(title, "strong");
    heading->setObjectName("cardTitle");
    QLabel* sentence = newLabel(description, "quiet");
    fillCard(card, icon, {heading, sentence});
    for (QLabel* label : {heading, sentence}) {
        label->setTextInteractionFlags(Qt::NoTextInteraction);
    }
    heading->setBuddy(card);
    card->setObjectName(objectName);
    card->setAccessibleName(QString(title).remove(QRegularExpression(R"(\(&.\)|&)")));
    card->setAccessibleDescription(description);
    card->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    card->setCursor(Qt::PointingHandCursor);
    card->setAutoDefault(true);
    QObject::connect(card, &QPushButton::clicked, card, clicked);
    return card;
}

QPushButton* newDoor(Icon icon, const QString& title, const QString& description, const QString& objectName,
                     const std::function<void()>& clicked) {
    QPushButton* door = newCardButton(icon, title, description, objectName, clicked);
    door->layout()->setContentsMargins(18, 26, 14, 26);
    door->findChild<QWidget*>("cardIcon")->setFixedSize(46, 46);
    setRole(door->findChild<QLabel*>("cardTitle"), "doorTitle");
    return door;
}

GpuCards::GpuCards() {
    (new QVBoxLayout(this))->setContentsMargins({});
    hide();
}

void GpuCards::present(const MachineProfile& machine, const Catalog& catalog) {
    removeChildren(this);
    for (const Gpu& gpu : machine.gpus) {
        auto* card = new QFrame;
        QList<QWidget*> lines{newLabel(displayName(gpu), "headline")};
        if (const QString facts = factsOf(gpu, machine, catalog); !facts.isEmpty()) {
            lines << newLabel(facts, "quiet");
        }
        fillCard(card, Icon::Gpu, lines);
        layout()->addWidget(card);
    }
    setVisible(!machine.gpus.empty());
}

} // namespace torchsetup
