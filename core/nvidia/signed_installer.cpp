#include "nvidia/signed_installer.h"

#include "base/text.h"
#include "system/file_tree.h"
#include "system/privileges.h"
#include "system/process.h"
#include "system/signature.h"

#include <QDir>

namespace torchsetup {
namespace {

using State = HeldProgram::Signature::State;

bool isBy(const HeldProgram::Signature& signature, const QString& publisher) {
    return signature.commonName.compare(publisher, Qt::CaseInsensitive) == 0 &&
           signature.organisation.compare(publisher, Qt::CaseInsensitive) == 0;
}

// Empty when it may run.
QString objectionTo(const HeldProgram::Signature& signature, const QString& publisher) {
    switch (signature.state) {
    case State::Unreadable:
        return Text::tr("It cannot be read, or another program has it open.");
    case State::Missing:
        return Text::tr("It has no digital signature.");
    case State::Altered:
        return Text::tr("It was changed after it was signed.");
    case State::NoRoot:
    case State::Untrusted:
        return Text::tr("Windows does not trust its signature.");
    case State::Valid:
        break;
    }
    return isBy(signature, publisher) ? QString()
                                      : Text::tr("It is signed by \"%1\", not by %2.")
                                            .arg(signature.commonName + ", " + signature.organisation, publisher);
}

// For a refusal that says nothing against the file. Empty for any other.
QString adviceForThisComputer(const HeldProgram::Signature& signature, const QString& publisher) {
    if (signature.state == State::Unreadable) {
        return Text::tr("Close the program that has it open, or pause your antivirus program, and try again.");
    }
    if (signature.state == State::NoRoot && isBy(signature, publisher)) {
        return Text::tr("This computer lacks the root certificate that the signature leads to. Windows fetches the "
                        "genuine ones when it is online, so connect it once and try again. If it is online already, "
                        "the file is not genuine: delete it.");
    }
    return {};
}

} // namespace

Result<quint32> runSignedInstaller(const QString& path, const QString& publisher, const QString& arguments, IfBad ifBad,
                                   const Task& task) {
    HeldProgram::Signature signature;
    {
        const HeldProgram held(path);
        signature = held.signature();
        if (objectionTo(signature, publisher).isEmpty()) {
            return runAsAdministrator(held.finalPath(), arguments, task);
        }
    }
    const QString advice = adviceForThisComputer(signature, publisher);
    if (advice.isEmpty() && ifBad == IfBad::Delete) {
        deleteFile(path);
    }
    return fail("signature-refused",
                Text::tr("%1 was not started.").arg(nativePath(path)) + Text::gap() +
                    QString(objectionTo(signature, publisher) + Text::gap() + advice).trimmed(),
                advice.isEmpty() ? Text::tr("Download it again, from its maker's own website.") : QString());
}

Result<> checkRoomOnSystemDrive(qint64 bytes) {
    for (const QString& folder : {sharedProgramsFolder(), QDir::tempPath()}) {
        if (const qint64 available = freeSpace(folder); available >= 0 && available < bytes) {
            return fail(codes::diskFull,
                        Text::tr("This installer needs %1 on drive %2, which has only %3 free.")
                            .arg(formatBytes(bytes), nativePath(driveRootOf(folder)), formatBytes(available)),
                        Text::tr("Free some space there, and try again. It cannot be made to use another drive."));
        }
    }
    return {};
}

Result<quint32> runAsAdministrator(const QString& program, const QString& arguments, const Task& task) {
    if (task.isCancelled()) {
        return cancelled();
    }
    task.log("> " + nativePath(program) + ' ' + arguments + " (elevated)");
    const ElevatedOutcome outcome = runElevated(program, arguments);
    task.log("  code " + hexadecimalCode(outcome.code));
    if (outcome.end == ElevatedOutcome::End::Declined) {
        return Failed(
            Error{"elevation-declined",
                  Text::tr("Administrator rights were not granted, so that step was left out."),
                  Text::tr("To do it after all, try again and answer Yes when Windows asks. The download is kept."),
                  {},
                  Failure::Cancelled});
    }
    if (outcome.end == ElevatedOutcome::End::NotStarted) {
        return programNotStarted(program, hexadecimalCode(outcome.code));
    }
    return outcome.code;
}

} // namespace torchsetup
