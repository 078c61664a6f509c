#include "page.h"
#include "setup/workspace.h"
#include "verification_view.h"

#include <QLineEdit>

namespace torchsetup {
namespace {

class DonePage : public Page {
public:
    explicit DonePage(Session& session) : Page(session, {}, {}), result_(new VerificationView(session)) {
        python_->setReadOnly(true);
        python_->setObjectName("pythonPath");
        python_->setAccessibleName(Text::tr("The environment's Python"));
        result_->insert(notes_);
        result_->insert(howTo_);
        add(result_);
        add(cache_);
    }

    int nextId() const override { return -1; }

    void enter() override {
        const Checkup outcome = session().outcome.value_or(Checkup());
        const bool works = outcome.verification.ok();
        setHeading(
            works ? Text::tr("Done") : Text::tr("Not working yet"),
            works ? Text::tr("PyTorch was tested by computing with it.")
                  : Text::tr(
                        "The environment is kept. Once the cause is dealt with, \"Repair PyTorch\" checks it again."));
        result_->present(outcome);
        notes_->present(session().notes);
        howTo_->setVisible(works);
        python_->setText(nativePath(outcome.environment.python()));
        const bool usesCpu = outcome.verification.devices == QStringList{"CPU"};
        const QString device = usesCpu ? "cpu" : outcome.verification.inventory.torchVariant == "xpu" ? "xpu" : "cuda";
        example_->setText(Text::tr("Then try:") +
                          QString("   import torch; print(torch.rand(3, device=\"%1\"))").arg(device));
        cache_->hide();
        worker().run([folder = session().cacheFolder](const Task&) { return cacheSize(folder); },
                     [this](qint64 bytes) {
                         cacheText_->setText(
                             Text::tr("The downloaded files (%1) are kept, to spare the next install the download.")
                                 .arg(formatBytes(bytes)));
                         cache_->setVisible(bytes > 0);
                     });
    }

private:
    void clear() {
        clearCache_->setEnabled(false);
        worker().run([folder = session().cacheFolder](const Task&) { return clearCache(folder); },
                     [this](const Result<>& cleared) {
                         cacheText_->setText(cleared ? Text::tr("The downloaded files were deleted.")
                                                     : cleared.error().message);
                         clearCache_->setEnabled(!cleared);
                     });
    }

    VerificationView* result_;
    Banner* notes_ = new Banner;
    QLineEdit* python_ = new QLineEdit;
    QPushButton* copy_ =
        newButton(Text::tr("&Copy"), "copyPython", [this] { copyToClipboard(python_->text(), copy_); });
    QLabel* example_ = newLabel();
    QWidget* howTo_ = newColumn({
        newLabel(Text::tr("To use it, run your code with this Python:"), "strong"),
        newRow({python_, copy_}),
        newLabel(Text::tr("VS Code: press Ctrl+Shift+P, choose \"Python: Select Interpreter\", and paste the path.")),
        newLabel(Text::tr("PyCharm: in Settings, choose Python Interpreter, Add, then an existing one, and paste it.")),
        example_,
    });
    QLabel* cacheText_ = newLabel({}, "quiet");
    QPushButton* clearCache_ = newButton(Text::tr("&Delete them"), "clearCache", [this] { clear(); });
    QWidget* cache_ = newRow({cacheText_, clearCache_});
};

} // namespace

Page* newDonePage(Session& session) {
    return new DonePage(session);
}

} // namespace torchsetup
