#include "system/programs.h"

#include "base/files.h"
#include "system/host.h"

#include <QDir>
#include <QSettings>

#include <windows.h>
// After windows.h, which they need.
#include <shellapi.h>
#include <shlobj.h>

namespace torchsetup {
namespace {

QStringList softwareKeys(const QString& below) {
    return {R"(HKEY_CURRENT_USER\Software\)" + below, R"(HKEY_LOCAL_MACHINE\Software\)" + below,
            R"(HKEY_LOCAL_MACHINE\Software\WOW6432Node\)" + below};
}

QString ownPythonsKey(Audience audience) {
    return softwareKeys(R"(Python\TorchSetup)").at(audience == Audience::Everyone ? 1 : 0);
}

QString folderOfCommand(const QString& command) {
    const QString program = command.startsWith('"') ? command.section('"', 1, 1) : command;
    return QFileInfo(QDir::fromNativeSeparators(program)).path();
}

} // namespace

std::vector<InstalledProgram> installedPrograms() {
    std::vector<InstalledProgram> programs;
    for (const QString& key : softwareKeys(R"(Microsoft\Windows\CurrentVersion\Uninstall)")) {
        const QSettings entries(key, QSettings::NativeFormat);
        for (const QString& entry : entries.childGroups()) {
            const auto text = [&](const char* name) { return entries.value(entry + '/' + name).toString(); };
            const QString folder = QDir::cleanPath(text("InstallLocation").remove('"'));
            programs.push_back(
                {text("DisplayName"), folder.isEmpty() ? folderOfCommand(text("UninstallString")) : folder});
        }
    }
    return programs;
}

QStringList registeredPythons() {
    QStringList pythons;
    for (const QString& key : softwareKeys("Python")) {
        const QSettings companies(key, QSettings::NativeFormat);
        for (const QString& name : companies.allKeys()) {
            if (const QString value = companies.value(name).toString(); name.endsWith("/InstallPath/ExecutablePath")) {
                pythons << QDir::cleanPath(value);
            } else if (name.endsWith("/InstallPath/.")) {
                pythons << QDir::cleanPath(value + "/python.exe");
            }
        }
    }
    return pythons;
}

void registerPython(Audience audience, const QString& tag, const PythonEntry& entry) {
    QSettings company(ownPythonsKey(audience), QSettings::NativeFormat);
    company.setValue("DisplayName", "Torch Setup");
    company.beginGroup(tag);
    company.setValue("DisplayName", entry.title);
    company.setValue("SysVersion", entry.version);
    company.setValue("SysArchitecture", "64bit");
    company.setValue("InstallPath/.", QDir::toNativeSeparators(QFileInfo(entry.executable).path()));
    company.setValue("InstallPath/ExecutablePath", QDir::toNativeSeparators(entry.executable));
}

void unregisterPython(Audience audience, const QString& tag) {
    QSettings(ownPythonsKey(audience), QSettings::NativeFormat).remove(tag);
}

// cmd, because PowerShell's default policy forbids every activation script.
Launch shellAfter(const QString& script, const QString& command) {
    const QString line =
        '"' + QDir::toNativeSeparators(script) + '"' + (command.isEmpty() ? QString() : " & " + command);
    return {systemLibraryFolder() + "/cmd.exe", R"(/d /s /k ")" + line + '"', {}, true};
}

bool openTerminal(const Launch& shell) {
    return reinterpret_cast<INT_PTR>(ShellExecuteW(
               nullptr, L"open", qUtf16Printable(QDir::toNativeSeparators(shell.program)),
               qUtf16Printable(shell.arguments), qUtf16Printable(QDir::toNativeSeparators(shell.workingFolder)),
               SW_SHOWNORMAL)) > HINSTANCE_ERROR;
}

QString shortcutPath(Audience audience, const QString& group, const QString& title) {
    PWSTR path = nullptr;
    SHGetKnownFolderPath(audience == Audience::Everyone ? FOLDERID_CommonPrograms : FOLDERID_Programs,
                         KF_FLAG_DONT_VERIFY, nullptr, &path);
    const QString menu = QDir::fromNativeSeparators(QString::fromWCharArray(path));
    CoTaskMemFree(path);
    return menu + '/' + group + '/' + title + ".lnk";
}

bool makeShortcut(const QString& path, const Launch& launch) {
    makeFolder(QFileInfo(path).path());
    const HRESULT com = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
    bool saved = false;
    if (IShellLinkW* link = nullptr;
        SUCCEEDED(CoCreateInstance(CLSID_ShellLink, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&link)))) {
        link->SetPath(qUtf16Printable(QDir::toNativeSeparators(launch.program)));
        link->SetArguments(qUtf16Printable(launch.arguments));
        link->SetWorkingDirectory(launch.workingFolder.isEmpty()
                                      ? L"%USERPROFILE%"
                                      : qUtf16Printable(QDir::toNativeSeparators(launch.workingFolder)));
        if (IPersistFile* file = nullptr; SUCCEEDED(link->QueryInterface(IID_PPV_ARGS(&file)))) {
            saved = SUCCEEDED(file->Save(qUtf16Printable(QDir::toNativeSeparators(path)), TRUE));
            file->Release();
        }
        link->Release();
    }
    if (SUCCEEDED(com)) {
        CoUninitialize();
    }
    return saved;
}

} // namespace torchsetup
