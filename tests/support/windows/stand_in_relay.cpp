// Stands in for ssh.exe and wsl.exe, which Wine does not have. It hands its command line and its streams to
// support/relay.py, at the port in STAND_IN_RELAY. Each frame is a letter, a length of four bytes, and the content.
#include <winsock2.h>

#include <windows.h>

#include <shellapi.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <string>
#include <thread>

namespace {

SOCKET relay = INVALID_SOCKET;

void sendFrame(char kind, const std::string& content) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    const auto size = static_cast<uint32_t>(content.size());
    const std::string frame = kind + std::string(reinterpret_cast<const char*>(&size), sizeof size) + content;
    send(relay, frame.data(), static_cast<int>(frame.size()), 0);
}

std::string receive(uint32_t size) {
    std::string bytes(size, 0);
    if (size > 0 && recv(relay, bytes.data(), static_cast<int>(size), MSG_WAITALL) != static_cast<int>(size)) {
        ExitProcess(254);
    }
    return bytes;
}

std::string bytesOf(const std::wstring& text) {
    return {reinterpret_cast<const char*>(text.data()), text.size() * sizeof(wchar_t)};
}

std::wstring variable(const wchar_t* name) {
    const wchar_t* value = _wgetenv(name);
    return value != nullptr ? value : L"";
}

std::string readSome(HANDLE from) {
    std::string bytes(1 << 16, 0);
    DWORD count = 0;
    ReadFile(from, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr);
    return bytes.substr(0, count);
}

// As Windows' ssh does it: the prompt in quotes, and the answer from the program's output.
std::string askPass(const std::string& prompt) {
    const std::wstring text(reinterpret_cast<const wchar_t*>(prompt.data()), prompt.size() / sizeof(wchar_t));
    std::wstring command = L'"' + variable(L"SSH_ASKPASS") + L"\" \"" + text + L'"';
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    HANDLE answer = nullptr;
    CreatePipe(&answer, &startup.hStdOutput, &inherited, 0);
    PROCESS_INFORMATION child{};
    CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr, &startup,
                   &child);
    CloseHandle(startup.hStdOutput);
    return readSome(answer);
}

} // namespace

int main() {
    WSADATA started{};
    WSAStartup(MAKEWORD(2, 2), &started);
    relay = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET,
                        .sin_port = htons(static_cast<u_short>(std::stoi(variable(L"STAND_IN_RELAY"))))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(relay, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
        return 254;
    }
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::array<DWORD, 1> sharers{};
    std::wstring start = GetConsoleProcessList(sharers.data(), 1) > 0 ? L"console" : L"";
    for (const wchar_t* name : {L"SSH_ASKPASS", L"SSH_ASKPASS_REQUIRE", L"DISPLAY", L"WSL_UTF8"}) {
        start += L'\0' + variable(name);
    }
    for (int index = 0; index < count; ++index) {
        start += L'\0' + std::wstring(words[index]);
    }
    sendFrame('s', bytesOf(start));
    std::thread([] {
        for (std::string bytes = "-"; !bytes.empty();) {
            bytes = readSome(GetStdHandle(STD_INPUT_HANDLE));
            sendFrame('i', bytes);
        }
    }).detach();
    for (;;) {
        const char kind = receive(1)[0];
        const std::string content = receive(*reinterpret_cast<const uint32_t*>(receive(sizeof(uint32_t)).data()));
        DWORD written = 0;
        if (kind == 'x') {
            ExitProcess(std::stoul(content));
        } else if (kind == 'p') {
            sendFrame('a', askPass(content));
        } else {
            WriteFile(GetStdHandle(kind == 'o' ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE), content.data(),
                      static_cast<DWORD>(content.size()), &written, nullptr);
        }
    }
}
