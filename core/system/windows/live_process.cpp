#include "system/live_process.h"

#include "system/windows/polled_pipe.h"

#include <QProcess>

namespace torchsetup {
namespace {

void endTreeWithUs(HANDLE job, bool ends) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_BREAKAWAY_OK | (ends ? JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE : 0);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

} // namespace

struct LiveProcess::State {
    PolledPipe output;
    HANDLE inputToRead = nullptr;
    HANDLE inputToWrite = nullptr;
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    bool sharesTerminal = true;
    QProcess process;
};

LiveProcess::LiveProcess(std::unique_ptr<State> state) : state_(std::move(state)) {}

Result<std::unique_ptr<LiveProcess>> LiveProcess::start(const Command& command, const Streams& streams) {
    std::unique_ptr<LiveProcess> live(new LiveProcess(std::make_unique<State>()));
    State& state = *live->state_;
    state.sharesTerminal = streams.sharesTerminal;
    QProcess& process = state.process;
    process.setProcessEnvironment(command.environment);
    process.setWorkingDirectory(command.workingFolder);
    process.setInputChannelMode(QProcess::ForwardedInputChannel);
    process.setProcessChannelMode(streams.outputFile.isEmpty() ? QProcess::ForwardedChannels
                                                               : QProcess::ForwardedErrorChannel);
    process.setStandardOutputFile(streams.outputFile, QIODevice::Append);
    if (!streams.sharesTerminal) {
        DWORD neverWaits = PIPE_NOWAIT;
        CreatePipe(&state.inputToRead, &state.inputToWrite, nullptr, 1U << 16U);
        SetHandleInformation(state.inputToRead, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        SetNamedPipeHandleState(state.inputToWrite, &neverWaits, nullptr, nullptr);
    }
    PROCESS_INFORMATION* child = nullptr;
    process.setCreateProcessArgumentsModifier([&](QProcess::CreateProcessArguments* arguments) {
        // Suspended, so that it starts no child outside the job.
        arguments->flags |= CREATE_SUSPENDED | (streams.sharesTerminal ? 0 : CREATE_NO_WINDOW);
        arguments->startupInfo->hStdError = state.output.writeEnd();
        if (!streams.passesOutput && streams.outputFile.isEmpty()) {
            arguments->startupInfo->hStdOutput = state.output.writeEnd();
        }
        if (!streams.sharesTerminal) {
            arguments->startupInfo->hStdInput = state.inputToRead;
        }
        child = arguments->processInformation;
    });
    endTreeWithUs(state.job, true);
    process.start(command.program, command.arguments);
    if (!process.waitForStarted(-1)) {
        return programNotStarted(command.program, process.errorString());
    }
    AssignProcessToJobObject(state.job, child->hProcess);
    ResumeThread(child->hThread);
    return live;
}

LiveProcess::~LiveProcess() {
    // A browser that the script has opened is in the job too, and outlives a script that has ended by itself.
    endTreeWithUs(state_->job, state_->process.state() != QProcess::NotRunning);
    for (HANDLE handle : {state_->job, state_->inputToRead, state_->inputToWrite}) {
        if (handle != nullptr) {
            CloseHandle(handle);
        }
    }
    state_->process.waitForFinished();
}

QByteArray LiveProcess::read() {
    constexpr int milliseconds = 15;
    const QByteArray bytes = state_->output.take();
    state_->process.waitForFinished(bytes.isEmpty() ? milliseconds : 0);
    return bytes;
}

void LiveProcess::write(const QByteArray& input) {
    DWORD written = 0;
    WriteFile(state_->inputToWrite, input.constData(), static_cast<DWORD>(input.size()), &written, nullptr);
}

void LiveProcess::closeInput() {
    if (HANDLE handle = std::exchange(state_->inputToWrite, nullptr)) {
        CloseHandle(handle);
    }
}

// Windows sends Ctrl+C only to a whole console, and a window has none.
void LiveProcess::interrupt() {
    if (!state_->sharesTerminal) {
        TerminateJobObject(state_->job, static_cast<UINT>(Failure::Cancelled));
    }
}

std::optional<int> LiveProcess::exitStatus() {
    return state_->process.state() == QProcess::NotRunning ? std::optional(state_->process.exitCode()) : std::nullopt;
}

} // namespace torchsetup
