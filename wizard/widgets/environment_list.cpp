#include "widgets/environment_list.h"

#include "base/text.h"
#include "widgets/icons.h"

#include <QPainter>
#include <QStyledItemDelegate>
#include <QTextDocument>

namespace torchsetup {
namespace {

enum EnvironmentRole : int { LinesRole = Qt::UserRole, SizeRole, IconRole };

class EnvironmentDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {1, static_cast<int>(index.data(LinesRole).toStringList().size()) * lineSpacing(option) + 2 * margin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state.testFlag(QStyle::State_Selected)) {
            QColor tint = accentColour();
            tint.setAlpha(36);
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(accentColour()) : QPen(Qt::NoPen));
            painter->setBrush(tint);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(2.5, 2.5, -2.5, -2.5), 6, 6);
        }
        constexpr int iconSize = 20;
        const auto icon = static_cast<Icon>(index.data(IconRole).toInt());
        drawIcon(*painter, QRect(option.rect.topLeft() + QPoint(margin + 2, margin), QSize(iconSize, iconSize)), icon,
                 colourOf(icon));
        QRect line = option.rect.adjusted(iconSize + 2 * margin + 2, margin, -margin - 2, 0);
        line.setHeight(lineSpacing(option));
        painter->setPen(option.palette.text().color());
        const QString size = index.data(SizeRole).toString();
        painter->drawText(line, static_cast<int>(Qt::AlignRight) | centred, size);
        const QStringList lines = index.data(LinesRole).toStringList();
        for (qsizetype number = 0; number < lines.size(); ++number, line.translate(0, line.height())) {
            QFont font = option.font;
            font.setBold(number == 0);
            painter->setFont(font);
            painter->setOpacity(number < 3 ? 1 : 0.65);
            const int room = line.width() - (number == 0 ? option.fontMetrics.horizontalAdvance(size) + margin : 0);
            painter->drawText(
                line, centred,
                QFontMetrics(font).elidedText(lines[number], number < 3 ? Qt::ElideRight : Qt::ElideMiddle, room));
        }
        painter->restore();
    }

private:
    // Chinese comes from another font, which is taller than the metrics say.
    static int lineSpacing(const QStyleOptionViewItem& option) { return option.fontMetrics.height() + 4; }

    static constexpr int margin = 8;
    static constexpr int centred = Qt::TextDontClip | static_cast<int>(Qt::AlignVCenter);
};

} // namespace

EnvironmentList::EnvironmentList(const Catalog& catalog) : catalog_(catalog) {
    setObjectName("myEnvironments");
    setAccessibleName(Text::tr("My environments"));
    setItemDelegate(new EnvironmentDelegate(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setRole(this, "card");
}

void EnvironmentList::present(const std::vector<EnvironmentOverview>& all, const QString& selected) {
    clear();
    examined_.clear();
    all_ = all;
    std::ranges::stable_partition(all_, [](const EnvironmentOverview& each) { return !each.python.torch.isEmpty(); });
    int current = 0;
    for (int row = 0; row < std::ssize(all_); ++row) {
        addItem(QString());
        describe(row);
        current = all_[row].python.prefix == selected ? row : current;
    }
    setCurrentRow(current);
}

void EnvironmentList::setPython(int row, const FoundPython& python) {
    all_.at(row).python = python;
    examined_ << row;
    describe(row);
}

void EnvironmentList::setBytes(int row, std::optional<qint64> bytes) {
    all_.at(row).bytes = bytes;
    describe(row);
}

std::optional<EnvironmentOverview> EnvironmentList::selected() const {
    return currentRow() >= 0 && currentRow() < std::ssize(all_) ? std::optional(all_[currentRow()]) : std::nullopt;
}

void EnvironmentList::describe(int row) {
    const EnvironmentOverview& each = all_.at(row);
    const FoundPython& python = each.python;
    const QString known = python.torch.isEmpty() ? "..." : "torch " + python.torch;
    QStringList lines{python.name(), examined_.contains(row) ? python.describe() : known,
                      each.describeLastResult(catalog_), nativePath(python.prefix)};
    if (!each.project.isEmpty()) {
        lines << Text::tr("Project: %1").arg(nativePath(each.project));
    }
    const QString size = each.bytes ? formatBytes(*each.bytes) : QString();
    Icon icon = Icon::Waiting;
    if (examined_.contains(row) && !python.obstacle().isEmpty()) {
        icon = Icon::Warning;
    } else if (each.last) {
        icon = each.last->ok ? Icon::Done : Icon::Failed;
    }
    item(row)->setText(QString(lines.join('\n') + '\n' + size).trimmed());
    item(row)->setToolTip(Qt::convertFromPlainText(lines.join('\n')));
    item(row)->setData(LinesRole, lines);
    item(row)->setData(SizeRole, size);
    item(row)->setData(IconRole, static_cast<int>(icon));
}

} // namespace torchsetup
