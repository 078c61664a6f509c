#include "base/try.h"
#include "environment/inventory/installed.h"
#include "environment/python/private_python.h"
#include "frame/page.h"
#include "operations/upkeep/launch.h"
#include "operations/upkeep/plan_removal.h"
#include "pages/opening.h"
#include "widgets/dialogs.h"
#include "widgets/environment_list.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QFileDialog>

namespace torchsetup {
namespace {

// The list of the user's environments, and all that can be done with the selected one.
class HomePage : public Page {
public:
    explicit HomePage(Session& session)
        : Page(session, Text::tr("My environments"),
               Text::tr("An environment is a folder with a Python and its packages.")),
          list_(new EnvironmentList(session.catalog)) {
        told_->setObjectName("homeMessage");
        connect(list_, &QListWidget::currentRowChanged, this, [this] { showButtons(); });
        QWidget* changes = newColumn({check_, add_, fetch_, upgrade_, export_, clone_, undo_, remove_});
        static_cast<QBoxLayout*>(changes->layout())->insertStretch(changes->layout()->count() - 1);
        list_->setMinimumHeight(250);
        list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        setRole(run_, "main");
        QWidget* doors =
            newRow({newButton(Text::tr("&Set up PyTorch"), "newEnvironment", [this] { startNew(Goal::QuickSetUp); }),
                    newButton(Text::tr("Run a &new project"), "newProject", [this] { startNew(Goal::SetUpProject); }),
                    explain_},
                   true);
        doors->layout()->addWidget(language_);
        for (QWidget* widget : QList<QWidget*>{doors, told_, newRow({list_, changes}), opening_,
                                               newRow({packages_, folder_, copyPython_, find_, clean_}, true)}) {
            add(widget);
        }
    }

    void enter() override {
        session().goal = Goal::Home;
        told_->hide();
        for (QWidget* widget : QList<QWidget*>{fetch_, upgrade_, export_, clone_, undo_, remove_, jupyter_, folder_,
                                               find_, clean_, explain_, language_}) {
            widget->setVisible(!session().remote);
        }
        list_->setFocus();
        setReady(true);
        if (session().remote) {
            listThere();
        } else {
            present(listEnvironments(found_));
            examine(0);
            measure(0);
        }
        editorFinder_.run([](const Context&) { return findEditors(); },
                          [this](const std::vector<Editor>& editors) {
                              editors_ = editors;
                              showButtons();
                          });
    }

    void leave() override {
        sizes_.drop();
        Page::leave();
    }

    // Anything but an environment is for a new set-up.
    void takeDropped(const QStringList& paths) override {
        if (const auto environment = Environment::open(paths.value(0)); environment && paths.size() == 1) {
            include(environment->prefix);
        } else {
            takeDroppedAndGoOn(paths);
        }
    }

protected:
    Banner::Action actionFor(const Suggestion& suggestion) override {
        if (suggestion.option != "with") {
            return {};
        }
        return [this, package = suggestion.value] { start(Action::Kind::Add, {package}); };
    }

private:
    void present(const std::vector<EnvironmentOverview>& all) {
        list_->present(all, selectedFolder_);
        if (all.empty()) {
            told_->present(
                Tone::Plain, {},
                Text::tr("No environment was found. Set up a new one, or drop the folder of one on this window."));
        }
        showButtons();
    }

    void listThere() {
        list_->present({}, {});
        showButtons();
        using Listing = std::pair<Survey, std::vector<EnvironmentOverview>>;
        const auto list = [computer = session().remote](const Context& context) -> Result<Listing> {
            const auto survey = computer->survey(context.task);
            TRY(survey);
            return computer->environments(context.task).map([&](const auto& all) { return Listing(*survey, all); });
        };
        job().run(list, [this](const Result<Listing>& listing) {
            if (!listing) {
                told_->present(listing.error(), [this] { enter(); });
                return;
            }
            survey_ = listing->first;
            present(listing->second);
            for (int row = 0; row < std::ssize(list_->all()); ++row) {
                list_->setPython(row, FoundPython(list_->all()[row].python));
            }
        });
    }

