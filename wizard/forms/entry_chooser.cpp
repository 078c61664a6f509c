#include "forms/entry_chooser.h"

#include "base/text.h"
#include "widgets/basics.h"
#include "widgets/disclosure.h"

namespace torchsetup {

EntryChooser::EntryChooser(WorkloadRequest& workload, Changed changed)
    : workload_(workload), changed_(std::move(changed)), summary_(newLabel()), boxes_(newColumn({})),
      all_(new Disclosure(Text::tr("Choose the scripts that you will run"), "chooseScripts", boxes_)) {
    summary_->setObjectName("entrySummary");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(summary_);
    column->addWidget(all_);
    hide();
}

void EntryChooser::present(const std::vector<EntryPoint>& entries) {
    constexpr qsizetype longestCommand = 110;
    setVisible(!entries.empty());
    all_->setVisible(entries.size() > 1);
    QStringList files;
    std::ranges::transform(entries, std::back_inserter(files), &EntryPoint::file);
    // Boxes that stay keep their places and the focus.
    if (QSet(files.begin(), files.end()) != QSet(files_.begin(), files_.end())) {
        files_ = files;
        removeChildren(boxes_);
        boxOfFile_.clear();
        for (const QString& file : std::as_const(files)) {
            auto* box = new QCheckBox(QString(file).replace('&', "&&"));
            box->setObjectName("entry:" + file);
            connect(box, &QCheckBox::clicked, this, [this, box] { storeTicks(box); });
            boxes_->layout()->addWidget(*boxOfFile_.insert(file, box));
        }
    }
    for (const EntryPoint& entry : entries) {
        boxOfFile_.value(entry.file)->setChecked(entry.isChosen);
    }
    const QString first = entries.empty() ? QString() : entries.front().command;
    const QString command = first.size() > longestCommand ? first.left(longestCommand) + "..." : first;
    const auto others = std::ranges::count_if(entries, &EntryPoint::isChosen) - 1;
    summary_->setText(Text::tr("It is planned for:") + Text::gap() + command +
                      (others > 0 ? " (" + Text::tr("and %1 more").arg(others) + ')' : QString()));
}

// With no tick at all, the default ones would come back.
void EntryChooser::storeTicks(QCheckBox* clicked) {
    QStringList ticked = files_;
    ticked.removeIf([this](const QString& file) { return !boxOfFile_.value(file)->isChecked(); });
    if (ticked.isEmpty()) {
        clicked->setChecked(true);
        return;
    }
    workload_.entries = ticked;
    changed_();
}

QString commandToRun(const EntryPoint& entry) {
    const bool needsScript = entry.isFromShellScript() && entry.command.contains('$');
    return needsScript ? "bash \"" + entry.from.section(':', 0, -2) + '"' : entry.command;
}

} // namespace torchsetup
