#pragma once

#include "frame/wizard.h"
#include "packages/conda/micromamba.h"
#include "support/testing.h"

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QProcess>
#include <QTest>
#include <QTreeWidget>

// The real wizard on the real core, with a stand-in driver and stand-in wheels on a loopback server.
// With TORCH_SETUP_SCREENSHOTS set to a folder, each state is saved there as a picture.
namespace torchsetup {

inline constexpr const char* rtx4060 = "NVIDIA GeForce RTX 4060 Laptop GPU|560.94|12 6|8 9|8188|28e010de";

class WizardTest : public testing::Test {
protected:
    void SetUp() override {
        qputenv("TORCH_SETUP_HOME", scratch.path("home").toUtf8());
        qputenv("TORCH_SETUP_SOURCES", scratch.write("sources.json", R"({"format": 1})").toUtf8());
        qputenv("HOME", scratch.path().toUtf8());
        static const QByteArray micromamba = QFileInfo(Micromamba::locate()).path().toUtf8();
        withMicromamba = ":" + micromamba;
        const QByteArray build = QFileInfo(QCoreApplication::applicationDirPath()).path().toUtf8();
        qputenv("PATH", build + "/stand-ins:/usr/bin:/bin");
        qputenv("STAND_IN_SMI", rtx4060);
        qunsetenv("STAND_IN_TORCH");
    }

    void serveWheels(const QString& bytesPerSecond = "0", const QStringList& options = {}) {
        server.setWorkingDirectory(TESTS_FOLDER);
        server.start("python3",
                     QStringList{"-B", "-m", "support.serve_stand_ins", scratch.path("sources.json"), bytesPerSecond} +
                         options);
        require(server.waitForReadyRead(600000), [&] { return server.readAllStandardError(); });
    }

    void limitSpeed(const QByteArray& bytesPerSecond) { tellServer(bytesPerSecond); }

    void tellServer(const QByteArray& line) {
        server.readAll();
        server.write(line + '\n');
        require(server.waitForReadyRead(), [&] { return server.readAllStandardError(); });
    }

    void TearDown() override {
        wizard.reset();
        server.closeWriteChannel();
        server.waitForFinished();
    }

    void open(Goal goal = Goal::SetUp, const std::function<void(Session&)>& prepare = [](Session&) {}) {
        wizard.reset();
        session.emplace(shippedCatalog()).goal = goal;
        prepare(*session);
        wizard.emplace(*session).show();
    }

    template <class T = QAbstractButton>
    T* find(const QString& name) {
        T* found = wizard->currentPage()->findChild<T*>(name);
        require(found != nullptr, [&] { return name + " is not on the page:\n" + pageText(); });
        return found;
    }

    // An ASSERT would leave only the helper. The exception ends the whole test, as a failure.
    static void require(bool holds, const std::function<QString()>& why) {
        if (!holds) {
            throw std::runtime_error(why().toStdString());
        }
    }

    void waitUntil(const QString& what, const std::function<bool()>& holds) {
        require(eventually(holds), [&] { return "Waited in vain for " + what + " in:\n" + pageText(); });
    }

    void waitFor(const QString& widget) {
        waitUntil(widget, [&] {
            const auto* found = wizard->currentPage()->findChild<QWidget*>(widget);
            return found != nullptr && found->isVisible();
        });
    }

    QString pageText() {
        QStringList texts;
        for (const QLabel* label : wizard->currentPage()->findChildren<QLabel*>()) {
            texts << (label->isVisible() ? label->text() : QString());
        }
        return texts.join('\n');
    }

    static bool eventually(const std::function<bool()>& holds) { return QTest::qWaitFor(holds, 120000); }

    void photograph(const QString& name) {
        if (const QString folder = qEnvironmentVariable("TORCH_SETUP_SCREENSHOTS"); !folder.isEmpty()) {
            QTest::qWait(100);
            wizard->grab().save(folder + '/' + name + ".png");
        }
    }

    void see(const QString& text, const QString& picture = {}) {
        waitUntil(text, [&] { return pageText().contains(text); });
        EXPECT_THAT(pageText(),
                    testing::Not(Contains(QRegularExpression("(?m)^(?!srun ).*(?<!pip config)[ (（]--[a-z]"))))
            << "the wizard names a flag";
        if (!picture.isEmpty()) {
            photograph(picture);
        }
    }

    void waitUntilReady() {
        waitUntil("the main button", [&] { return mainButton()->isEnabled(); });
    }

    void drop(const QString& path) { dropLink(QUrl::fromLocalFile(path)); }

    void dropLink(const QUrl& url) {
        QMimeData files;
        files.setUrls({url});
        QDragEnterEvent enter({}, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
        QDropEvent release({}, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(&*wizard, &enter);
        QApplication::sendEvent(&*wizard, &release);
    }

    // Presses the button, and gives its file dialog this answer.
    void pick(const QString& button, const QString& path) {
        QTimer::singleShot(0, [path] {
            auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
            static_cast<QDialog*>(dialog)->accept();
        });
        find(button)->click();
    }

    QAbstractButton* mainButton() {
        return wizard->button(wizard->currentPage()->isCommitPage() ? QWizard::CommitButton : QWizard::NextButton);
    }

    void advanceTo(PageId id) {
        while (wizard->currentId() < id) {
            waitUntilReady();
            mainButton()->click();
        }
    }

    void answerDialog(const QString& buttonText) {
        waitUntil("a dialog", [] { return QApplication::activeModalWidget() != nullptr; });
        const auto buttons = QApplication::activeModalWidget()->findChildren<QPushButton*>();
        const auto button = std::ranges::find(buttons, buttonText, &QPushButton::text);
        require(button != buttons.end(), [&] { return "The dialog has no button " + buttonText; });
        (*button)->click();
    }

    QTreeWidgetItem* versionRow(const QString& release, const QString& build) {
        const auto rows = find<QTreeWidget>("versions")->findItems(release, Qt::MatchExactly);
        return *std::ranges::find(rows, build, [](const QTreeWidgetItem* row) { return row->text(1); });
    }

    QString prefix() const { return scratch.path("home/envs/pytorch"); }

    QByteArray withMicromamba; // for the end of PATH
    Scratch scratch;
    QProcess server;
    std::optional<Session> session;
    std::optional<Wizard> wizard;
};

// Those that install something; not among the quick tests.
using SlowWizardTest = WizardTest;

} // namespace torchsetup
