#include "frame/sidebar.h"

#include <QBoxLayout>
#include <QPainter>

namespace torchsetup {
namespace {

// Scaled when it is drawn, since only then is the screen's own scale known.
class Logo : public QWidget {
public:
    Logo() { setFixedSize(56, 56); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).drawImage(
            rect(), picture_.scaled(size() * devicePixelRatio(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
    }

private:
    QImage picture_{":/icons/torch-setup.png"};
};

} // namespace

Sidebar::Sidebar() : computer_(newLabel({}, "strong")) {
    setProperty("role", "sidebar");
    setFixedWidth(168);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 14, 8, 8);
    column->setSpacing(2);
    column->addWidget(new Logo, 0, Qt::AlignHCenter);
    QLabel* product = newLabel("Torch Setup", "headline");
    product->setAlignment(Qt::AlignHCenter);
    column->addWidget(product);
    column->addSpacing(12);
    for (qsizetype count = stagesOf(Goal::Offline).size(); count > 0; --count) {
        const Row& row = rows_.emplace_back(new QFrame, new IconView(14), newLabel());
        auto* line = new QHBoxLayout(row.whole);
        line->setContentsMargins(8, 6, 2, 6);
        line->addWidget(row.icon);
        line->addWidget(row.name, 1);
        column->addWidget(row.whole);
    }
    column->addStretch();
    computer_->setAlignment(Qt::AlignHCenter);
    column->addWidget(computer_);
    QLabel* version = newLabel(TORCH_SETUP_VERSION, "quiet");
    version->setAlignment(Qt::AlignHCenter);
    column->addWidget(version);
}

void Sidebar::present(const QList<Stage>& stages, int currentPage, const QString& computer) {
    computer_->setText(computer);
    for (qsizetype index = 0; index < std::ssize(rows_); ++index) {
        const Row& row = rows_[index];
        const auto [page, name] = stages.value(index);
        const bool isCurrent = page == currentPage;
        row.whole->setVisible(index < stages.size());
        row.name->setText(name);
        row.icon->setIcon(page < currentPage ? Icon::Done : Icon::Waiting);
        setRole(row.whole, isCurrent ? "stageNow" : "");
        const char* role = isCurrent ? "strong" : "";
        setRole(row.name, page > currentPage ? "quiet" : role);
    }
}

} // namespace torchsetup
