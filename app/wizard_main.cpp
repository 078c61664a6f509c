#include "setup/startup.h"
#include "wizard.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>

int main(int argc, char** argv) {
    using namespace torchsetup;
    const QApplication application(argc, argv);
    startUp();
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"repair", Text::tr("Start by choosing an environment to repair.")},
                       {"language", Text::tr("en or zh."), "LANGUAGE"}});
    parser.process(application);
    if (const auto chosen = useLanguage(parser.value("language")); !chosen) {
        QMessageBox box(QMessageBox::Warning, "Torch Setup", chosen.error().message + ' ' + chosen.error().next);
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return static_cast<int>(Failure::WrongUsage);
    }
    Session session{.goal = parser.isSet("repair") ? Goal::Repair : Goal::SetUp};
    Wizard wizard(session);
    wizard.show();
    return QApplication::exec();
}
