#include "base/language.h"
#include "base/text.h"
#include "bundle/choose_build.h"
#include "catalog/load.h"
#include "environment/cache/learnt_releases.h"
#include "frame/wizard.h"
#include "operations/startup.h"

#include <QApplication>
#include <QCommandLineParser>

#include <future>

int main(int argc, char** argv) {
    using namespace torchsetup;
    auto loading = std::async(std::launch::async, [] { return loadCatalog(); }); // while Qt starts
    const QApplication application(argc, argv);
    startUp();

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"repair", Text::tr("Start by choosing an environment to repair.")},
                       {"resume", Text::tr("Go on with a set-up that was cut off.")},
                       {"language", Text::tr("en or zh."), "LANGUAGE"}});
    parser.process(application);
    const auto catalog =
        useLanguage(parser.value("language")).and_then([&] { return loading.get(); }).map(withRememberedReleases);
    if (!catalog) {
        showError(catalog.error());
        return static_cast<int>(catalog.error().kind);
    }

    Session session(*catalog);
    session.goal = parser.isSet("repair") ? Goal::Repair : Goal::QuickSetUp;
    if (parser.isSet("resume")) {
        session.resume();
    } else if (const QString bundle = enclosingBundle(); !bundle.isEmpty() && session.installs()) {
        session.goal = Goal::Offline;
        session.useBundle(bundle);
    } else if (session.installs() && hasBeenUsed() && !readSavedRequest()) {
        session.goal = Goal::Home;
    }
    QStringList dropped = parser.positionalArguments();
    for (int result = reopenWizard; result == reopenWizard;) {
        Wizard wizard(session);
        if (!dropped.isEmpty()) {
            QTimer::singleShot(0, &wizard, [&] { wizard.takeDropped(std::exchange(dropped, {})); });
        }
        result = wizard.exec();
    }
    return 0;
}
