#include "base/language.h"
#include "wizard/wizard_driver.h"

#include <QAccessible>
#include <QListWidget>
#include <QScrollArea>
#include <QStyle>

namespace torchsetup {
namespace {

// The colours of Windows' dark mode.
QPalette darkPalette() {
    QPalette palette(QColor(0x3c, 0x3c, 0x3c), QColor(0x1e, 0x1e, 0x1e));
    palette.setColor(QPalette::Base, QColor(0x2d, 0x2d, 0x2d));
    palette.setColor(QPalette::PlaceholderText, QColor(0xa0, 0xa0, 0xa0));
    return palette;
}

bool hasContrast(const QImage& picture) {
    constexpr int leastGreyLevels = 90;
    int darkest = 255;
    int lightest = 0;
    for (int y = 0; y < picture.height() && lightest - darkest <= leastGreyLevels; ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const int grey = qGray(picture.pixel(x, y));
            darkest = std::min(darkest, grey);
            lightest = std::max(lightest, grey);
        }
    }
    return lightest - darkest > leastGreyLevels;
}

// Where a widget draws words: all of a label, and each row of a table.
QList<QRect> wordsOf(const QWidget* widget) {
    QList<QRect> places;
    if (const auto* label = qobject_cast<const QLabel*>(widget); label != nullptr && !label->text().isEmpty()) {
        places << label->rect();
    }
    if (const auto* table = qobject_cast<const QTreeWidget*>(widget->parentWidget());
        table != nullptr && widget == table->viewport()) {
        for (int row = 0; row < table->topLevelItemCount(); ++row) {
            places << table->visualItemRect(table->topLevelItem(row)).adjusted(2, 2, -2, -2);
        }
    }
    return places;
}

// Every page in each of its states, in both languages and both themes.
class SlowGalleryTest : public WizardTest {
protected:
    void TearDown() override {
        WizardTest::TearDown();
        useTheme(false);
        ASSERT_TRUE(useLanguage("en"));
    }

    void useTheme(bool dark) {
        isDark = dark;
        QApplication::setPalette(isDark ? darkPalette() : QApplication::style()->standardPalette());
    }

    void inspectControl(const QWidget* widget, const QString& look, const QImage& picture) {
        const std::string where =
            (look + ": " + widget->metaObject()->className() + ' ' + widget->objectName()).toStdString();
        const bool isOwnControl =
            (widget->focusPolicy() & Qt::TabFocus) != 0 && qobject_cast<QComboBox*>(widget->parentWidget()) == nullptr;
        if (isOwnControl) {
            EXPECT_NE(QAccessible::queryAccessibleInterface(const_cast<QWidget*>(widget))->text(QAccessible::Name),
                      QString())
                << where;
        }
        if (qobject_cast<const QAbstractButton*>(widget) != nullptr) {
            EXPECT_GE(widget->width(), widget->sizeHint().width()) << where;
        }
        // A form's captions are our own words.
        if (const auto* label = qobject_cast<const QLabel*>(widget); label != nullptr && label->buddy() == nullptr) {
            EXPECT_EQ(label->textFormat(), Qt::PlainText) << where;
        }
        for (const QRect& words : wordsOf(widget)) {
            if (widget->visibleRegion().boundingRect().contains(words)) {
                EXPECT_TRUE(hasContrast(picture.copy(words.translated(widget->mapTo(&*wizard, QPoint()))))) << where;
            }
        }
    }

    void inspectPage(const QString& look) {
        QTest::qWait(30);
        const auto* scroller = wizard->currentPage()->findChild<QScrollArea*>();
        EXPECT_LE(scroller->widget()->width(), scroller->viewport()->width()) << look.toStdString();
        // 1366 by 768 at 125%, less the taskbar and the title bar.
        EXPECT_TRUE(wizard->width() <= 1092 && wizard->height() <= 535) << look.toStdString();
        const QImage picture = wizard->grab().toImage();
        for (const QWidget* widget : scroller->widget()->findChildren<QWidget*>()) {
            if (widget->isVisible()) {
                inspectControl(widget, look, picture);
            }
        }
        photograph("gallery-" + look);
    }

    // A page that is drawn in one theme must follow a switch to the other. The next page is then drawn in that one.
    void inspect(const QString& state) {
        const auto look = [&] { return state + '-' + currentLanguage() + (isDark ? "-dark" : "-light"); };
        inspectPage(look());
        useTheme(!isDark);
        inspectPage(look());
    }

    void visit(const QString& state, PageId page) {
        advanceTo(page);
        waitUntilReady();
        inspect(state);
    }

