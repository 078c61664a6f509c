#include "base/files.h"
#include "install_options.h"
#include "page.h"
#include "setup/locations.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QTimer>
#include <QWizard>

namespace torchsetup {
namespace {

using namespace std::chrono_literals;

struct Review {
    Result<Plan> plan;
    Result<> obstacle;
    qint64 diskBytes = 0;
    qint64 freeBytes = 0;
};

Review review(const MachineProfile& machine, const Wishes& wishes, const std::optional<Plan>& known, const Task& task) {
    const bool isUsable = known && (known->environmentKind == EnvironmentKind::Conda || known->basePython);
    Review result{isUsable ? *known : makePlan(machine, wishes, PlanFor::ThisComputer, task)};
    if (!result.plan || !result.plan->selection.advice.build) {
        result.obstacle = result.plan ? failureOf(result.plan->selection.advice.build) : failureOf(result.plan);
        return result;
    }
    result.plan->prefix = tidyPath(wishes.prefix);
    result.obstacle = checkPlan(*result.plan);
    if (!QDir::isAbsolutePath(QString(wishes.prefix).remove('"')) && !wishes.prefix.startsWith('~')) {
        result.obstacle =
            fail("bad-folder-name", Text::tr("Give the folder's whole path."), Text::tr("Browse can help."));
    }
    result.diskBytes = result.plan->estimatedDiskBytes();
    result.freeBytes = freeSpace(result.plan->prefix);
    return result;
}

class LocationPage : public Page {
public:
    explicit LocationPage(Session& session)
        : Page(session, Text::tr("Location and review"),
               Text::tr("PyTorch goes into an environment: a folder with a Python and packages of its own.")) {
        folder_->setObjectName("folder");
        folder_->setAccessibleName(Text::tr("Folder"));
        obstacle_->setObjectName("obstacle");
        connect(folder_, &QLineEdit::textChanged, this, [this] { checkSoon(); });
        timer_.setSingleShot(true);
        connect(&timer_, &QTimer::timeout, this, [this] { check(); });
        setButtonText(QWizard::CommitButton, Text::tr("&Install"));
        QWidget* options = newInstallOptions(session.wishes, [this] {
            this->session().plan.reset();
            checkSoon();
        });
        for (QWidget* widget : QList<QWidget*>{
                 newRow({folder_, newButton(Text::tr("B&rowse..."), "browse", [this] { browse(); })}), obstacle_,
                 sizes_, steps_, notes_, new Disclosure(Text::tr("More options"), "moreOptions", options)}) {
            add(widget);
        }
    }

    int nextId() const override { return WorkId; }

    void enter() override {
        setCommitPage(true);
        if (folder_->text().isEmpty()) {
            folder_->setText(nativePath(session().plan ? session().plan->prefix : defaultPrefix()));
        }
        shownOnVersionPage_ = session().plan ? session().plan->selection.advice.notes : std::vector<Note>();
        setReady(false);
        check();
    }

    void leave() override {
        timer_.stop();
        Page::leave();
    }

private:
    void browse() {
        const QString chosen = QFileDialog::getExistingDirectory(this, {}, nearestExistingFolder(folder_->text()));
        if (!chosen.isEmpty()) {
            // People pick the place for the folder, such as D:\, more often than the folder itself.
            folder_->setText(nativePath(QDir(chosen).isEmpty() ? chosen : QDir(chosen).filePath("pytorch")));
        }
    }

    void checkSoon() {
        worker().drop();
        setReady(false);
        timer_.start(300ms);
    }

    void check() {
        timer_.stop();
        session().wishes.prefix = folder_->text().trimmed();
        worker().run([machine = session().machine.value_or(MachineProfile()), wishes = session().wishes,
                      known = session().plan](const Task& task) { return review(machine, wishes, known, task); },
                     [this](const Review& result) { present(result); });
    }

    void present(const Review& result) {
        const bool hasBuild = result.plan && result.plan->selection.advice.build;
        // Without a source, the plan is made afresh on each check.
        session().plan = hasBuild && (result.obstacle || !result.plan->selection.wheels.empty())
                             ? std::optional(*result.plan)
                             : std::nullopt;
        sizes_->setVisible(hasBuild);
        steps_->setVisible(hasBuild);
        std::vector<Note> notes;
        if (hasBuild) {
            presentPlan(*result.plan, result);
            notes = result.plan->selection.advice.notes;
        }
        std::erase_if(notes, [&](const Note& note) {
            return !result.obstacle || std::ranges::count(shownOnVersionPage_, note) > 0;
        });
        notes_->present(notes);
        setReady(result.obstacle.has_value());
        if (result.obstacle) {
            obstacle_->hide();
        } else {
            obstacle_->present(result.obstacle.error());
            // Freeing space or plugging in the cable is then enough to go on.
            timer_.start(session().plan ? 2s : 10s);
        }
    }

    void presentPlan(const Plan& plan, const Review& result) {
        sizes_->setText(Text::tr("Download: about %1      Disk space needed: about %2      Free: %3")
                            .arg(formatBytes(plan.estimatedDownloadBytes()), formatBytes(result.diskBytes),
                                 formatBytes(result.freeBytes)));
        QStringList lines{Text::tr("Torch Setup will:")};
        for (const Step& step : plan.steps()) {
            lines << QString("  %1.  %2").arg(lines.size()).arg(step.summary);
        }
        steps_->setText(lines.join('\n'));
    }

    QLineEdit* folder_ = new QLineEdit;
    Banner* obstacle_ = new Banner;
    QLabel* sizes_ = newLabel({}, "strong");
    QLabel* steps_ = newLabel();
    Banner* notes_ = new Banner;
    std::vector<Note> shownOnVersionPage_;
    QTimer timer_;
};

} // namespace

Page* newLocationPage(Session& session) {
    return new LocationPage(session);
}

} // namespace torchsetup
