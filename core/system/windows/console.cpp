#include "system/console.h"

#include <QStringDecoder>

#include <array>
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

void writeOutput(FILE* stream, const QByteArray& bytes) {
    DWORD mode = 0;
    if (GetConsoleMode(handleOf(stream), &mode)) {
        static QStringDecoder decode(QStringDecoder::Utf8); // it keeps a character that is cut in two
        SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        writeText(stream, decode(bytes));
    } else {
        DWORD written = 0;
        WriteFile(handleOf(stream), bytes.constData(), static_cast<DWORD>(bytes.size()), &written, nullptr);
    }
}

void rewindInput() {
    if (GetFileType(handleOf(stdin)) == FILE_TYPE_DISK) {
        static const qint64 start = _telli64(_fileno(stdin));
        _lseeki64(_fileno(stdin), start, SEEK_SET);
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

void showTyping(bool shows) {
    if (DWORD mode = 0; GetConsoleMode(handleOf(stdin), &mode)) {
        SetConsoleMode(handleOf(stdin), shows ? mode | DWORD{ENABLE_ECHO_INPUT} : mode & ~DWORD{ENABLE_ECHO_INPUT});
    }
}

std::optional<QString> readInputLine() {
    DWORD count = 0;
    if (isTerminal(stdin)) {
        std::array<wchar_t, 4096> line{};
        return ReadConsoleW(handleOf(stdin), line.data(), line.size(), &count, nullptr) && count > 0
                   ? std::optional(QString::fromWCharArray(line.data(), count).remove('\r').remove('\n'))
                   : std::nullopt;
    }
    QByteArray line;
    for (char byte = 0; ReadFile(handleOf(stdin), &byte, 1, &count, nullptr) && count == 1; line += byte) {
        if (byte == '\n') {
            return QString::fromUtf8(line).remove('\r');
        }
    }
    return line.isEmpty() ? std::nullopt : std::optional(QString::fromUtf8(line));
}

} // namespace torchsetup
