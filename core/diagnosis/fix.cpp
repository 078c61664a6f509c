#include "diagnosis/fix.h"

namespace torchsetup {

QString Fix::key() const {
    QStringList parts =
        packages + models + QStringList{QString::number(static_cast<int>(kind)), asOf.toString(Qt::ISODate), folder};
    for (const Suggestion& option : options) {
        parts << option.option + '=' + option.value;
    }
    for (const FileEdit& edit : edits) {
        parts << edit.path + '=' + QString::number(qHash(edit.after));
    }
    return (parts + variables.keys() + variables.values()).join('\n');
}

Fix fixByInstalling(const QString& requirement, bool movesVersions) {
    return {
        .summary = Text::tr("Install %1.").arg(requirement), .packages = {requirement}, .movesVersions = movesVersions};
}

Fix withChangeOfTorch(Fix install, const Fix& change) {
    install.kind = change.kind;
    install.summary += Text::gap() + change.summary;
    install.options = change.options;
    install.movesVersions = true;
    return install;
}

Fix fixByVariable(const QString& name, const QString& value, Os os) {
    const QString byHand = (os == Os::Windows ? "set " : "export ") + name + '=' + value;
    return {.kind = Fix::Kind::Variables,
            .summary = Text::tr("Set the variable %1 for this project. In a terminal, that is: %2").arg(name, byHand),
            .variables = {{name, value}}};
}

} // namespace torchsetup