    void startNew(Goal goal) {
        session().request = {};
        startFlow(goal, goal == Goal::SetUpProject ? ProjectId : RemoteId);
    }

    void showPackages() {
        const auto read = [remote = session().remote,
                           prefix = selectedFolder_](const Context& context) -> Result<QStringList> {
            if (remote) {
                return remote->siteOf({.target = {.prefix = prefix}}, context.task).map(&Site::installed);
            }
            QStringList lines;
            for (const Distribution& each : installedIn(prefix)) {
                lines << each.name + "==" + each.version;
            }
            return lines;
        };
        packageReader_.run(read, [this](Result<QStringList> lines) {
            if (!lines) {
                told_->present(lines.error());
                return;
            }
            lines->sort();
            showText(this, Text::tr("Installed packages"), lines->join('\n').replace("==", "  "));
        });
    }

    // One after the other, so that each shows as soon as it is known.
    void examine(int row) {
        if (row < std::ssize(list_->all())) {
            job().run([python = list_->all()[row].python](
                          const Context& context) { return examinePython(python, context.task); },
                      [this, row](const FoundPython& python) {
                          list_->setPython(row, python);
                          showButtons();
                          examine(row + 1);
                      });
        }
    }

    void measure(int row) {
        if (row < std::ssize(list_->all())) {
            sizes_.run([python = list_->all()[row].python](
                           const Context& context) { return measureEnvironment(python, context.task); },
                       [this, row](const std::optional<qint64>& bytes) {
                           list_->setBytes(row, bytes);
                           measure(row + 1);
                       });
        }
    }

    void showButtons() {
        const auto selected = list_->selected();
        const EnvironmentOverview chosen = selected.value_or(EnvironmentOverview());
        const bool isPython = selected && chosen.python.kind != FoundPython::Kind::StoreStub;
        selectedFolder_ = selected ? chosen.python.prefix : selectedFolder_;
        for (QWidget* widget : QList<QWidget*>{opening_, check_, fetch_, export_, packages_, folder_, copyPython_}) {
            widget->setEnabled(isPython);
        }
        for (QPushButton* button : {add_, upgrade_, clone_}) {
            button->setEnabled(!chosen.python.torch.isEmpty());
        }
        undo_->setEnabled(false);
        if (isPython && !session().remote) {
            const auto undo = proposeUndo(chosen.python.prefix);
            undo_->setEnabled(undo && !undo->removesEnvironment);
        }
        remove_->setEnabled(chosen.isOurs);
        remove_->setToolTip(chosen.isOurs ? QString() : Text::tr("Torch Setup removes only what it has made."));
        for (size_t index = 0; index < editorButtons_.size(); ++index) {
            const Editor editor = index < editors_.size() ? editors_[index] : Editor();
            editorButtons_.at(index)->setText(Text::tr("Open %1").arg(editor.name));
            editorButtons_.at(index)->setVisible(!editor.program.isEmpty() &&
                                                 (!session().remote || editor.id == "vscode"));
        }
    }

    void include(const QString& prefix) {
        found_.prepend(prefix);
        selectedFolder_ = prefix;
        enter();
    }

    void browse() {
        const QString folder = QFileDialog::getExistingDirectory(this);
        if (folder.isEmpty()) {
            return;
        }
        if (const auto environment = openEnvironmentOf(folder, catalog())) {
            include(environment->prefix);
        } else {
            told_->present(environment.error());
        }
    }

    void start(Action::Kind kind, const QStringList& packages = {}) {
        session().action = {kind, {.workload = {.packages = packages}, .target = {.prefix = selectedFolder_}}};
        session().goal = Goal::ActFromHome;
        wizard()->next();
    }

    void runInSelected() {
        session().run = {.target = {.prefix = selectedFolder_}};
        if (const QString local = survey_.localFolderOf(project()); session().remote && !local.isEmpty()) {
            session().run.workload.projects = {local};
        }
        session().goal = Goal::RunFromHome;
        wizard()->next();
    }

