#include "widgets/state_list.h"

#include <QBoxLayout>

namespace torchsetup {
namespace {

// For a screen reader, which cannot see the icon.
QString stateInWords(Icon icon) {
    const QMap<Icon, QString> words{{Icon::Done, Text::tr("Done")},       {Icon::Failed, Text::tr("Failed")},
                                    {Icon::Warning, Text::tr("Warning")}, {Icon::Waiting, Text::tr("Waiting")},
                                    {Icon::Running, Text::tr("Running")}, {Icon::Skipped, Text::tr("Skipped")}};
    return words.value(icon);
}

} // namespace

StateList::StateList() {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(7);
}

void StateList::resizeTo(size_t count) {
    if (rows_.size() == count) {
        return;
    }
    removeChildren(this);
    rows_.clear();
    while (rows_.size() < count) {
        Row row{nullptr, new IconView(18), newLabel(), newLabel({}, "quiet"), newBusyBar()};
        row.amount->setWordWrap(false);
        row.amount->setMinimumWidth(0);
        row.bar->setFixedSize(110, 8);
        row.whole = newRow({row.text, row.amount, row.bar});
        static_cast<QBoxLayout*>(row.whole->layout())->insertWidget(0, row.icon, 0, Qt::AlignTop);
        row.amount->hide();
        row.bar->hide();
        layout()->addWidget(rows_.emplace_back(row).whole);
    }
}

void StateList::setLine(const Row& row, Icon icon, const QString& text) {
    if (icon != row.icon->icon()) {
        const char* role = icon == Icon::Running ? "strong" : "";
        setRole(row.text, icon == Icon::Waiting || icon == Icon::Skipped ? "quiet" : role);
    }
    row.icon->setIcon(icon);
    row.text->setText(text);
    row.text->setAccessibleName(stateInWords(icon) + ": " + text);
}

void StateList::present(const std::vector<Check>& checks) {
    constexpr std::array icons{Icon::Done, Icon::Warning, Icon::Failed, Icon::Skipped};
    resizeTo(checks.size());
    for (size_t index = 0; index < checks.size(); ++index) {
        setLine(rows_[index], icons.at(static_cast<size_t>(checks[index].status)), checks[index].detail);
    }
}

void StateList::present(Progress& progress) {
    constexpr std::array icons{Icon::Waiting, Icon::Running, Icon::Done, Icon::Failed, Icon::Skipped, Icon::Skipped};
    constexpr int resolution = 1000;
    const auto entries = progress.entries();
    resizeTo(entries.size());
    for (size_t index = 0; index < entries.size(); ++index) {
        const Row& row = rows_[index];
        const auto& [step, state] = entries[index];
        setLine(row, icons.at(static_cast<size_t>(state)), step.summary);
        const DownloadProgress own = progress.downloadsOf(index);
        const bool isDownloading = state == Progress::State::Running && own.doneBytes < own.totalBytes;
        row.amount->setText(isDownloading ? own.describe() : formatBytes(own.totalBytes));
        row.amount->setVisible(isDownloading || (state == Progress::State::Done && own.totalBytes > 0));
        row.bar->setRange(0, resolution);
        row.bar->setValue(isDownloading ? static_cast<int>(own.doneBytes * resolution / own.totalBytes) : 0);
        row.bar->setVisible(isDownloading);
    }
}

} // namespace torchsetup
