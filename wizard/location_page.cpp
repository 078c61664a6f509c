#include "base/files.h"
#include "install_options.h"
#include "page.h"
#include "python/discovery.h"
#include "setup/install.h"
#include "setup/locations.h"
#include "setup/records.h"

#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QStandardItemModel>

namespace torchsetup {
namespace {

struct Review {
    Result<Plan> plan;
    Result<> obstacle;
    qint64 diskBytes = 0;
    qint64 freeBytes = 0;
};

// Another folder for a new environment needs no new choice of build.
Result<Plan> planAt(const MachineProfile& machine, const Wishes& wishes, std::optional<Plan> known, const Task& task) {
    const auto place = choosePlace(wishes);
    if (known && place && place->exists && known->place.prefix == place->prefix && known->change) {
        return *known;
    }
    if (known && place && !place->exists && !known->place.exists && known->place.kind == place->kind &&
        (place->kind == EnvironmentKind::Conda || known->basePython)) {
        known->place = *place;
        return *known;
    }
    return makePlan(machine, wishes, PlanFor::ThisComputer, task);
}

Review review(const MachineProfile& machine, const Wishes& wishes, const std::optional<Plan>& known, const Task& task) {
    Review result{planAt(machine, wishes, known, task)};
    result.obstacle = result.plan.and_then(checkPlan);
    if (!wishes.prefix.isEmpty() && !QDir::isAbsolutePath(QString(wishes.prefix).remove('"')) &&
        !wishes.prefix.startsWith('~')) {
        result.obstacle =
            fail("bad-folder-name", Text::tr("Give the folder's whole path."), Text::tr("Browse can help."));
    }
    if (result.plan && result.plan->selection.advice.build) {
        result.diskBytes = result.plan->estimatedDiskBytes();
        result.freeBytes = freeSpace(result.plan->place.prefix);
    }
    return result;
}

class LocationPage : public Page {
public:
    explicit LocationPage(Session& session)
        : Page(session, Text::tr("Location and review"),
               Text::tr("PyTorch goes into an environment: a folder with a Python and packages of its own.")),
          folder_(newTextBox(Text::tr("Folder"), "folder", session.wishes.prefix, [this] { checkSoon(); })),
          envsDir_(newCheckBox(Text::tr("Let \"conda activate\" find it by name (adds a line to your .condarc)"),
                               "addEnvsDir", session.wishes.addEnvsDir, [this] { checkSoon(); })),
          miniforge_(newCheckBox(Text::tr("Also install Miniforge, for the conda commands in tutorials"), "miniforge",
                                 session.wishes.miniforge, replan())) {
        obstacle_->setObjectName("obstacle");
        where_->setObjectName("where");
        where_->setAccessibleName(Text::tr("Environment"));
        where_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        where_->addItem(Text::tr("A new environment (recommended)"));
        connect(where_, &QComboBox::currentIndexChanged, this, [this](int index) { chooseWhere(index); });
        setButtonText(QWizard::CommitButton, Text::tr("&Install"));
        QWidget* more = newColumn({miniforge_, newInstallOptions(session, replan()), newRow({copyLinks_}, true)});
        for (QWidget* widget : QList<QWidget*>{
                 where_, newRow({folder_, newButton(Text::tr("B&rowse..."), "browse", [this] { browse(); })}), envsDir_,
                 busy_, obstacle_, sizes_, steps_, notes_,
                 newLabel(Text::tr("conda and venv each make environments. pip installs packages into one."), "quiet"),
                 new Disclosure(Text::tr("More options"), "moreOptions", more)}) {
            add(widget);
        }
        where_->hide();
        envsDir_->hide();
    }

    int nextId() const override { return WorkId; }

    void enter() override {
        setCommitPage(true);
        shownOnVersionPage_ = session().plan ? session().plan->selection.advice.notes : std::vector<Note>();
        setReady(false);
        check();
        if (!hasListed_) {
            finder_.run([](const Task& task) { return findPythons(knownEnvironments(), task); },
                        [this](const std::vector<FoundPython>& found) { list(found); });
        }
    }

protected:
    void check() override {
        busy_->setVisible(!isRechecking());
        worker().run([machine = session().machine.value_or(MachineProfile()), wishes = session().wishes,
                      known = session().plan](const Task& task) { return review(machine, wishes, known, task); },
                     [this](const Review& result) { present(result); });
    }

private:
    Changed replan() {
        return [this] {
            session().plan.reset();
            checkSoon();
        };
    }

    void list(const std::vector<FoundPython>& found) {
        hasListed_ = true;
        pythons_ = found;
        for (const FoundPython& python : found) {
            const QString text =
                python.kind == FoundPython::Kind::Plain ? Text::tr("A new venv from %1") : Text::tr("Into %1");
            where_->addItem(text.arg(nativePath(python.prefix)) + " (" + python.describe() + ')');
            static_cast<QStandardItemModel*>(where_->model())
                ->item(where_->count() - 1)
                ->setEnabled(python.obstacle().isEmpty());
        }
        where_->setVisible(!found.empty());
    }

