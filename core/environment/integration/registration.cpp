#include "environment/integration/registration.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "environment/integration/activation.h"
#include "environment/integration/user_conda.h"
#include "system/file_tree.h"

#include <QDir>
#include <QStandardPaths>
#include <QStringEncoder>

namespace torchsetup {
namespace {

QString registrationPath(const QString& prefix) {
    return ownFolderIn(prefix) + "/registration.json";
}

// Jupyter allows only these in a kernel's name.
const QRegularExpression& unfitForLabel() {
    static const QRegularExpression unfit("[^a-z0-9_-]");
    return unfit;
}

QString plainLabelOf(const QString& prefix) {
    const QString name = QFileInfo(prefix).fileName().toLower().remove(unfitForLabel());
    return name.isEmpty() ? "pytorch" : name;
}

QString jupyterFolder(Audience audience) {
    if (audience == Audience::Everyone) {
        return hostOs == Os::Windows ? qEnvironmentVariable("ProgramData") + "/jupyter" : "/usr/local/share/jupyter";
    }
    const QString data = hostOs == Os::Windows ? qEnvironmentVariable("APPDATA")
                                               : QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return qEnvironmentVariable("JUPYTER_DATA_DIR", data + "/jupyter");
}

} // namespace

Registration Registration::unusedFor(const Environment& environment, Audience audience) {
    const QString base = plainLabelOf(environment.prefix);
    Registration registration{base, audience, environment.prefix};
    for (int number = 2; QFile::exists(registration.shortcut()) || QFile::exists(registration.kernelFolder());
         ++number) {
        registration.label = base + '-' + QString::number(number);
    }
    return registration;
}

std::optional<Registration> Registration::of(const QString& prefix) {
    const Json json = objectInFile(registrationPath(prefix));
    const Json label = json.value("label", Json());
    // A copy of an environment must not take the original's shortcut with it.
    if (!label.is_string() || label.get<QString>().contains(unfitForLabel()) ||
        json.value("prefix", Json()) != Json(prefix.toLower())) {
        return std::nullopt;
    }
    return Registration{label.get<QString>(),
                        json.value("everyone", Json()) == true ? Audience::Everyone : Audience::ThisUser, prefix};
}

std::optional<Registration> Registration::leftBy(const QString& prefix) {
    constexpr int mostNamesakes = 50;
    const QString folder = nativePath(ownFolderIn(prefix));
    const QByteArray inShortcut =
        hostOs == Os::Windows ? QStringEncoder(QStringEncoder::Utf16LE)(folder) : folder.toUtf8();
    for (int number = 1; number <= mostNamesakes; ++number) {
        const QString ending = number == 1 ? QString() : '-' + QString::number(number);
        const Registration registration{plainLabelOf(prefix) + ending, Audience::ThisUser, prefix};
        if (const auto content = readFile(registration.shortcut(), mebibyte);
            content && content->contains(inShortcut)) {
            return registration;
        }
    }
    return std::nullopt;
}

Result<> Registration::saveIn(const QString& root) const {
    return writeFileAndFolders(registrationPath(root), jsonBytes({{"format", 1},
                                                                  {"prefix", prefix.toLower()},
                                                                  {"label", label},
                                                                  {"everyone", audience == Audience::Everyone}}));
}

QString Registration::shortcut() const {
    return shortcutPath(audience, "PyTorch", "PyTorch Terminal (" + label + ')');
}

QString Registration::kernelTitle() const {
    return "PyTorch (" + label + ')';
}

QString Registration::kernelFolder() const {
    return QDir::cleanPath(jupyterFolder(audience)) + "/kernels/torch-setup-" + label;
}

Result<> Registration::add(const Environment& environment, const Version& python) const {
    registerPython(audience, label, {kernelTitle(), python.firstTwoParts().text(), environment.python()});
    if (QFile::exists(environment.prefix + "/conda-meta")) {
        setKnownToConda(environment.prefix, true);
    }
    return makeShortcut(shortcut(), shellAfter(activationScript(environment))) ? Result<>()
                                                                               : cannotWrite(shortcut(), {});
}

Result<> Registration::addKernel(const Environment& environment) const {
    // With PATH, so that "!pip install" in a notebook reaches this environment. Jupyter fills in ${PATH}.
    const QString folders = nativePath(environment.programFolders().join(QDir::listSeparator())).replace('$', "$$");
    const Json kernel{
        {"argv", {nativePath(environment.python()), "-m", "ipykernel_launcher", "-f", "{connection_file}"}},
        {"display_name", kernelTitle()},
        {"language", "python"},
        {"metadata", {{"debugger", true}}},
        {"env", {{"PATH", QString(folders + QDir::listSeparator() + "${PATH}")}}}};
    return writeFileAndFolders(kernelFolder() + "/kernel.json", jsonBytes(kernel));
}

void Registration::remove() const {
    unregisterPython(audience, label);
    for (const QString& file : {shortcut(), QString(kernelFolder() + "/kernel.json")}) {
        deleteFile(file);
    }
    QDir().rmdir(kernelFolder());
    if (hostOs == Os::Windows) {
        QDir().rmdir(QFileInfo(shortcut()).path()); // only if it is now empty
    }
}

} // namespace torchsetup
