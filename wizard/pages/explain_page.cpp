#include "frame/page.h"
#include "widgets/verification_view.h"

namespace torchsetup {
namespace {

class ExplainPage : public Page {
public:
    explicit ExplainPage(Session& session)
        : Page(session, Text::tr("Explain an error"), Text::tr("Paste the whole message. It stays on this computer.")) {
        text_->setReadOnly(false);
        text_->setObjectName("errorText");
        text_->setLineWrapMode(QPlainTextEdit::NoWrap);
        answer_->setObjectName("explanation");
        connect(text_, &QPlainTextEdit::textChanged, this, [this] { enter(); });
        add(text_);
        add(answer_);
        add(others_);
    }

    void enter() override {
        text_->setFocus();
        job().run([text = text_->toPlainText()](const Context& context) { return explain(text, context.catalog); },
                  [this](const Result<std::vector<Cause>>& causes) { present(causes); });
    }

private:
    void present(const Result<std::vector<Cause>>& causes) {
        QStringList others;
        if (text_->document()->isEmpty()) {
            answer_->hide();
        } else if (!causes) {
            answer_->present(Tone::Warning, causes.error().message, causes.error().hint);
        } else {
            answer_->present(Tone::Plain, causes->front().message, describeCause(causes->front()));
            for (size_t index = 1; index < causes->size(); ++index) {
                others << alsoPossible(causes->at(index));
            }
        }
        others_->setText(others.join("\n\n"));
    }

    QPlainTextEdit* text_ = newTextView(Text::tr("Error message"), 150);
    Banner* answer_ = new Banner;
    QLabel* others_ = newLabel({}, "quiet");
};

} // namespace

Page* newExplainPage(Session& session) {
    return new ExplainPage(session);
}

} // namespace torchsetup
