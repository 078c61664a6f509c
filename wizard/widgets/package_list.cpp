#include "widgets/package_list.h"

#include "base/text.h"
#include "widgets/basics.h"
#include "widgets/disclosure.h"

#include <QVBoxLayout>

namespace torchsetup {

PackageList::PackageList() : lines_(newTextView(Text::tr("Packages"), 150)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(new Disclosure(Text::tr("Every package that will be installed"), "packageList", lines_));
    hide();
}

void PackageList::present(const PlanView& view) {
    if (const QString text = view.packageLines().join('\n'); text != lines_->toPlainText()) {
        lines_->setPlainText(text);
    }
    setVisible(!view.packages.empty() && !view.steps.empty());
}

} // namespace torchsetup
