#include "frame/session.h"

#include "operations/saved_request.h"
#include "packaging/saved_name.h"
#include "packaging/wheel_name.h"

#include <QDir>
#include <QFileInfo>

namespace torchsetup {

namespace {

// A project may keep a wheel of its own beside its code.
bool looksLikeProject(const QString& folder) {
    return !QDir(folder).entryList({"*.py", "*.ipynb", "pyproject.toml", "environment.y*ml"}, QDir::Files).isEmpty();
}

// Some browsers save a wheel as a .zip.
bool isWheel(const QString& path, const QString& realName) {
    return path.endsWith(".zip", Qt::CaseInsensitive) ? WheelName::parse(realName).has_value()
                                                      : realName.endsWith(".whl");
}

} // namespace

Request& Session::requestOfGoal() {
    if (goal == Goal::MakeBundle) {
        return bundle.request;
    }
    if (goal == Goal::LibTorch) {
        return libTorch.request;
    }
    if (goal == Goal::ActFromHome) {
        return action.request;
    }
    return repairs() ? repair : request;
}

void Session::switchComputer(bool toRemote) {
    if (std::exchange(isRemote, toRemote) != toRemote) {
        remote.reset();
        machine.reset();
        request = {.workload = request.workload};
        request.workload.into.clear();
        repair = {};
        forgetFacts();
    }
}

void Session::useBundle(const QString& folder) {
    if (!folder.isEmpty()) {
        request.origin = FromBundle{folder};
    } else if (!request.isViaConda()) {
        request.origin = ViaPip();
    }
}

void Session::resume() {
    switchComputer(false);
    if (const auto saved = readSavedRequest()) {
        request = saved->request;
        goal = request.bundleFolder().isEmpty() ? Goal::SetUp : Goal::Offline;
        skipsTo = saved->stage == SavedRequest::Stage::Driver ? DriverId : ReviewId;
    }
    clearSavedRequest();
}

bool Session::takeDropped(const QStringList& paths) {
    QStringList projects;
    for (const QString& path : paths) {
        const QFileInfo file(path);
        const QString name = realPackageName(file.fileName());
        if (QFile::exists(path + '/' + manifestName)) {
            useBundle(path);
            goal = isRemote ? goal : Goal::Offline; // those pages install on this computer
        } else if (file.isDir() ? !packageFilesIn(path).isEmpty() && !looksLikeProject(path)
                                : isWheel(path, name) || isCondaPackageName(name)) {
            request.sources.files << path;
        } else {
            projects << path;
        }
    }
    if (!projects.isEmpty()) {
        for (WorkloadRequest* workload : {&request.workload, &repair.workload}) {
            workload->projects = projects;
            workload->forgetChoicesOfProject();
        }
    }
    request.sources.files.removeDuplicates();
    return !projects.isEmpty();
}

} // namespace torchsetup
