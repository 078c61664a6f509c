#include "forms/torch_form.h"
#include "forms/workload_form.h"
#include "frame/page.h"
#include "remote/wsl.h"
#include "resolve/resolver.h"
#include "widgets/cards.h"
#include "widgets/dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace torchsetup {
namespace {

// Connects to a server or to WSL, and asks what only a set-up there needs.
class RemotePage : public Page {
public:
    explicit RemotePage(Session& session)
        : Page(session, Text::tr("Another computer"),
               Text::tr("A Linux server that you reach with SSH, or the Linux in WSL.")),
          versions_(new TorchForm(session.request.torch, session.catalog, [this] { presentVersions(); })) {
        Request& request = session.request;
        host_->setObjectName("host");
        host_->setAccessibleName(Text::tr("Computer"));
        host_->setEditable(true);
        host_->setInsertPolicy(QComboBox::NoInsert);
        host_->setCompleter(nullptr);
        host_->lineEdit()->setPlaceholderText(Text::tr("name@server, or the ssh command that you were given"));
        told_->setObjectName("connection");
        connect(host_, &QComboBox::currentTextChanged, this, [this] { disconnectComputer(); });
        QLineEdit* config = newTextBox(Text::tr("A file of SSH settings, if it is not your usual one"), "sshConfig",
                                       configFile_, [this] { disconnectComputer(); });
        const Changed cardChanged = [this] {
            // Naming a card takes back "Use the CPU build", but not a GPU build that the user has picked.
            if (TorchRequest& torch = this->session().request.torch; torch.wantsCpu()) {
                torch.accelerator.reset();
            }
            presentConnection();
        };
        cluster_ = newColumn(
            {newLabel(Text::tr("This is a cluster's login node. Which card do its compute nodes have?"), "strong"),
             newTextBox(Text::tr("Such as A100"), "clusterCard", request.cluster.card, cardChanged),
             newTextBox(Text::tr("Their driver, if known"), "clusterDriver", request.cluster.driver, cardChanged),
             newRow({newButton(Text::tr("Use the CPU build"), "clusterCpu", [this] { goOnWithCpu(); })}, true)});
        QWidget* more = newColumn({newTextBox(Text::tr("The environment's folder there, if you want to choose it"),
                                              "remoteFolder", request.target.prefix, [] {}),
                                   newTextBox(Text::tr("The project's folder there, if you want to choose it"),
                                              "remoteInto", request.workload.into, [] {}),
                                   newCheckBox(Text::tr("Download on this computer, even if that one has a network"),
                                               "supply", request.sources.offline, [] {}),
                                   versions_});
        there_ = newColumn(
            {cards_, cluster_, newLabel(Text::tr("A project of this computer to copy there, if any:")),
             newProjectRow(request.workload.projects, "remoteProject",
                           [&request] { request.workload.forgetChoicesOfProject(); }),
             newRow({newButton(Text::tr("&My environments there"), "remoteHome", [this] { goOn(Goal::Home); })}, true),
             new Disclosure(Text::tr("More options"), "remoteOptions", more)});
        settings_ = newColumn(
            {newLabel(
                 Text::tr("Your own SSH keys and settings are used. A password is asked for once, and is never saved."),
                 "quiet"),
             new Disclosure(Text::tr("More options"), "sshOptions",
                            newRow({config, newFileButton(Text::tr("Choose..."), "*", config)})),
             wsl_});
        for (QWidget* widget : QList<QWidget*>{host_, busy_, told_, settings_, there_}) {
            add(widget);
        }
    }

    void enter() override {
        // Coming back from the environments there, Next sets up a new one.
        if (!session().installs() && std::exchange(wasLeft_, false)) {
            session().goal = Goal::QuickSetUp;
        }
        if (host_->count() == 0) {
            listComputers();
        }
        presentConnection();
    }

    void leave() override {
        wasLeft_ = true;
        Page::leave();
    }

    bool needsAttention() const override { return !session().remote; }

    // Until there is a connection, the main button makes it.
    bool validatePage() override {
        if (!session().remote) {
            connectComputer();
        }
        return session().remote != nullptr;
    }

private:
    void goOn(Goal goal) {
        session().goal = goal;
        wizard()->next();
    }

    void goOnWithCpu() {
        session().request.cluster = {};
        session().request.torch.accelerator = Accelerator::cpu();
        wizard()->next();
    }

    void listComputers() {
        const QSignalBlocker quiet(host_);
        const auto distributions = wslDistributions();
        for (const WslDistribution& each : distributions) {
            host_->addItem(RemoteAddress{RemoteAddress::Kind::Wsl, each.name}.shown(), each.name);
        }
        host_->addItems(sshAliases());
        host_->setCurrentText(session().remote ? session().remote->address().shown() : host_->itemText(0));
        wsl_->setVisible(hostOs == Os::Windows && distributions.empty());
    }

    Result<RemoteAddress> typedAddress() const {
        const QString distribution = host_->itemData(host_->findText(host_->currentText())).toString();
        return distribution.isEmpty() ? parseSshAddress(host_->currentText(), configFile_) : wslAddress(distribution);
    }

    void disconnectComputer() {
        job().drop();
        session().remote.reset();
        session().machine.reset();
        presentConnection();
    }

    void connectComputer() {
        const auto address = typedAddress();
        if (!address) {
            told_->present(address.error());
            return;
        }
        told_->hide();
        busy_->show();
        setReady(false);
        const auto computer = std::make_shared<RemoteComputer>(*address, askLoginInWindow);
        job().run([computer](const Context& context) { return computer->survey(context.task); },
                  [this, computer](const Result<Survey>& survey) {
                      if (survey) {
                          session().remote = computer;
                          session().machine = survey->machine;
                      }
                      presentConnection();
                      if (!survey) {
                          told_->present(survey.error());
                      }
                  });
    }

    void presentConnection() {
        const bool isConnected = session().remote != nullptr;
        busy_->hide();
        told_->setVisible(isConnected);
        settings_->setVisible(!isConnected);
        there_->setVisible(isConnected);
        setButtonText(QWizard::NextButton, isConnected ? Text::tr("&Next") : Text::tr("&Connect"));
        setReady(!host_->currentText().trimmed().isEmpty());
        if (isConnected) {
            const MachineProfile there = machine();
            told_->present(
                Tone::Good, {},
                Text::tr("Connected. It runs %1, with glibc %2.")
                    .arg(there.system.value_or(SystemFacts()).osName, there.glibc.value_or(Version()).text()));
            cards_->present(there, catalog());
            cluster_->setVisible(there.isLoginNode());
            presentVersions();
        }
    }

    void presentVersions() {
        const MachineProfile node = computeNodeOf(machine(), session().request, catalog()).value_or(machine());
        versions_->present(resolve(node, catalog(), session().request.torch), node);
        setReady(!machine().isLoginNode() || session().request.torch.wantsCpu() ||
                 !session().request.cluster.card.trimmed().isEmpty());
    }

    bool wasLeft_ = false;
    QString configFile_;
    QComboBox* host_ = new QComboBox;
    QProgressBar* busy_ = newBusyBar();
    Banner* told_ = new Banner;
    GpuCards* cards_ = new GpuCards;
    TorchForm* versions_;
    QWidget* wsl_ = new Disclosure(Text::tr("How to get WSL"), "aboutWsl", newLabel(noWsl().value().hint));
    QWidget* cluster_ = nullptr;
    QWidget* there_ = nullptr;
    QWidget* settings_ = nullptr;
};

} // namespace

Page* newRemotePage(Session& session) {
    return new RemotePage(session);
}

} // namespace torchsetup