    void checkSelected() {
        session().repair = {.target = {.prefix = selectedFolder_}};
        if (!project().isEmpty() && (session().remote || QFileInfo::exists(project()))) {
            session().repair.workload.projects = {project()};
        }
        session().goal = Goal::RepairFromHome;
        wizard()->next();
    }

    QString project() const { return list_->selected().value_or(EnvironmentOverview()).project; }

    void openJupyter() {
        const auto opened = Environment::open(selectedFolder_).and_then([&](const Environment& environment) {
            return openJupyterIn(environment, folderOfProject(project()));
        });
        if (opened) {
            told_->hide();
        } else {
            told_->present(opened.error());
        }
    }

    void openEditor(size_t index) {
        opener_.openEditor(editors_.at(index), selectedFolder_, folderOfProject(project()));
    }

    QPushButton* newActionButton(const QString& text, const QString& name, Action::Kind kind) {
        return newButton(text, name, [this, kind] { start(kind); });
    }

    QString selectedFolder_;
    Survey survey_;     // of the other computer; it knows which projects were copied there
    QStringList found_; // that the user has pointed to
    std::vector<Editor> editors_;
    EnvironmentList* list_;
    Banner* told_ = newBannerWithActions();
    Opener opener_{session(), told_};
    QPushButton* check_ = newButton(Text::tr("&Check and repair"), "check", [this] { checkSelected(); });
    QPushButton* add_ = newActionButton(Text::tr("&Add packages"), "add", Action::Kind::Add);
    QPushButton* fetch_ = newActionButton(Text::tr("Get mo&dels"), "fetch", Action::Kind::Fetch);
    QPushButton* upgrade_ = newActionButton(Text::tr("Up&grade PyTorch"), "upgrade", Action::Kind::Upgrade);
    QPushButton* export_ = newActionButton(Text::tr("E&xport"), "export", Action::Kind::Export);
    QPushButton* clone_ = newActionButton(Text::tr("Co&py"), "clone", Action::Kind::Clone);
    QPushButton* undo_ = newActionButton(Text::tr("&Undo the last change"), "undo", Action::Kind::Undo);
    QPushButton* remove_ = newActionButton(Text::tr("Remo&ve"), "remove", Action::Kind::Remove);
    std::array<QPushButton*, 2> editorButtons_{newButton({}, "vscode", [this] { openEditor(0); }),
                                               newButton({}, "pycharm", [this] { openEditor(1); })};
    QPushButton* run_ = newButton(Text::tr("&Run a script"), "runProject", [this] { runInSelected(); });
    QPushButton* jupyter_ = newButton(Text::tr("Open &Jupyter"), "jupyter", [this] { openJupyter(); });
    QWidget* opening_ =
        newRow({run_,
                newButton(Text::tr("Open a &terminal"), "terminal",
                          [this] { opener_.openTerminal(selectedFolder_, folderOfProject(project())); }),
                jupyter_, editorButtons_[0], editorButtons_[1]},
               true);
    QPushButton* explain_ =
        newButton(Text::tr("&Explain an error message"), "explain", [this] { startFlow(Goal::Explain); });
    QPushButton* packages_ = newButton(Text::tr("Pac&kages"), "showPackages", [this] { showPackages(); });
    QPushButton* folder_ = newButton(Text::tr("&Open the folder"), "openFolder",
                                     [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(selectedFolder_)); });
    QPushButton* copyPython_ = newButton(Text::tr("Copy Python's pat&h"), "copyPython", [this] {
        copyToClipboard(nativePath(list_->selected().value_or(EnvironmentOverview()).python.executable), copyPython_);
    });
    QPushButton* find_ = newButton(Text::tr("F&ind another..."), "findEnvironment", [this] { browse(); });
    QPushButton* clean_ = newActionButton(Text::tr("&Free disk space"), "clean", Action::Kind::Clean);
    QPushButton* language_ = newLanguageButton();
    BackgroundJob packageReader_{session()};
    BackgroundJob sizes_{session()};
    BackgroundJob editorFinder_{session()};
};

} // namespace

Page* newHomePage(Session& session) {
    return new HomePage(session);
}

} // namespace torchsetup
