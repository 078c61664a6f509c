#include "base/files.h"
#include "bundle/lab_report.h"
#include "files_box.h"
#include "machine/detect.h"
#include "machine/profile_json.h"
#include "page.h"
#include "setup/locations.h"

#include <QButtonGroup>
#include <QFileDialog>
#include <QRadioButton>

namespace torchsetup {
namespace {

Result<QString> mergeResults(const QString& folder) {
    return readResults(folder).and_then([&](const std::vector<PcResult>& results) {
        const QString csv = folder + '/' + mergedResultsName;
        QStringList lines{Text::tr("The whole table is in %1").arg(nativePath(csv))};
        for (const PcResult& result : results) {
            lines << result.computer + Text::tr(": ") + result.message;
        }
        return writeFile(csv, csvForExcel(resultTable(results))).map([&] { return lines.join('\n'); });
    });
}

class OfflinePage : public Page {
public:
    explicit OfflinePage(Session& session)
        : Page(session, Text::tr("Without a network"),
               Text::tr("A bundle is a folder with everything in it, made on a computer that has a network.")),
          bundle_(newTextBox(Text::tr("The bundle's folder"), "bundleFolder", bundleFolder_,
                             [this] { choose(fromBundle_); })) {
        result_->setObjectName("offlineResult");
        addChoice(fromBundle_, "fromBundle",
                  Text::tr("It picks the build for this computer, and checks every file first."),
                  newRow({bundle_, newFolderButton(Text::tr("B&rowse..."), bundle_)}));
        addChoice(fromFiles_, "fromFiles",
                  Text::tr("Python's package files: wheels (.whl) or conda's. You can also drop them here."),
                  newRow({files_, newButton(Text::tr("&Choose files..."), "chooseFiles", [this] {
                              chooseOwnFiles(this->session(), this);
                              choose(fromFiles_);
                          })}));
        addChoice(
            makeBundle_, "makeBundle",
            Text::tr("On the computer with no network, save its profile first, and bring that file here."),
            newRow({newButton(Text::tr("Save this computer's &profile..."), "saveProfile", [this] { saveProfile(); }),
                    newButton(Text::tr("Merge a lab's resul&ts..."), "mergeResults", [this] { merge(); })},
                   true));
        add(result_);
    }

    int nextId() const override { return session().goal == Goal::MakeBundle ? BundleId : GraphicsId; }

    void enter() override {
        const Wishes& wishes = session().wishes;
        QRadioButton* choice = session().goal == Goal::MakeBundle                   ? makeBundle_
                               : wishes.bundle.isEmpty() && !wishes.files.isEmpty() ? fromFiles_
                                                                                    : fromBundle_;
        if (!wishes.bundle.isEmpty()) {
            bundle_->setText(nativePath(wishes.bundle));
        }
        choose(choice);
    }

protected:
    void check() override {
        if (const QString folder = session().wishes.bundle; !folder.isEmpty()) {
            worker().run([folder](const Task&) { return readManifest(folder); },
                         [this](const Result<Manifest>& manifest) { present(manifest); });
        }
    }

private:
    void present(const Result<Manifest>& manifest) {
        setReady(manifest.has_value());
        manifest ? result_->hide() : result_->present(manifest.error());
        if (!manifest) {
            checkAgainIn(std::chrono::seconds(2)); // the stick may not be in yet
        }
    }
    void addChoice(QRadioButton* choice, const QString& name, const QString& description, QWidget* controls) {
        choice->setObjectName(name);
        choices_.addButton(choice);
        connect(choice, &QRadioButton::clicked, this, [this, choice] { choose(choice); });
        controls->setContentsMargins(22, 0, 0, 0);
        add(newColumn({newChoice(choice, description), controls}));
    }

    void choose(QRadioButton* choice) {
        Wishes& wishes = session().wishes;
        choice->setChecked(true);
        session().goal = choice == makeBundle_ ? Goal::MakeBundle : Goal::Offline;
        wishes.bundle = choice == fromBundle_ && !bundleFolder_.isEmpty() ? tidyPath(bundleFolder_) : QString();
        wishes.files = choice == fromFiles_ ? wishes.files : QStringList();
        files_->setText(wishes.files.isEmpty() ? Text::tr("No file is chosen yet.")
                                               : nativePath(wishes.files.join('\n')));
        result_->hide();
        setReady(choice == makeBundle_ || !wishes.files.isEmpty());
        Page::leave();
        check();
    }

    void tell(const Result<QString>& outcome) {
        outcome ? result_->present(Tone::Good, {}, *outcome) : result_->present(outcome.error());
    }

    void saveProfile() {
        const QString path = QFileDialog::getSaveFileName(this, {}, QSysInfo::machineHostName() + ".json", "*.json");
        if (!path.isEmpty()) {
            side_.run(
                [path](const Task& task) {
                    return writeFile(path, jsonBytes(profileToJson(detectMachine(shippedCatalog(), task)))).map([&] {
                        return Text::tr("The profile is saved as %1").arg(nativePath(path));
                    });
                },
                [this](const Result<QString>& saved) { tell(saved); });
        }
    }

    void merge() {
        if (const QString folder = QFileDialog::getExistingDirectory(this); !folder.isEmpty()) {
            side_.run([folder](const Task&) { return mergeResults(folder); },
                      [this](const Result<QString>& merged) { tell(merged); });
        }
    }

    QButtonGroup choices_;
    QRadioButton* fromBundle_ = new QRadioButton(Text::tr("&Install from a bundle"));
    QRadioButton* fromFiles_ = new QRadioButton(Text::tr("Install from &files that I have"));
    QRadioButton* makeBundle_ = new QRadioButton(Text::tr("&Make a bundle for other computers"));
    QString bundleFolder_;
    QLineEdit* bundle_;
    QLabel* files_ = newLabel();
    Banner* result_ = new Banner;
    Worker side_{session().log};
};

} // namespace

Page* newOfflinePage(Session& session) {
    return new OfflinePage(session);
}

} // namespace torchsetup
