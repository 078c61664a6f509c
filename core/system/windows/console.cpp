#include "system/console.h"

#include <io.h>
#include <windows.h>

namespace torchsetup {
namespace {

HANDLE handleOf(FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

} // namespace

bool isTerminal(FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode);
}

void writeText(FILE* stream, const QString& text) {
    if (isTerminal(stream)) {
        DWORD written = 0;
        WriteConsoleW(handleOf(stream), text.utf16(), static_cast<DWORD>(text.size()), &written, nullptr);
    } else {
        std::fputs(text.toUtf8().constData(), stream);
        std::fflush(stream);
    }
}

std::stop_token stopOnInterrupt() {
    static std::stop_source source;
    SetConsoleCtrlHandler(
        [](DWORD event) -> BOOL {
            source.request_stop();
            if (event == CTRL_CLOSE_EVENT) {
                Sleep(INFINITE); // Windows ends us when this returns, or after five seconds: use them to clean up.
            }
            return TRUE;
        },
        TRUE);
    return source.get_token();
}

} // namespace torchsetup
