#include "system/piped_process.h"

#include "system/windows/polled_pipe.h"

#include <QProcess>

namespace torchsetup {

struct PipedProcess::State {
    PolledPipe output;
    PolledPipe errors;
    HANDLE input = nullptr;
    HANDLE process = nullptr;
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
};

PipedProcess::PipedProcess(std::unique_ptr<State> state) : state_(std::move(state)) {}

Result<std::unique_ptr<PipedProcess>> PipedProcess::start(const Command& command, bool hasNoConsole) {
    std::unique_ptr<PipedProcess> piped(new PipedProcess(std::make_unique<State>()));
    State& state = *piped->state_;
    HANDLE theirInput = nullptr;
    CreatePipe(&theirInput, &state.input, nullptr, 1U << 20U);
    SetHandleInformation(theirInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    // Detached, because a QProcess belongs to one thread.
    QProcess process;
    process.setProgram(command.program);
    process.setArguments(command.arguments);
    process.setProcessEnvironment(command.environment);
    process.setCreateProcessArgumentsModifier([&](QProcess::CreateProcessArguments* arguments) {
        arguments->flags = CREATE_UNICODE_ENVIRONMENT | (hasNoConsole ? DETACHED_PROCESS : CREATE_NO_WINDOW);
        arguments->inheritHandles = true;
        arguments->startupInfo->dwFlags |= STARTF_USESTDHANDLES;
        arguments->startupInfo->hStdInput = theirInput;
        arguments->startupInfo->hStdOutput = state.output.writeEnd();
        arguments->startupInfo->hStdError = state.errors.writeEnd();
    });
    qint64 id = 0;
    const bool hasStarted = process.startDetached(&id);
    CloseHandle(theirInput);
    if (!hasStarted) {
        return programNotStarted(command.program, process.errorString());
    }
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
    SetInformationJobObject(state.job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    state.process = OpenProcess(SYNCHRONIZE | PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, static_cast<DWORD>(id));
    AssignProcessToJobObject(state.job, state.process);
    return piped;
}

PipedProcess::~PipedProcess() {
    for (HANDLE handle : {state_->job, state_->input, state_->process}) {
        if (handle != nullptr) {
            CloseHandle(handle);
        }
    }
}

QByteArray PipedProcess::read() {
    constexpr DWORD milliseconds = 10;
    if (const QByteArray bytes = state_->output.take(); !bytes.isEmpty()) {
        return bytes;
    }
    Sleep(milliseconds);
    return state_->output.take();
}

QByteArray PipedProcess::readErrors() {
    return state_->errors.take();
}

bool PipedProcess::write(QByteArrayView bytes) {
    DWORD written = 0;
    return WriteFile(state_->input, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) &&
           written == bytes.size();
}

bool PipedProcess::hasEnded() {
    return WaitForSingleObject(state_->process, 0) != WAIT_TIMEOUT;
}

} // namespace torchsetup
