#include "base/files.h"
#include "base/try.h"
#include "environment/paths.h"
#include "fleet/results.h"
#include "forms/local_files_form.h"
#include "frame/page.h"
#include "machine/detect.h"
#include "machine/profile_json.h"

#include <QButtonGroup>
#include <QFileDialog>
#include <QRadioButton>

namespace torchsetup {
namespace {

Result<QString> mergeResults(const QString& folder) {
    const auto results = readResults(folder);
    TRY(results);
    const QString csv = folder + '/' + mergedResultsName;
    TRY(writeFile(csv, csvForExcel(resultTable(*results))));
    QStringList lines{Text::tr("The whole table is in %1").arg(nativePath(csv))};
    for (const PcResult& result : *results) {
        lines << result.computer + Text::tr(": ") + result.message;
    }
    return lines.join('\n');
}

Result<QString> saveProfileAs(const QString& path, const Context& context) {
    TRY(writeFile(path, jsonBytes(profileToJson(detectMachine(context.catalog, context.task)))));
    return Text::tr("The profile is saved as %1").arg(nativePath(path));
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

    void enter() override {
        const QString bundle = session().request.bundleFolder();
        QRadioButton* choice = fromBundle_;
        if (session().goal == Goal::MakeBundle) {
            choice = makeBundle_;
        } else if (bundle.isEmpty() && !session().request.sources.files.isEmpty()) {
            choice = fromFiles_;
        }
        if (!bundle.isEmpty()) {
            bundle_->setText(nativePath(bundle));
        }
        choose(choice);
    }

protected:
    void check() override {
        if (const QString folder = session().request.bundleFolder(); !folder.isEmpty()) {
            job().run([folder](const Context&) { return readManifest(folder); },
                      [this](const Result<Manifest>& manifest) { present(manifest); });
        }
    }

private:
    void present(const Result<Manifest>& manifest) {
        setReady(manifest.has_value());
        if (manifest) {
            result_->hide();
        } else {
            result_->present(manifest.error());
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
        QStringList& files = session().request.sources.files;
        choice->setChecked(true);
        session().goal = choice == makeBundle_ ? Goal::MakeBundle : Goal::Offline;
        session().useBundle(choice == fromBundle_ && !bundleFolder_.isEmpty() ? tidyPath(bundleFolder_) : QString());
        if (choice != fromFiles_) {
            files.clear();
        }
        files_->setText(files.isEmpty() ? Text::tr("No file is chosen yet.") : nativePath(files.join('\n')));
        result_->hide();
        setReady(choice == makeBundle_ || !files.isEmpty());
        Page::leave();
        check();
    }

    void tell(const Result<QString>& outcome) {
        if (outcome) {
            result_->present(Tone::Good, {}, *outcome);
        } else {
            result_->present(outcome.error());
        }
    }

    void saveProfile() {
        const QString path = QFileDialog::getSaveFileName(this, {}, QSysInfo::machineHostName() + ".json", "*.json");
        if (!path.isEmpty()) {
            side_.run(std::bind_front(saveProfileAs, path), [this](const Result<QString>& saved) { tell(saved); });
        }
    }

    void merge() {
        if (const QString folder = QFileDialog::getExistingDirectory(this); !folder.isEmpty()) {
            side_.run([folder](const Context&) { return mergeResults(folder); },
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
    BackgroundJob side_{session()};
};

} // namespace

Page* newOfflinePage(Session& session) {
    return new OfflinePage(session);
}

} // namespace torchsetup