    void unfold(const QString& state, const QStringList& buttons) {
        for (const QString& button : buttons) {
            find(button)->click();
        }
        inspect(state);
    }

    void visitUnhappyMachines() {
        open(Goal::SetUp, [](Session& session) { session.machine = pc({}, "", Os::Linux); });
        visit("no-gpu", GraphicsId);
        visit("cpu-build", VersionId);
        open(Goal::SetUp,
             [](Session& session) { session.machine = pc({card("NVIDIA GeForce RTX 3050", "8.6")}, "", Os::Linux); });
        visit("no-driver", DriverId);
        open(Goal::SetUp, [](Session& session) {
            session.machine = pc({card("NVIDIA GeForce RTX 3050", "8.6")}, "440.33", Os::Linux);
        });
        visit("old-driver", DriverId);
        open(Goal::SetUp, [](Session& session) { session.request.torch.torch = v("2.15"); });
        advanceTo(VersionId);
        waitFor("offer");
        inspect("conflict");
    }

    void visitOtherGoals() {
        open(Goal::Offline);
        advanceTo(OfflineId);
        unfold("offline", {"makeBundle"});
        advanceTo(BundleId);
        unfold("bundle", {"bundleOptions"});
        open(Goal::Explain);
        advanceTo(ExplainId);
        find<QPlainTextEdit>("errorText")->setPlainText("AssertionError: Torch not compiled with CUDA enabled");
        waitFor("explanation");
        inspect("explain");
    }

    void visitHome() {
        open(Goal::Home);
        find("add")->click();
        find<QLineEdit>("addPackages")->setText("tqdm");
        visit("add", ActionId);
        advanceTo(ProgressId);
        waitFor("backHome");
        inspect("added");
        find("backHome")->click();
        for (const char* action : {"upgrade", "export", "clone", "clean", "undo", "remove"}) {
            find(action)->click();
            waitFor("actionVerdict");
            inspect(action);
            wizard->back();
        }
        waitUntil("the size", [&] { return find<QListWidget>("myEnvironments")->item(0)->text().endsWith("MB"); });
        inspect("home");
    }

    void visitInstallAndRepair() {
        open(Goal::QuickSetUp);
        inspect("welcome");
        visit("confirm", ConfirmId);
        for (const char* door : {"setUpProject", "remote"}) {
            open(Goal::QuickSetUp);
            find(door)->click();
            inspect(door);
        }
        open();
        visit("gpu", GraphicsId);
        visit("driver", DriverId);
        visit("version", VersionId);
        unfold("version-unfolded", {"chooseMyself", "toolkit"});
        find("toolkit")->click();
        visit("location", ReviewId);
        unfold("location-unfolded", {"moreOptions"});
        limitSpeed("50000");
        advanceTo(ProgressId);
        waitFor("pause");
        inspect("downloading");
        wizard->button(QWizard::CancelButton)->click();
        QApplication::activeModalWidget()->findChild<QPushButton*>("stop")->click();
        waitFor("retry");
        inspect("stopped");
        limitSpeed("0");
        find("retry")->click();
        waitFor("example");
        inspect("done");
        unfold("done-unfolded", {"editorSteps", "advanced", "clearCache"});

        const QString site = session->outcome.value().health.value().verification.inventory.sitePackages;
        visitHome();
        QFile::remove(site + "/torch/lib/core.dll");
        open(Goal::Repair);
        visit("repair-choose", EnvironmentId);
        visit("repair-failed-check", CheckId);
    }

    void visitFailures() {
        open(Goal::SetUp, [](Session& session) { session.request.sources.torch = {"http://127.0.0.1:1/whl"}; });
        advanceTo(ReviewId);
        waitFor("obstacle");
        inspect("no-network");
        qputenv("STAND_IN_TORCH", "no-kernel");
        open();
        advanceTo(ProgressId);
        waitFor("checkAgain");
        inspect("failed");
        qunsetenv("STAND_IN_TORCH");
    }

    bool isDark = false;
};

TEST_F(SlowGalleryTest, NothingIsClippedFaintOrNamelessInEitherLanguageOrTheme) {
    serveWheels();
    for (const char* language : {"en", "zh"}) {
        ASSERT_TRUE(useLanguage(language));
        useTheme(currentLanguage() == "zh"); // so that each page meets the switch in both directions
        visitUnhappyMachines();
        visitOtherGoals();
        visitInstallAndRepair();
        visitFailures();
        QDir(scratch.path("home")).removeRecursively();
    }
}

} // namespace
} // namespace torchsetup