    void chooseWhere(int index) {
        const FoundPython python = index > 0 ? pythons_.at(index - 1) : FoundPython();
        const bool isBase = python.kind == FoundPython::Kind::Plain;
        session().wishes.basePython = isBase ? python.executable : QString();
        folder_->setText(isBase ? QString() : nativePath(python.prefix));
        replan()();
    }

    void browse() {
        const QString chosen = QFileDialog::getExistingDirectory(this, {}, nearestExistingFolder(folder_->text()));
        if (!chosen.isEmpty()) {
            // People pick the place for the folder, such as D:\, more often than the folder itself.
            folder_->setText(nativePath(
                QDir(chosen).isEmpty() || Environment::open(chosen) ? chosen : QDir(chosen).filePath("pytorch")));
        }
    }

    void present(const Review& result) {
        const bool hasBuild = result.plan && result.plan->selection.advice.build;
        // Without a source, the plan is made afresh on each check.
        session().plan = hasBuild && (result.obstacle || !result.plan->selection.wheels.empty())
                             ? std::optional(*result.plan)
                             : std::nullopt;
        busy_->hide();
        sizes_->setVisible(hasBuild);
        steps_->setVisible(hasBuild);
        std::vector<Note> notes;
        if (result.plan) {
            presentPlace(result.plan->place);
        }
        if (hasBuild) {
            presentPlan(*result.plan, result);
            notes = result.plan->notes();
        }
        std::erase_if(notes, [&](const Note& note) {
            return !result.obstacle || std::ranges::count(shownOnVersionPage_, note) > 0;
        });
        notes_->present(notes);
        setReady(result.obstacle.has_value());
        if (result.obstacle) {
            obstacle_->hide();
        } else {
            obstacle_->present(result.obstacle.error(), [this] { checkSoon(); });
            // Freeing space or plugging in the cable is then enough to go on.
            checkAgainIn(std::chrono::seconds(session().plan ? 2 : 10));
        }
    }

    void presentPlace(const Place& place) {
        // Our own proposal is shown, but stays no wish, so that it follows the options.
        if (session().wishes.prefix.isEmpty() && !folder_->isModified()) {
            const QSignalBlocker quiet(folder_);
            folder_->setText(nativePath(place.prefix));
        }
        // A folder that was typed afterwards overrules the list.
        if (const int index = where_->currentIndex();
            index > 0 && session().wishes.basePython.isEmpty() && pythons_.at(index - 1).prefix != place.prefix) {
            const QSignalBlocker quiet(where_);
            where_->setCurrentIndex(0);
        }
        if (place.exists && where_->currentIndex() == 0) {
            where_->setItemText(0, Text::tr("Into %1").arg(nativePath(place.prefix)));
        } else {
            where_->setItemText(0, Text::tr("A new environment (recommended)"));
        }
        envsDir_->setVisible(place.couldBeNamed || place.addsEnvsFolder);
        miniforge_->setVisible(place.condaRoot.isEmpty() || place.installsMiniforge);
    }

    void presentPlan(const Plan& plan, const Review& result) {
        const QString download =
            plan.bundle ? QString()
                        : Text::tr("Download: about %1").arg(formatBytes(plan.estimatedDownloadBytes())) + "      ";
        sizes_->setText(download + Text::tr("Disk space needed: about %1      Free: %2")
                                       .arg(formatBytes(result.diskBytes), formatBytes(result.freeBytes)));
        steps_->setText(
            plan.steps().empty()
                ? Text::tr("This environment already has all of that, and PyTorch works. Nothing will be changed.")
                : Text::tr("Torch Setup will:") + '\n' + numberedSteps(plan.steps()));
        copyLinks_->setVisible(!plan.links().isEmpty());
    }

    QComboBox* where_ = new QComboBox;
    QLineEdit* folder_;
    QCheckBox* envsDir_;
    QCheckBox* miniforge_;
    QProgressBar* busy_ = newBusyBar();
    Banner* obstacle_ = new Banner;
    QLabel* sizes_ = newLabel({}, "strong");
    QLabel* steps_ = newLabel();
    Banner* notes_ = new Banner;
    QPushButton* copyLinks_ = newButton(Text::tr("Copy &links for a download manager"), "copyLinks", [this] {
        copyToClipboard(session().plan.value_or(Plan()).links().join('\n'), copyLinks_);
    });
    std::vector<Note> shownOnVersionPage_;
    std::vector<FoundPython> pythons_;
    bool hasListed_ = false;
    Worker finder_{session().log};
};

} // namespace

Page* newLocationPage(Session& session) {
    return new LocationPage(session);
}

} // namespace torchsetup
